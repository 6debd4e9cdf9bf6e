import os
import subprocess
import sys

import msgspec
import pytest

from game.content.catalog import load_catalog
from game.rules import world as classes
from game.rules.bot.player import Bot
from game.rules.bot.trial import play_out
from game.rules.events import Command, Event
from game.rules.run import new_run
from game.rules.sight import look_around
from game.rules.staging import stage
from game.rules.turn import advance
from game.storage import records
from game.storage.changes import Change, after, change_between
from game.storage.formats import decoded
from game.storage.snapshot import snapshot_of, world_of
from tests.storage.trials import ROOT, busy_world, dump

# Each class of the world, its record, and its fields that are stored elsewhere or under other names.
STORED = {
    classes.World: (records.RunRecord, {"hero", "floor"}),
    classes.Hero: (records.HeroRecord, set()),
    classes.Monster: (records.MonsterRecord, set()),
    classes.Pack: (records.PackRecord, set()),
    classes.Floor: (records.FloorRecord, {"land", "monsters", "packs"}),
    classes.Lure: (records.Record, {"item", "turns"}),
    Command: (records.CommandRecord, set()),
    Event: (records.EventRecord, set()),
}
DERIVED = {classes.World: {"catalog", "view", "noises", "events", "cast"}}


def through_json(record, shape):
    return decoded(msgspec.json.encode(record), shape)


@pytest.mark.parametrize("shape", STORED, ids=lambda shape: shape.__name__)
def test_every_field_is_stored_or_known_to_be_derived(shape):
    record, elsewhere = STORED[shape]
    lost = set(shape.__struct_fields__) - {*record.__struct_fields__, *elsewhere, *DERIVED.get(shape, ())}
    assert not lost, "add each, with a default, to storage/records.py, to snapshot.py and to busy_world"


def test_every_class_of_the_world_is_accounted_for():
    found = {each for each in vars(classes).values() if getattr(each, "__module__", "") == classes.__name__}
    assert found - set(STORED) == {classes.Body}


def test_the_busy_world_fills_every_field():
    snapshot = snapshot_of(busy_world())
    for record in (snapshot.run, snapshot.hero, snapshot.floor, snapshot.monsters[0], snapshot.packs[0]):
        assert set(record.__struct_fields__) - set(msgspec.to_builtins(record)) <= {"outcome"}


def test_a_world_comes_back_the_same():
    look_around(world := busy_world())
    assert dump(world_of(through_json(snapshot_of(world), records.Snapshot), world.catalog)) == dump(world)


def test_a_change_can_hold_any_field():
    old, world = snapshot_of(busy_world()), stage(["#########", *["#.......#"] * 2, "#@..rr..#", "#########"])
    world.floor.lit = ~world.floor.lit
    for start, end in ((old, snapshot_of(world)), (snapshot_of(world), old)):
        assert after(start, through_json(change_between(start, end), Change)) == end


@pytest.mark.parametrize("depth", range(1, len(load_catalog().floors) + 1))
def test_snapshots_and_changes_hold_every_turn_at_every_depth(depth):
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
        play_out(new_run(depth, depth=depth), Bot("reckless"), give)


def test_a_run_does_not_depend_on_the_order_of_hashes():
    script = """
from game.rules.bot.player import Bot
from game.rules.bot.trial import play_out
from game.rules.run import new_run
from game.storage.recording import numbers_hash, state_hash
from game.storage.snapshot import snapshot_of
for depth in (1, 5, 8, 11):
    play_out(world := new_run(depth, depth=depth), Bot("reckless"))
    print(world.turn, state_hash(snapshot_of(world)), numbers_hash(world.catalog))
"""
    one, two = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": n}
        )
        for n in ("1", "2")
    )
    assert one == two and one.count(b"\n") == 4
