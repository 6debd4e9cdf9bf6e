import os
import subprocess
import sys

import msgspec
import pytest

from game.bots.player import Bot
from game.bots.trial import play_out
from game.content.editions import NEWEST, load_catalog
from game.engine.turn.advance import advance
from game.engine.turn.knowledge import look_around
from game.engine.turn.run import new_run
from game.storage import records
from game.storage.changes import Change, after, change_between
from game.storage.formats import decoded
from game.storage.snapshot import snapshot_of, world_of
from tests.first_edition import CATALOG, stage
from tests.storage.trials import ROOT, busy_world, dump, fields_of

# The fields of each class of the world that are stored elsewhere, or that are worked out again.
ELSEWHERE = {
    "World": {
        "rules",
        "hero",
        "floor",
        "catalog",
        "plan",
        "tier",
        "view",
        "seen",
        "events",
        "offstage",
    },
    "Hero": {
        "catalog",
        "breed",
        "sheet",
        "label",
        "id",
        "pack",
        "mood",
        "carrying",
        "threat",
        "grudge",
        "errand",
        "quirk",
        "relics",
    },
    "Actor": {"label", "sheet"},
    "Floor": {"land", "monsters", "packs"},
    "Pack": set(),
}


def through_json(record, shape):
    return decoded(msgspec.json.encode(record), shape)


def test_every_field_is_stored_or_known_to_be_derived():
    world = busy_world()
    stored, floor = snapshot_of(world), world.floor
    things = world, world.hero, floor, floor.monsters[3, 1], floor.packs[0]
    kept = stored.run, stored.hero, stored.floor, stored.monsters[0], stored.packs[0]
    for thing, record in zip(things, kept, strict=True):
        lost = set(fields_of(thing)) - {*record.__struct_fields__, *ELSEWHERE[type(thing).__name__]}
        assert not lost, "add each, with a default, to storage/records.py, to snapshot.py and to busy_world"


def test_the_busy_world_fills_every_field():
    snapshot = snapshot_of(busy_world())
    for record in (snapshot.run, snapshot.hero, snapshot.floor, snapshot.monsters[0], snapshot.packs[0]):
        assert set(record.__struct_fields__) - set(msgspec.to_builtins(record)) <= {
            "outcome",
            "edition",
            "mods",
        }


def test_a_world_comes_back_the_same():
    look_around(world := busy_world())
    assert dump(world_of(through_json(snapshot_of(world), records.Snapshot), world.catalog)) == dump(world)


def test_a_change_can_hold_any_field():
    old, world = snapshot_of(busy_world()), stage(["#########", *["#.......#"] * 2, "#@..rr..#", "#########"])
    world.floor.lit = ~world.floor.lit
    for start, end in ((old, snapshot_of(world)), (snapshot_of(world), old)):
        assert after(start, through_json(change_between(start, end), Change)) == end


@pytest.mark.parametrize("depth", range(1, len(CATALOG.floors) + 1))
@pytest.mark.parametrize("edition", [1, NEWEST])
def test_snapshots_and_changes_hold_every_turn_at_every_depth(edition, depth):
    class Enough(Exception):
        pass

    def give(world, command):
        before = snapshot_of(world)
        advance(world, command)
        now = snapshot_of(world)
        if before.floor.depth == now.floor.depth:
            assert after(before, through_json(change_between(before, now), Change)) == now
        if world.turn % 5 == 0:
            assert dump(world_of(through_json(now, records.Snapshot), world.catalog)) == dump(world)
        if world.turn >= 100 or world.outcome:
            raise Enough

    with pytest.raises(Enough):
        play_out(new_run(load_catalog(edition), depth, depth=depth), Bot("reckless"), give)


@pytest.mark.parametrize("edition", [1, NEWEST])
def test_a_run_does_not_depend_on_the_order_of_hashes(edition):
    script = f"""
from game.bots.player import Bot
from game.bots.trial import play_out
from game.content.editions import load_catalog
from game.engine.turn.run import new_run
from game.storage.recording import state_hash
from game.storage.snapshot import snapshot_of
for depth in (1, 5, 8, 11):
    play_out(world := new_run(load_catalog({edition}), depth, depth=depth), Bot("reckless"))
    print(world.turn, state_hash(snapshot_of(world)), world.catalog.digest)
"""
    one, two = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": n}
        )
        for n in ("1", "2")
    )
    assert one == two and one.count(b"\n") == 4
