"""Queries that can never hold, and searches that find nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.cli.output import search as search_output
from game.content.editions import NEWEST
from game.lab.generators import subject_of
from game.lab.query.compiler import QueryCompiler
from game.lab.recipe import Recipe
from game.mapgen.cave.kits.kit import kit_names


@pytest.mark.parametrize(
    ("what", "query", "why"),
    [
        ("floor --edition 1", "1..3: mail", "mail starts at depth 4"),
        ("floor --edition 1", "route > 9 & keeper", "keeper starts at depth 12"),
        ("floor --edition 1", "first(mail) < 4", "first(mail) is from 4 to 12"),
        ("floor --edition 1", "walk(start, eel) < 9", "eel is found only at depth 4, 5, 6"),
        ("maze", "route > 90 & route < 50", "it asks for route > 90; so route < 50 cannot hold"),
        ("floor --edition 2", "mail", "edition 2 does not place mail on any floor"),
        ("maze", "loops < 0", "loops is never under 0"),
        ("cave", "hole > 1", "hole is from 0 to 1"),
    ],
)
def test_it_says_why_at_once(run, what, query, why):
    status, out, err = run(f"search {what}", query)
    assert (status, out, err.count("\n")) == (1, "", 1) and why in err


def test_an_older_item_that_is_now_terrain(run):
    status, _, err = run("search floor spikes --edition 2 --seeds 0")
    assert status == 1 and "the terrain is spikes_tile" in err and "can match" in err


def test_in_python(caplog):
    assert list(game.search("floor", "1..3: mail", edition=1)) == [] and "depth 4" in caplog.text


CAVES = QueryCompiler(Recipe("cave"))
SAMPLES = [CAVES.subject.sample(seed) for seed in range(12)]
TERMS = [
    "hole",
    "geyser",
    "gate",
    "gates",
    "brute",
    "rooms",
    "gated(hole)",
    "distance(start, geyser)",
    "0",
    "1",
    "2",
]
SIGNS = ["&", "&", "|", "<", "<=", "=", "!=", ">", ">=", "+", "-", "/"]
QUERIES = st.recursive(
    st.sampled_from(TERMS),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(SIGNS), inner) | inner.map("(!{})".format)
    ),
    max_leaves=8,
)


@settings(max_examples=300)
@given(QUERIES)
def test_no_query_that_can_hold_is_ruled_out(text):
    query = CAVES.read(text)
    assert not (query.never and any(query.measure(sample) for sample in SAMPLES))


@pytest.mark.parametrize(
    "recipe",
    [
        *(Recipe("cave", kit=kit) for kit in kit_names()),
        *(Recipe("floor", depth=depth, edition=each + 1) for each in range(NEWEST) for depth in range(1, 13)),
    ],
)
def test_no_map_has_more_of_a_thing_than_is_thought_possible(recipe):
    subject = subject_of(recipe)
    for seed in range(6):
        kinds = [
            (each.group.replace("plant", "creature"), each.name)
            for each in subject.sample(seed).layout.things()
        ]
        assert [kind for kind in set(kinds) if kinds.count(kind) > subject.most(frozenset([kind]))[0]] == []


def test_a_search_that_finds_nothing_names_the_failing_clause(run, monkeypatch):
    most = max(match.metrics["loops"] for match in game.search("maze", "loops", range(20)))
    status, _, err = run("search maze route>5&loops>99 --seeds 0..19 --jobs 1")
    assert (
        status == 1 and f" to {most}), `route > 5` holds on 20" in err and "`loops > 99` holds on none" in err
    )
    monkeypatch.setattr(search_output, "PATIENCE", 0)
    err = run("search maze route>5&loops>99 --seeds 0..19 --jobs 1")[2]
    assert err.startswith("nothing yet in 1 seed; ") and err.count("holds on none") == 1
