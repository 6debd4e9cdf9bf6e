"""The query language's syntax and errors."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import InputError
from game.lab.query.compiler import QueryCompiler
from game.lab.recipe import Recipe

CAVES = QueryCompiler(Recipe("cave"))
SAMPLE = CAVES.subject.sample(0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("8 - 2 - 1", 5),
        ("8 / 2 / 2", 2),
        ("-2 + .5", -1.5),
        ("1 | 0 & 0", True),
        ("(1 | 0) & 0", False),
        ("!1 > 2", True),
        ("!0 & 0", False),
        ("1 < 2 < 3", True),
        ("3 > 2 > 2", False),
        ("2 = 2 AND not 2 != 2 or 0", True),
        ("2 ≥ 2 && 2 ≤ 2 && (2 ≠ 2 || 2 == 2)", True),
        ("\t1\n>\u00a00 ", True),
        ("(2 > 1) + (3 > 1)", 2),
        ("1 / 0", None),
        ("1 / 0 != 5", False),
        ("5 != 1 / 0", False),
        ("!(1 / 0)", True),
        ("1" + " + 1" * 2000, 2001),
    ],
    ids=lambda each: str(each)[:30],
)
def test_operators(text, expected):
    assert CAVES.read(text).measure(SAMPLE) == expected


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("route > 5 & lops > 2", 13, "did you mean 'loops'"),
        ("brutes", 1, "did you mean 'brute'"),
        ("wlak(start, hole)", 1, "did you mean 'walk'"),
        ("walk(start, hol)", 13, "did you mean 'hole'"),
        ("hole in alcov", 9, "did you mean 'alcove'"),
        ("walk(start)", 1, "walk(A, B)"),
        ("gated", 1, "gated(A)"),
        ("start -> room", 1, "piece with start"),
        ("gated(room)", 7, "is a piece"),
        ("route => 5", 8, "write >="),
        ("route <> 5", 8, "write !="),
        ("no gates", 4, "write !gates"),
        ("hole not in room", 6, "write !(hole in room)"),
        ("all 1..3: gates", 5, "write each 1..3:"),
        ("floor 2: gates", 7, "as in 2:"),
        ("1..3 gates", 2, "as in 1..3:"),
        ("SH6 gates", 5, "as in SH6:"),
        ("embers: route > hollow: route", 23, "bracket each"),
        ("gated hole", 7, "write gated(hole)"),
        ("dead ends > 3", 6, "write dead_ends"),
        ("floor > 1,000", 10, "digits alone"),
        ("points", 1, "did you mean 'choke_points'"),
        ("route >", 8, "found the end"),
        ("route 5", 7, "expected an operator"),
        ("(route > 5", 11, "the bracket at column 1"),
        ("route > 5)", 10, "found ')'"),
        ("route > \x1b[2J", 9, r"'\x1b'"),
        ("__import__('os')", 1, "unknown function"),
        ("3: route", 1, "is not a kit"),
        ("embers: (hollow: route)", 10, "already under a label"),
        ("(" * 5000, 31, "nested deeper"),
        ("!" * 5000, 31, "nested deeper"),
        ("-" * 5000, 31, "nested deeper"),
        ("1+" * 500_000, 10_001, "longer than the limit"),
        ("room->" * 11 + "room", 61, "longer than the limit"),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_an_error_has_a_column_and_a_cure(text, column, words):
    with pytest.raises(InputError, match=f"^query, column {column}: .*{re.escape(words)}"):
        CAVES.read(text)


@pytest.mark.parametrize(
    ("generator", "text", "words"),
    [
        ("floor", "0: rat", "no depth 0"),
        ("floor", "1..999999: rat", "no depth 13"),
        ("floor", "3..1: rat", "write 1..3"),
        ("floor", "SH6: rat", "not a depth"),
        ("floor", "rat in room", "floor has none"),
        ("maze", "1: route", "has one floor"),
        ("maze", " ", "is empty"),
    ],
)
def test_what_a_generator_cannot_be_asked(generator, text, words):
    with pytest.raises(InputError, match=words):
        QueryCompiler(Recipe(generator)).read(text)


def test_a_denied_label_ends_the_one_before(value):
    for seed in range(4):
        assert value("1: decoy & !2: archers", seed, "floor") == value(
            "(1: decoy) & !(2: archers)", seed, "floor"
        )


WORDS = (
    "route hole room brute gate in with -> ( ) , : & | ! < = - + * / 0 7 .5 .. each embers walk gated \" '"
)
SOUP = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=2), max_size=12).map(" ".join)
TERMS = ["0", "9" * 400, "route", "hole in cap", "walk(brute, gate)", "room with start -> piece", "geyser"]
SOUND = st.recursive(
    st.sampled_from(TERMS),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("&|<=+-*/"), inner)
        | st.builds("({}{})".format, st.sampled_from("!-"), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=300)
@given(SOUP | st.text(), st.sampled_from([1, 1, 1, 40, 700]))
def test_no_string_gives_a_traceback(text, times):
    try:
        query = CAVES.read(text * times)
    except InputError as error:
        assert str(error).isprintable() and re.match(r"query, column \d+: |the query is empty", str(error))
    else:
        assert isinstance(query.measure(SAMPLE), int | float | None)


@given(SOUND, SOUND)
def test_de_morgan(first, second):
    def holds(text):
        return bool(CAVES.read(text).measure(SAMPLE))

    assert holds(f"!({first} & {second})") == holds(f"!{second} | !{first}")
    assert holds(f"{first} | {second}") == (holds(first) or holds(second))
