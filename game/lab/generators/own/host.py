"""Loads a user's function and calls it, and is the script of the process in which that is done.

It imports nothing from `game`, since the user's project may have a package of that name.
"""

import faulthandler
import inspect
import json
import os
import pickle
import random
import signal
import sys
import traceback
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Final

_OURS: Final = Path(__file__).parents[3]


def roots(file: str | None, folder: str) -> list[str]:
    """Return where a project's own imports begin: above the file's packages, and the current folder."""
    if file is None:
        return [folder]
    root = Path(file).parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    return list(dict.fromkeys([str(root), folder]))


def own_game(places: list[str]) -> ModuleSpec | None:
    """Return the project's own `game`, if it has one that is not Hollowstep's."""
    spec = PathFinder.find_spec("game", places)
    if spec is None or (spec.origin and Path(spec.origin).resolve() == _OURS.resolve() / "__init__.py"):
        return None
    folders = spec.submodule_search_locations or ()
    return spec if spec.origin or any(next(Path(each).rglob("*.py"), None) for each in folders) else None


def load(where: str, file: str | None, folder: str) -> ModuleType:
    """Run the file afresh, since a worker or a notebook may outlive an edit. With no file, import `where`."""
    places = roots(file, folder)
    sys.path[:0] = [place for place in places if place not in sys.path[: len(places)]]
    if (spec := own_game(places)) and not spec.origin:
        # A folder with no __init__.py would lose to any package of its name, however far down the path.
        sys.modules.setdefault("game", module_from_spec(spec))
    if file is None:
        return import_module(where)
    if (beside := os.path.dirname(file)) not in sys.path:
        sys.path.append(beside)
    package = ".".join(Path(file).relative_to(places[0]).parts[:-1])
    # In a package it has its true name, so that relative imports work and its neighbours do not run it again.
    name = f"{package}.{Path(file).stem}" if package else f"_generator_{Path(file).stem}"
    if package and name not in sys.modules:
        return import_module(name.removesuffix(".__init__"))
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, file)))  # Tracebacks want a loader.
    module.__file__ = file
    sys.modules[name] = module  # Dataclasses look their module up.
    exec(compile(Path(file).read_bytes(), file, "exec"), vars(module))
    return module


def find(where: str, name: str, file: str | None, folder: str) -> tuple[Any, dict[str, Any]]:
    """Return the function if it can be loaded, and what the lab must know either way."""
    try:
        module = load(where, file, folder)
    except (Exception, SystemExit) as error:
        return None, {"error": described(error)}
    function = getattr(module, name, None)
    if not callable(function):
        own = [
            key for key, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__
        ]
        return None, {"functions": own}
    return function, {"parameters": parameters(function), "file": getattr(module, "__file__", None)}


def parameters(function: Callable[..., object]) -> list[dict[str, Any]]:
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some compiled functions do not tell theirs.
        signature = inspect.signature(lambda seed, **settings: None)
    return [
        {
            "name": name,
            "kind": each.kind.name,
            "required": each.default is each.empty and not each.kind.name.startswith("VAR"),
            "default": each.default if type(each.default) in (bool, int, float) else str(each.default),
            "text": isinstance(each.default, str) or each.annotation in (str, "str"),
        }
        for name, each in signature.parameters.items()
    ]


def answer(function: Callable[..., object], seed: int, seeding: str, settings: Mapping[str, object]) -> bytes:
    """Return a map as a line of JSON. `seeding` is "first", "keyword", or "global" if it takes no seed."""
    try:
        if seeding == "global":
            random.seed(seed)
            import_module("numpy.random").seed(seed)
        given = {"seed": seed} if seeding == "keyword" else {}
        made = _record(function(*[seed] * (seeding == "first"), **given, **settings))
    except (Exception, SystemExit) as error:
        return _line({"error": f"it raised {described(error)}"})
    try:
        return _line(made)
    except (TypeError, ValueError, RecursionError) as error:
        return _line({"error": f"what it returned is no map: {error}"})


def described(error: BaseException) -> str:
    """Return an exception in one line, with the last place in the user's code that it passed through."""
    ours = (sys.prefix, sys.base_prefix, f"{_OURS}{os.sep}", "<frozen")
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(ours)
    ]
    where = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{where}{': ' if str(error) else ''}{str(error)[:300]}"


def _record(made: Any) -> object:
    if hasattr(made, "own_promises"):  # It is a `game.Layout`.
        return {
            "tiles": _packed(made.tiles),
            "start": made.start,
            "goal": made.goal,
            "things": [vars(thing) for thing in made.things()],
            "metrics": made.own_metrics(),
            "$layout": [made.version, made.own_promises(), made.own_fields()],
        }
    if not isinstance(made, Mapping):
        return {"$bare": _packed(getattr(made, "tiles", made))}
    if "tiles" not in made:
        return {"error": f'what it returned is no map: it is a dict with no "tiles", but {[*made][:5]}'}
    # A dict may hold much else, which need not be fit for JSON.
    kept = {key: made[key] for key in ("start", "goal", "things", "metrics") if key in made}
    return {"tiles": _packed(made["tiles"]), **kept}


def _packed(tiles: Any) -> object:
    """An array goes as its bytes, since spelling out every number would take longer than making the map."""
    if not hasattr(tiles, "dtype") or not hasattr(tiles, "tobytes"):
        return tiles
    if "walkable" in (tiles.dtype.names or ()):  # As in tcod's tutorial.
        tiles = tiles["walkable"]
    if tiles.dtype.kind in "biuf":
        return {"$array": [tiles.dtype.str, tiles.shape, b64encode(tiles.tobytes()).decode()]}
    return tiles


def _plain(value: Any) -> object:
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "name") and hasattr(value, "at"):  # Such as a `game.Thing`.
        return {key: getattr(value, key, None) for key in ("name", "at", "group", "needs")}
    raise TypeError(f"it holds a {type(value).__name__}, which is not plain data")


def _line(value: object) -> bytes:
    return json.dumps(value, default=_plain).encode() + b"\n"


def _alarm(seconds: float) -> None:
    """It ends this process even inside C code, and says at which line. On Windows the lab just ends it."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _serve() -> None:
    # The generator may print or read, so the pipes move out of its way.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    faulthandler.enable(2)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGALRM, 2, chain=True)

    def reply(line: bytes) -> None:
        answers.write(line)
        answers.flush()

    sys.path[:], named, pickled = pickle.load(questions)
    try:
        function, about = find(*named) if pickled is None else (pickle.loads(pickled), {})
    except Exception as error:
        function, about = None, {"error": described(error)}
    reply(_line(about))
    settings = b""
    with suppress(EOFError, ConnectionError):
        while True:
            seed, seconds, seeding, changed = pickle.load(questions)
            settings = changed or settings
            _alarm(seconds)
            line = answer(function, seed, seeding, pickle.loads(settings))
            _alarm(0)
            reply(line)


if __name__ == "__main__":
    _serve()
