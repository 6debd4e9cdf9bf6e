"""A user's own generator: a Python function from a seed to a map."""

import ast
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from functools import cache, cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from game.core.errors import InputError, printable, quoted, unknown
from game.core.files import read_bytes
from game.lab import knobs
from game.lab.measures.metrics import Metric, from_layout
from game.lab.measures.vocabulary import Vocabulary
from game.lab.recipe import Recipe, importable_module
from game.lab.subject import Broken, Subject
from game.mapgen.foreign import GROUND_NAMES, foreign_layout
from game.mapgen.layout import Layout, Report, Unfinished, ends_step
from game.mapgen.settings import Settings

MAX_SOURCE: Final = 16 << 20
NAMING_SEEDS: Final = 20  # The names of a generator's own things are learnt from so many maps.


class FunctionGenerator:
    def __init__(self, name: str, function: Callable[..., object], settings: Mapping[str, object]) -> None:
        self.name, self.function, self.settings = name, function, settings
        self.example: Layout | None = None  # The first map that it made.

    def build(self, seed: int, report: Report | None = None) -> Layout:
        try:
            with redirect_stdout(sys.stderr):  # What it prints must not pass for a result.
                made = self.function(seed, **self.settings)
        except (Exception, SystemExit) as error:
            reason = f"it raised {described(error, _file_of(self.function))}"
            raise Unfinished.of(self.name, seed, reason) from error
        try:
            layout = foreign_layout(self.name, seed, made)
        except InputError as error:
            raise Unfinished.of(self.name, seed, f"what it returned is no map: {error}") from None
        self.example = self.example or layout
        if report:
            report(
                ends_step(
                    "A function shows no steps, only its result.", layout.tiles, layout.start, layout.goal
                )
            )
        return layout


class FunctionSubject(Subject):
    generator: FunctionGenerator
    closed = False
    foreign = True

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        if recipe.call and recipe.call.function:
            function, self._source = recipe.call.function, _source_of(recipe.call.function)
        else:
            function, self._source = _load(recipe)
        self._signature = _signature(function)
        self._parameters = dict(list(self._signature.parameters.items())[1:])
        settings = {**self._size(), **(recipe.call.settings if recipe.call else {})}
        settings |= dict(self._setting(name, text) for name, text in recipe.settings)
        try:
            self._signature.bind(0, **settings)
        except TypeError as error:
            cure = "; give it with --set NAME=VALUE" if "missing" in str(error) and not recipe.call else ""
            raise InputError(
                printable(f"{recipe.generator} cannot be called with a seed: {error}{cure}")
            ) from None
        self.generator = FunctionGenerator(recipe.generator, function, settings)

    def _size(self) -> dict[str, object]:
        size = self.recipe.size
        if size is None:
            return {}
        if "size" in self._parameters:
            return {"size": size}
        if {"width", "height"} <= self._parameters.keys():
            return {"width": size[0], "height": size[1]}
        raise InputError(f"--size needs the parameters width and height, which {self.title} lacks; use --set")

    def _setting(self, name: str, text: str) -> tuple[str, object]:
        """Read a value as a Python literal, unless the parameter's default is of another kind."""
        name = name.replace("-", "_")
        named = [key for key, each in self._parameters.items() if each.kind is not each.VAR_KEYWORD]
        if name not in named and len(named) == len(self._parameters):
            raise unknown(f"{self.title} parameter", name, named)
        default = self._parameters[name].default if name in named else None
        if isinstance(default, str) or (name in named and self._parameters[name].annotation in (str, "str")):
            return name, text
        if isinstance(default, bool):
            return name, Settings(self.title, {"it": text}, ["it"]).switch("it")
        try:
            return name, ast.literal_eval({"true": "True", "false": "False", "none": "None"}.get(text, text))
        except (ValueError, SyntaxError, TypeError, RecursionError):
            if isinstance(default, int | float):
                raise InputError(f"{printable(name)} must be a number, not {quoted(text)}") from None
            return name, text

    @cached_property
    def _example(self) -> Layout | None:
        for seed in range(NAMING_SEEDS):
            if self.generator.example is None:
                with suppress(Unfinished):
                    self.generator.build(seed)
        return self.generator.example

    @property
    def version(self) -> int:
        return self._example.version if self._example else 1

    @property
    def title(self) -> str:
        return printable(self.recipe.generator)

    def source(self) -> str:
        return self._source

    def knobs(self) -> list[knobs.Knob]:
        found = []
        for name, parameter in self._parameters.items():
            value = self.generator.settings.get(name, parameter.default)
            if isinstance(value, bool):
                found.append(knobs.switch(name, value))
            elif isinstance(value, int | float):
                found.append(knobs.number(name, value))
            elif value is not parameter.empty:
                found.append(knobs.choice(name, str(value), [str(value)]))
        return found

    def own_metrics(self) -> dict[str, Metric]:
        names = self._example.own_metrics() if self._example else {}
        return from_layout(dict.fromkeys(names, "the generator's own"), signed=True)

    def add_words(self, words: Vocabulary) -> None:
        if self._example and type(self._example).things is not Layout.things:
            for seed in range(NAMING_SEEDS):
                with suppress(Unfinished):
                    for thing in self.generator.build(seed).things():
                        words.add_things(thing.group, [thing.name])

    def terrain(self) -> tuple[str, ...]:
        return GROUND_NAMES

    def broken_promises(self, layout: Any) -> Broken:
        return (
            (promise, "the generator says so") for promise, kept in layout.own_promises().items() if not kept
        )


