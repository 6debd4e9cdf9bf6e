"""A Python function from a seed to a map."""

import ast
import json
import os
import pickle
import re
import sys
from contextlib import redirect_stdout
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Final

from game.core.errors import InputError, printable, quoted, unknown
from game.core.files import read_bytes
from game.lab import knobs
from game.lab.generators.own import host
from game.lab.generators.own.subject import HASH_SEEDS, OwnSubject, guard
from game.lab.parallel.child import Child, Lost, child_for
from game.lab.recipe import READING_FLAGS, Recipe, importable_module, pickled
from game.mapgen.settings import Settings

MAX_SOURCE: Final = 16 << 20
LOADING_SECONDS: Final = 120
_SIDES: Final = (("width", "height"), ("map_width", "map_height"), ("w", "h"))


class FunctionSubject(OwnSubject):
    """It runs in a process of its own, unless Python code that has the function calls for it directly."""

    gave = "what it returned"

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        call, folder = recipe.call, recipe.folder or os.getcwd()
        where, _, name = recipe.generator.rpartition(":")
        file = os.path.join(folder, where) if where.lower().endswith(".py") else None
        self._named = where, name, file and os.path.normpath(file), folder
        self._function: Any = call and call.function
        self._apart = call is None or call.apart
        if self._function:
            self._about: dict[str, Any] = {"parameters": host.parameters(self._function)}
            module = importable_module(self._function)
            # Only a function that can be imported is sent by its name. Any other travels with its code.
            if module and any(each is self._function for each in vars(module).values()):
                self._about["file"] = getattr(module, "__file__", None)
        else:
            self._load(where, name, file, folder)
        if source := self._about.get("file"):
            guard(source)
        self._bind(self._about["parameters"])

    def _load(self, where: str, name: str, file: str | None, folder: str) -> None:
        if file:
            read_bytes(file if self.recipe.folder else where, MAX_SOURCE)  # To refuse it as any other file.
        self._apart |= host.own_game(host.roots(self._named[2], folder)) is not None
        if self._apart:
            self._about = self._host(HASH_SEEDS[0]).state[0]
        else:
            with redirect_stdout(sys.stderr):
                self._function, self._about = host.find(*self._named)
            self._refuse_unloaded(self._about)

    def _refuse_unloaded(self, about: dict[str, Any]) -> None:
        where, name = self._named[:2]
        if "error" in about:
            raise InputError(
                printable(f"cannot load {self.title if self._function else where}: {about['error']}")
            )
        if "functions" in about:
            raise InputError(f"{printable(where)}: {unknown('function', name, about['functions'])}")

    def _host(self, hash_seed: str) -> Child:
        """Every setting of one recipe shares a process. Its state is what it said, and its last settings."""
        child = child_for((self.recipe.token, self._named, hash_seed))
        if not child.is_running:
            call = self.recipe.call
            paths = [*map(os.path.abspath, sys.path), str(Path(host.__file__).parents[4])]
            job = pickle.dumps(
                (paths, self._named, pickled(call.function) if call and call.function else None)
            )
            child.start([sys.executable, "-P", host.__file__], self._named[3], {"PYTHONHASHSEED": hash_seed})
            try:
                about = json.loads(child.ask(job, LOADING_SECONDS))
            except Lost as lost:
                about = {"error": str(lost)}
            if "error" in about or "functions" in about:
                child.close()
            self._refuse_unloaded(about)
            child.state = about, None
        return child

    def answer(self, seed: int, hash_seed: str, quiet: bool) -> bytes:
        if not self._apart:
            with redirect_stdout(sys.stderr):  # What it prints must not pass for a result.
                return host.answer(self._function, seed, self._seeding, self.settings)
        child, seconds = self._host(hash_seed), self.recipe.seconds
        about, before = child.state
        child.state = about, self._pickled
        question = pickle.dumps(
            (seed, seconds, self._seeding, None if before is self._pickled else self._pickled)
        )
        line = child.ask(question, seconds, grace=1)
        if (said := child.said()) and not quiet:
            sys.stderr.write(said)
        return line

    @cached_property
    def _pickled(self) -> bytes:
        return pickled(self.settings) if self.recipe.call else pickle.dumps(self.settings)

    def _bind(self, parameters: list[dict[str, Any]]) -> None:
        recipe = self.recipe
        self._any_name = any(each["kind"] == "VAR_KEYWORD" for each in parameters)
        self._parameters = {each["name"]: each for each in parameters if "VAR" not in each["kind"]}
        first = parameters[0] if parameters and "POSITIONAL" in parameters[0]["kind"] else None
        given = dict(recipe.call.settings if recipe.call else {})
        # In Python, a keyword such as `wall` is the lab's unless the function itself takes it.
        ours = [name for name in READING_FLAGS if name in given and name not in self._parameters]
        self.read_by(recipe.reading({name: given.pop(name) for name in ours if not self._any_name}))
        self.settings = self._size() | given
        self.settings |= dict(self._setting(name, text) for name, text in recipe.settings)
        if "seed" in self._parameters and (first is None or first["name"] != "seed"):
            self._seeding, taken = "keyword", "seed"
        elif first and self._is_seed(first):
            self._seeding, taken = "first", first["name"]
        else:
            self._seeding, taken = "global", None
        self._parameters.pop(taken, None)
        for name in self.settings:
            if name == taken or (name not in self._parameters and not self._any_name):
                raise unknown(f"{self.title} parameter", name, self._parameters)
        for name, each in self._parameters.items():
            if each["required"] and name not in self.settings:
                cure = "" if recipe.call else f"; give it with --set {name}=VALUE"
                raise InputError(printable(f"{self.title} is missing a value for {name}{cure}"))

    def _is_seed(self, first: dict[str, Any]) -> bool:
        """A seed given as `max_rooms=30` would make maps all the same, and every figure would be wrong."""
        name, default = first["name"], first["default"]
        if name != "seed" and name in {*self.settings, "size", *chain(*_SIDES)}:
            return False
        if first["required"] or default in (0, "None") or "seed" in name.lower():
            return True
        setting = f"{name}={default}" if self.recipe.call else f"--set {name}={default}"
        cure = f"call it seed if it is, or else give it as {setting}"
        raise InputError(printable(f"cannot tell whether {name} is the seed of {self.title}; {cure}"))

    def _size(self) -> dict[str, object]:
        size = self.recipe.size
        if size is None:
            return {}
        if "size" in self._parameters:
            return {"size": size}
        for sides in _SIDES:
            if self._parameters.keys() >= set(sides):
                return dict(zip(sides, size, strict=True))
        raise InputError(f"--size needs the parameters width and height, which {self.title} lacks; use --set")

    def _setting(self, name: str, text: str) -> tuple[str, object]:
        """Read a value as a Python literal, unless the parameter's default is of another kind."""
        name = name.replace("-", "_")
        parameter = self._parameters.get(name, {})
        if parameter.get("text"):
            return name, text
        if isinstance(parameter.get("default"), bool):
            return name, Settings(self.title, {"it": text}, ["it"]).switch("it")
        try:
            return name, ast.literal_eval({"true": "True", "false": "False", "none": "None"}.get(text, text))
        except (ValueError, SyntaxError, TypeError, RecursionError):
            if isinstance(parameter.get("default"), int | float):
                raise InputError(f"{printable(name)} must be a number, not {quoted(text)}") from None
            return name, text

    @cached_property
    def version(self) -> int:
        return next((made.version for made in self.examples()), 1)

    def source(self) -> str:
        file = self._about.get("file")
        return read_bytes(file, MAX_SOURCE).hex() if file and file.endswith(".py") else ""

    def knobs(self) -> list[knobs.Knob]:
        found = []
        defaults = {name: each["default"] for name, each in self._parameters.items()}
        for name, value in (defaults | self.settings).items():
            if isinstance(value, bool):
                found.append(knobs.switch(name, value))
            elif isinstance(value, int | float):
                found.append(knobs.number(name, value))
            elif name == "size" and (sides := re.fullmatch(r"\((\d+), (\d+)\)", str(value))):
                found.append(knobs.size(int(sides[1]), int(sides[2]), 2, 2))
            else:
                found.append(knobs.choice(name, str(value), [str(value)]))
        return found
