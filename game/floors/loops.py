"""Short tunnels that give a floor loops, so that there are two ways to most places."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from game.boards.flood import UNREACHED, lazy_flood
from game.core import terrain as tile
from game.floors.draft import Draft

LONGEST_TUNNEL: Final = 6
SHORTEST_LOOP: Final = 10  # A new opening must save at least this many steps, or it is no second way.


@final
@mypyc_attr(acyclic=True)
class Tunnel:
    """A straight run through rock. It begins one `step` from the open place `before`."""

    def __init__(self, before: i64, step: i64, length: i64) -> None:
        self.before: Final = before
        self.step: Final = step
        self.length: Final = length

    def place(self, index: i64) -> i64:
        return self.before + (index + 1) * self.step


def open_loops(draft: Draft, count: int) -> None:
    """Dig up to `count` short tunnels, each between two places that were far apart on foot."""
    if not count:
        return
    tunnels, reserved, width = _tunnels(draft), draft.reserved, draft.width
    draft.rng.shuffle(tunnels)
    taken = vec[u8]([0] * (width * draft.height))  # What is reserved, or in or beside a new tunnel.
    for place in reserved.places():
        taken[place] = 1
    for tunnel in tunnels:
        if _crosses(tunnel, taken) or _is_beside_a_gap(draft, tunnel):
            continue
        one, other = reserved.position(tunnel.before), reserved.position(tunnel.place(tunnel.length))
        if lazy_flood(draft.ground(), {one: 0}, SHORTEST_LOOP + tunnel.length).at(other) != UNREACHED:
            continue
        for index in range(tunnel.length):
            place = tunnel.place(index)
            draft.lay(reserved.position(place), tile.ROAD)
            for row in (place - width, place, place + width):
                taken[row - 1] = taken[row] = taken[row + 1] = 1
        count -= 1
        if not count:
            return


def _crosses(tunnel: Tunnel, taken: vec[u8]) -> bool:
    return any(taken[tunnel.place(index)] for index in range(tunnel.length))


def _is_beside_a_gap(draft: Draft, tunnel: Tunnel) -> bool:
    """Can one step aside, walk along and step back, in too few steps? Most tunnels fail so, with no flood."""
    across = draft.width + 1 - tunnel.step
    for side in (across, -across):
        for aside in range(1, SHORTEST_LOOP // 2):
            first = tunnel.before + aside * side
            last = first + (tunnel.length + 1) * tunnel.step
            if draft.tile_at(first) == tile.WALL or draft.tile_at(last) == tile.WALL:
                break
            if all(draft.tile_at(tunnel.place(n) + aside * side) != tile.WALL for n in range(tunnel.length)):
                return True
    return False


def _tunnels(draft: Draft) -> list[Tunnel]:
    """Return each short run that is closed on both sides and open at both ends.

    Their order decides what a seed digs: east, by length and row; then south, by length and column.
    """
    open_, rock, width = draft.open(), draft.rock(), draft.width
    found: list[Tunnel] = []
    for dx, dy in ((1, 0), (0, 1)):
        diggable = rock & rock.seen_at(dy, dx) & rock.seen_at(-dy, -dx) & rock.inside()
        begun = open_
        for length in range(1, LONGEST_TUNNEL + 1):
            begun &= diggable.seen_at(dx * length, dy * length)
            if not begun:
                break
            befores = begun & open_.seen_at(dx * (length + 1), dy * (length + 1))
            for before in befores.places_by_column() if dy else befores.places():
                found.append(Tunnel(before, dy * width + dx, length))
    return found
