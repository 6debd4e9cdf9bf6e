"""A turn that is saved as a scene loses nothing: it is the same world, and goes on in the same way."""

from pathlib import Path

import pytest
from msgspec import to_builtins

from game.bots.pilot import Pilot
from game.content.editions import NEWEST, load_catalog
from game.core.errors import InputError
from game.engine.state.costs import UNKNOWN
from game.engine.turn.run import new_run
from game.puzzles.puzzle import puzzle_of
from game.storage.scene_writer import scene_of, scene_text
from game.storage.scenes import Scene, parse_scene
from game.storage.snapshot import snapshot_of
from game.ui.watch.monsters.live import play_turn

THIRD = (Path(__file__).parent / "scenes" / "v3.toml").read_text()


def saved(world, pilot, **keys):
    return parse_scene(scene_text(scene_of(world, pilot, Scene(map="", seed=world.seed, **keys))), "saved")


def whole(world):
    """All that a save holds, but for the dice, and for what the hero remembers wrongly."""
    state, floor = to_builtins(snapshot_of(world)), world.floor
    places = {monster.id for monster in floor.monsters.values()}
    for monster in state["monsters"]:
        monster["pack"] = monster["pack"], state["packs"][monster["pack"]]
        monster["grudge"] = monster.get("grudge") in places and monster["grudge"]
    for key in ("items", "tokens", "timers", "wear"):
        state["floor"][key] = sorted(state["floor"].get(key, ()))
    state["floor"] |= {"known": world.hero.hp > 0 and (floor.known.tiles == UNKNOWN).tolist(), "noted": None}
    return state["floor"], state["monsters"], world.hero.hp > 0 and state["hero"], world.turn


@pytest.mark.parametrize("depth", [2, 3, 7, 12])
@pytest.mark.parametrize("edition", range(1, NEWEST + 1))
def test_a_floor_in_play_is_saved_whole(edition, depth):
    catalog = load_catalog(edition)
    world, pilot = new_run(catalog, depth, list(catalog.heroes)[depth % 3], depth), Pilot()
    for _ in range(3):
        for _ in range(15):
            play_turn(world, pilot)
        assert whole(saved(world, pilot).stage()[0]) == whole(world)


@pytest.mark.parametrize("depth", [1, 4, 8])
def test_a_floor_left_alone_goes_on_from_its_scene_as_it_would_have(depth):
    world, pilot = new_run(load_catalog(3), 11, depth=depth), Pilot()
    world.hero.hp = 0
    for _ in range(40):
        play_turn(world, pilot)
    again = saved(world, pilot).stage()[0]
    for _ in range(60):
        play_turn(world, pilot), play_turn(again, pilot)
    assert whole(again) == whole(world)


def test_a_puzzle_saved_late_has_all_its_turns_and_a_mortal_hero():
    world, pilot = parse_scene(THIRD, "v3.toml").stage()
    for _ in range(30):
        play_turn(world, pilot)
    puzzle = puzzle_of(saved(world, pilot, goal="survive", turns=5, **own(THIRD)), "late")
    assert puzzle.goal.last_turn - puzzle.start.turn == 5 and puzzle.start.hero.hp < 100
    assert not puzzle.goal.outcome(puzzle.start)


def own(text):
    scene = parse_scene(text, "v3.toml")
    return {"errands": scene.errands, "works": scene.works}


def test_version_3_opens_and_its_errands_are_run():
    world, pilot = parse_scene(THIRD, "v3.toml").stage()
    floor, cast = world.floor, list(world.floor.monsters.values())
    assert [(each.breed.id, each.errand) for each in cast] == [("goat", "graze"), *[("hauler", "fetch")] * 2]
    assert [floor.land.kind(at).id for at in ((2, 2), (18, 2), (2, 6))] == ["spring", "vat", "pasture"]
    assert (world.turn, world.hero.weapon, floor.items[1, 8], floor.timers[9, 1][0]) == (7, "maul", "oil", 3)
    for _ in range(60):
        play_turn(world, pilot)
    assert floor.counters["delivered"] >= 2 and floor.land.kind((9, 1)).id == "mud"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('["well"]', '["wel"]', 2, "did you mean 'well'"),
        ("doing graze", "doing grase", 20, "did you mean 'graze'"),
        ("doing graze", "doing", 20, "doing ERRAND"),
        ('"on vat"', '"on vats"', 18, "did you mean 'vat'"),
        ('to = "vat"', 'to = "vta"', 23, "vta"),
        ('errand = "fetch"', 'errand = "fech"', 27, "did you mean 'fetch'"),
        ("turn = 7", "lit = [3, 4]", 29, "another size"),
        ("turn = 7", "depth = 13", 29, "depths go from 1 to 12"),
        ('"maul"', '"oil"', 32, "weapon"),
        ("at = [9, 1]", "at = [9, 0]", 37, "the rim"),
    ],
)
def test_a_broken_version_3_names_its_line(old, new, line, cause):
    with pytest.raises(InputError, match=f"mine.toml, line {line}: .*{cause}"):
        parse_scene(THIRD.replace(old, new), "mine.toml")