def described(error: BaseException, file: str | None) -> str:
    """Return an exception in one line, with the last place in `file` that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    where = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return printable(f"{type(error).__name__}{where}{': ' if str(error) else ''}{str(error)[:300]}")


def _file_of(function: Callable[..., object]) -> str | None:
    return getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", None)


def _signature(function: Callable[..., object]) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except ValueError:  # Some compiled functions do not tell theirs.
        return inspect.signature(lambda seed, **settings: None)


def _load(recipe: Recipe) -> tuple[Callable[..., object], str]:
    """Return the function that a recipe names, and the source of its module."""
    where, _, name = recipe.generator.rpartition(":")
    file = os.path.abspath(recipe.path or where) if where.lower().endswith(".py") else None
    source = read_bytes(recipe.path or where, MAX_SOURCE) if file else b""
    folder = os.path.dirname(file) if file else os.getcwd()
    if folder not in sys.path:  # As `python FILE` and `python -m` do, so that its own imports work.
        sys.path.insert(0, folder)
    try:
        with redirect_stdout(sys.stderr):
            module = _run_file(file, source) if file else import_module(where)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {printable(where)}: {described(error, file)}") from error
    function = getattr(module, name, None)
    if not callable(function):
        own = [
            key for key, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__
        ]
        raise InputError(f"{printable(where)}: {unknown('function', name, own)}")
    return function, source.hex() if file else _imported_source(module)


def _run_file(file: str, source: bytes) -> ModuleType:
    """Run the file afresh, since a worker or a notebook may outlive an edit."""
    name = f"_generator_{Path(file).stem}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, file)))  # Tracebacks want a loader.
    module.__file__ = file
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    exec(compile(source, file, "exec"), vars(module))
    return module


def _source_of(function: Callable[..., object]) -> str:
    """Only a function that can be imported is sent by its name. Any other travels with its code."""
    module = importable_module(function)
    return (
        _imported_source(module) if module and any(each is function for each in vars(module).values()) else ""
    )


@cache
def _imported_source(module: ModuleType) -> str:
    """Kept from the first time, since the module is: a later edit of its file is not what runs."""
    try:
        return inspect.getsource(module)
    except (OSError, TypeError):
        return ""
