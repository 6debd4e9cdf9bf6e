"""Seeded damage to a text file: most often one odd value, which gets past the parser to what lies behind."""

import re
from random import Random

_VALUE = re.compile(r'-?\b\d+(?:\.\d+)?\b|"[^"\n]*"(?!:)|\b(?:true|false)\b')
_NUMBERS = [str(each) for each in (0, 0, -1, 1, 2, 3, 9, 99, 100, 255, 256, 1000, 70000, 2**31, 10**30)]
_OTHERS = ["0.5", "1e400", "nan", "true", "null", '""', '"x"', '"\\u001b[2J"', "[]", "[0, 0]", "[[]]", "{}"]


def mutated(text: str, seed: int, words: str = "") -> bytes:
    """`words` is more text to borrow values from, so that a name is often a real one in the wrong place."""
    dice, lines = Random(seed), text.splitlines(keepends=True)
    values, how = list(_VALUE.finditer(text)), dice.random()
    if how < 0.7 and values:
        old = dice.choice(values)
        alike = re.findall(r'"\w+"', words or text) if old[0].startswith('"') else _NUMBERS
        new = dice.choice(alike if alike and dice.random() < 0.8 else _OTHERS)
        return (text[: old.start()] + new + text[old.end() :]).encode()
    if how < 0.85:
        lines[dice.randrange(len(lines))] = dice.choice(["", dice.choice(lines)])
        return "".join(lines).encode()
    data, at = text.encode(), dice.randrange(len(text))
    patch = dice.choice([b"", dice.randbytes(2), dice.choice(text).encode(), b"[" * 3000, b"9" * 5000])
    return data[:at] + patch + data[at + dice.choice([0, 1, 2, 40, 10**6]) :]
