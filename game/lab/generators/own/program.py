"""A program in any language, named as `run:COMMAND`."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from typing import Any, Final

from game.core.errors import InputError, printable, quoted
from game.core.files import decode, read_bytes
from game.lab import knobs
from game.lab.generators.own.subject import OwnSubject, guard
from game.lab.parallel.child import Child, Lost, child_for
from game.lab.recipe import Recipe

_BLANK: Final = re.compile(r"\{\{(\w+)\}\}|\{([A-Za-z_]\w*)\}")
_MAX_HASHED: Final = 256 << 20


class ProgramSubject(OwnSubject):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self._words = _words(recipe.generator.removeprefix("run:"))
        paths = (os.path.join(recipe.folder or "", word) for word in self._words)
        self._files = list(filter(os.path.isfile, paths))  # Such as its script.
        for file in self._files:
            guard(file)
        self._values = {name.replace("-", "_"): value for name, value in recipe.settings}
        if "seed" in self._values:
            raise InputError("the seed is not a setting; give it with --seed or --seeds")
        sides = dict(zip(("width", "height"), map(str, recipe.size or ()), strict=False))
        blanks = [found[2] for word in self._words for found in _BLANK.finditer(word) if found[2]]
        self._serves = "seed" not in blanks
        self._values = sides | self._values
        for name in blanks:
            if name != "seed" and name not in self._values:
                raise InputError(
                    f"nothing fills in {{{name}}}; add --set {name}=VALUE, or write {{{{{name}}}}}"
                )
        for name in () if self._serves else self._values:
            if name not in blanks:
                raise InputError(printable(f"the command has no {{{name}}}, so that would change nothing"))

    def answer(self, seed: int, hash_seed: str, quiet: bool) -> str:
        words = [self._filled(word, seed) for word in self._words]
        child = child_for((self.recipe.token, hash_seed, *(words if self._serves else ())))
        if not self._serves:
            self._start(child, words, hash_seed)
            try:
                return _as_json(self._heard(child, quiet, child.output(self.recipe.seconds)))
            finally:
                child.close()
        if child.is_running:
            try:
                return self._served(child, seed, quiet)
            except Lost as lost:  # It may be the last seed's fault, so this one has a new process to itself.
                if lost.hung:
                    raise
        self._start(child, words, hash_seed)
        return self._served(child, seed, quiet)

    def _start(self, child: Child, words: list[str], hash_seed: str) -> None:
        child.start(words, self.recipe.folder, {"PYTHONHASHSEED": hash_seed, "PYTHONUNBUFFERED": "1"})

    def _served(self, child: Child, seed: int, quiet: bool) -> str:
        question = {"seed": seed} | {name: _typed(text) for name, text in self._values.items()}
        try:
            line = self._heard(
                child, quiet, child.ask(json.dumps(question).encode() + b"\n", self.recipe.seconds)
            )
            made = _typed(line)
            rows = made if isinstance(made, list) else None
            if not (isinstance(made, dict) and made.keys() & {"tiles", "error"}) and not (
                rows and isinstance(rows[0], list | str)
            ):
                cure = "; with no {seed} in its command, it must answer each line of JSON with one"
                raise Lost(f"it printed {quoted(line.strip())}, which is no map{cure}")
            if isinstance(made, dict) and made.get("seed", seed) not in (seed, str(seed)):
                raise Lost(f"it answered with the map of seed {quoted(str(made['seed']))}")
        except Lost:
            child.close()  # Or each later answer would be taken for another seed's.
            raise
        return line

    def _heard(self, child: Child, quiet: bool, output: bytes) -> str:
        if (said := child.said()) and not quiet:
            sys.stderr.write(said)
        try:
            return decode(output, "what it printed", self.recipe.encoding)
        except InputError as error:
            raise Lost(str(error)) from None

    def _filled(self, word: str, seed: int) -> str:
        values = self._values | {"seed": str(seed)}
        return _BLANK.sub(lambda blank: values[blank[2]] if blank[2] else f"{{{blank[1]}}}", word)

    def repeats(self) -> Iterator[tuple[str, str]]:
        first, second = super().repeats()
        yield from (first, second) if self._serves else [(second[0], "a second run differs from the first")]

    def source(self) -> str:
        from hashlib import sha256

        small = [file for file in self._files if os.path.getsize(file) <= _MAX_HASHED]
        return " ".join(sha256(read_bytes(file, _MAX_HASHED)).hexdigest() for file in small)

    def knobs(self) -> list[knobs.Knob]:
        found = [knobs.size(*self.recipe.size, 2, 2)] if self.recipe.size else []
        for name, text in self.recipe.settings:
            if isinstance(value := _typed(text), bool):
                found.append(knobs.switch(name, value))
            elif isinstance(value, int | float):
                found.append(knobs.number(name, value))
            else:
                found.append(knobs.choice(name, text, [text]))
        return found


def _words(command: str) -> list[str]:
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":  # There a backslash is part of a path.
        reader.escape = ""
    try:
        words = list(reader)
    except ValueError:
        raise InputError(f"the command {quoted(command)} has a quote that is not closed") from None
    if not words or "\0" in command:
        raise InputError("run: needs a command, as in 'run:node dungeon.js {seed}'")
    if shell := {"|", "&&", "||", ">", "<", ";", "2>&1"}.intersection(command.split()).intersection(words):
        raise InputError(f"run: has no shell, so {quoted(min(shell))} would be an argument; use a script")
    return words


def _typed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _as_json(output: str) -> str:
    """Anything that is not JSON is a map as text."""
    if re.match(r'\s*(\{\s*"|\[\s*["\[])', output):
        return output
    if stray := re.match(r'\s*(.+)\n(.*\n)*?\s*(\{\s*"|\{\s*\n\s*"|\[\s*["\[])', output[:10_000]):
        raise Lost(f"it printed {quoted(stray[1])} before its JSON; send remarks to stderr")
    return json.dumps(output)
