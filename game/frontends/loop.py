"""The loop that every front end runs: draw, present, wait, handle."""

from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from time import monotonic
from typing import Protocol

from game.core.geometry import Pos
from game.frontends.signals import Stop
from game.ui.console import Console
from game.ui.inputs import Input, Key, Mouse, Paste
from game.ui.screen import MIN_HEIGHT, MIN_WIDTH, Guess, Screen, Stack

_LONGEST_BATCH = 0.1  # Seconds of queued input to handle before showing where it has got to.


class Surface(Protocol):
    def size(self) -> tuple[int, int]:
        """Return the width and height in cells."""

    def present(self, console: Console, cursor: Pos | None = None) -> None:
        """Show a frame. `cursor` is the cell in focus."""


class Frontend(Surface, Protocol):
    def wait(self, timeout: float | None) -> Sequence[Input | Paste]:
        """Return all the input there is; or none after `timeout`, for a repaint, or to stop."""


class _Clock:
    """When the top screen's next tick is due. Input does not put it off, or a mouse could stall it."""

    def __init__(self) -> None:
        self._screen: Screen | None = None
        self._due: float | None = None

    def wind(self, screen: Screen, delay: float | None) -> None:
        if delay is None:
            self._due = None
        elif self._due is None or screen is not self._screen:
            self._due = monotonic() + delay
        else:
            self._due = min(self._due, monotonic() + delay)
        self._screen = screen

    def left(self) -> float | None:
        return None if self._due is None else max(0.0, self._due - monotonic())

    def clear(self) -> None:
        self._due = None


def run(stack: Stack, frontend: Frontend, stop: Stop) -> None:
    """Run the screens until they end or `stop` is asked. They are closed whichever way it ends."""
    loop = frames(stack, frontend, stop)
    try:
        with suppress(StopIteration):
            timeout = next(loop)
            while True:
                timeout = loop.send(frontend.wait(timeout))
    finally:
        stack.close()


def frames(
    stack: Stack, surface: Surface, stop: Stop
) -> Generator[float | None, Sequence[Input | Paste], None]:
    """Yield how long to wait for input, and take the input that came."""
    console = Console(1, 1)
    queue: deque[Input | Paste] = deque()
    clock = _Clock()
    guess, stale = None, True  # An animation's frames do not change what the next key would do.
    while stack.screens and not stop.signal:
        width, height = surface.size()
        if (console.width, console.height) != (width, height):
            console = Console(width, height)
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            draw_too_small(console)
            surface.present(console)
            yield None  # No turn passes, and no key counts, that the player cannot see.
            continue
        stack.draw(console)
        clock.wind(stack.screens[-1], stack.delay())
        surface.present(console, stack.cursor_at())
        if stack.idle():
            continue
        if not queue:
            guess = stack.screens[-1].guess(width, height) if stale else guess
            queue.extend(_without_passing_moves((yield clock.left())))
            if guess and len(queue) == 1 and _is_right(guess, queue[0], surface):
                surface.present(guess.console, guess.cursor_at)
        stale = bool(queue)
        _handle_batch(stack, queue, stop)
        if stack.screens and not stop.signal:
            clock.wind(stack.screens[-1], stack.delay())
            if clock.left() == 0:
                clock.clear()
                stack.tick()


def _is_right(guess: Guess, event: Input | Paste, surface: Surface) -> bool:
    fits = surface.size() == (guess.console.width, guess.console.height)
    return fits and isinstance(event, Key) and event.name == guess.key and (guess.if_held or not event.held)


def _handle_batch(stack: Stack, queue: deque[Input | Paste], stop: Stop) -> None:
    enough = monotonic() + _LONGEST_BATCH
    while queue and stack.screens and not stop.signal and monotonic() < enough:
        stack.handle(queue.popleft())


def _without_passing_moves(events: Sequence[Input | Paste]) -> list[Input | Paste]:
    """Keep the last of each series of mouse moves. Drags all count: they may be painting."""
    moves = [isinstance(event, Mouse) and event.action == "move" for event in events] + [False]
    return [event for at, event in enumerate(events) if not (moves[at] and moves[at + 1])]


def draw_too_small(console: Console) -> None:
    """Draw the longest notice that fits."""
    needs, has = f"{MIN_WIDTH}x{MIN_HEIGHT}", f"{console.width}x{console.height}"
    notices = (
        ["This terminal is too small.", f"It is {has}, and Hollowstep needs {needs}.", "Ctrl-C quits."],
        ["Terminal too small", f"{has}, needs {needs}", "Ctrl-C quits"],
        [f"Too small: needs {needs}"],
        ["Too small", needs],
        [needs],
        ["!"],
    )
    lines = next(n for n in notices if len(n) <= console.height and max(map(len, n)) <= console.width)
    console.clear()
    for y, line in enumerate(lines, (console.height - len(lines)) // 2):
        console.print(x=(console.width - len(line)) // 2, y=y, text=line)
