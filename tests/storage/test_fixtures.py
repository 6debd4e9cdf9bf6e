"""Files stored by each release open whole in this one, whatever has become of the rules and the numbers."""

import gzip
import json
import shutil
import zlib

import msgspec
import pytest

from game.cli.options.content import content_of
from game.cli.options.display import settings_in_force
from game.content.editions import load_catalog
from game.storage import recording, saves, scores
from game.storage.replays import read_replay
from game.storage.saves import read_save
from game.storage.scores import read_scores
from game.storage.settings import Settings, hints_wanted
from game.storage.snapshot import snapshot_of
from game.ui.play.autosave import continued_game
from game.ui.replay import ReplayFrames
from tests.first_edition import CONTENT
from tests.storage.trials import STYLE, carry_on, play, replay_of, said
from tests.storage.write_fixtures import FIXTURES, names


@pytest.fixture(params=sorted(path.name for path in FIXTURES.iterdir()))
def expected(request, home):
    shutil.copytree(FIXTURES / request.param, home, dirs_exist_ok=True)
    return json.loads((home / "expected.json").read_text())


def end_of(world):
    return [world.seed, world.floor.depth, world.turn, world.hero.hp, world.outcome]


def in_todays_words(save):
    """Version 2 renamed these fields. They are listed again here, so that the migration is checked."""
    hero, floor = save["snapshot"]["hero"], save["snapshot"]["floor"]
    renamed = {"calling": "hero_class", "pack": "inventory", "braced": "waited", "lures": "tokens"}
    for record in (hero, floor):
        for old in renamed.keys() & record.keys():
            record[renamed[old]] = record.pop(old)
    if "frozen" in floor:
        floor["status"] = [["frozen", floor.pop("frozen")]]
    return save


def holds(now, then):
    """Is all of `then` in `now`, which may have gained fields?"""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("run", ["going", "busy"])
def test_a_save_opens_whole_and_plays_on(expected, home, run):
    path = home / "saves" / f"{run}.save"
    stored = in_todays_words(json.loads(path.read_bytes().splitlines()[1]))
    assert holds(json.loads(msgspec.json.encode(read_save(path, CONTENT))), stored)
    screen = carry_on(run)
    for seen_afresh in ("known", "noted"):  # A lamp that has grown brighter adds to these.
        stored["snapshot"]["floor"].pop(seen_afresh, None)
    assert holds(json.loads(msgspec.json.encode(snapshot_of(screen.session.world))), stored["snapshot"])
    assert end_of(screen.session.world) == expected["ends"][run]
    assert stored["notes"]["messages"][0][0] in said(screen) and "damaged" not in said(screen)
    play(screen, 30).close()
    assert replay_of(screen).turns[-1] == screen.session.world.turn > expected["ends"][run][2]
    assert len(replay_of(screen)) > stored["replay"]["steps"]


def test_a_replay_can_be_watched_to_its_end(expected, home):
    path = home / "replays" / "finished.replay"
    replay = read_replay(path, CONTENT)
    assert len(replay) == len(gzip.decompress(path.read_bytes()).splitlines()) - 1
    source = ReplayFrames(replay)
    for index in range(len(replay)):
        source.seek(index)
        assert source.frame().turn == replay.turns[index]
    assert end_of(source.frame().world) == expected["ends"]["finished"]


def test_the_scores_open(expected):
    ([score], trouble), (seed, depth, turn, _, outcome) = read_scores(), expected["ends"]["finished"]
    assert (score.seed, score.depth, score.turns, score.outcome, trouble) == (seed, depth, turn, outcome, "")
    assert (score.edition, score.mods) == (1, ())


def test_a_modded_run_of_each_edition_opens(expected, home):
    runs = {name: end for name, end in expected["ends"].items() if name.startswith("edition-")}
    assert bool(runs) == (home / "mods").exists()
    for name, end in runs.items():
        content = content_of(None, ())
        assert read_replay(home / "replays" / f"{name}.replay", content).turns[-1] == end[2]
        (screen := continued_game(name, STYLE, Settings(), content)).close()
        world = screen.session.world
        assert (end_of(world), f"edition-{world.catalog.edition}", world.catalog.tuning.lamp) == (
            end,
            name,
            9,
        )


def test_the_present_versions_have_a_fixture():
    newest = FIXTURES / f"v{max(saves.VERSION, recording.VERSION, scores.VERSION)}"
    replay = gzip.decompress((newest / "replays" / "going.replay").read_bytes())
    files = (newest / "saves" / "going.save").read_bytes(), replay, (newest / "scores.jsonl").read_bytes()
    versions = [json.loads(data.splitlines()[0])["version"] for data in files]
    assert versions == [saves.VERSION, recording.VERSION, scores.VERSION]


def test_the_settings_open(expected, home):
    cursor = "cursor" in (home / "config.toml").read_text()
    keys = {"explore": "e", "wait": " ", "north-west": "q"}
    assert settings_in_force() == Settings(
        "lamplight", "ascii", "256", animation=False, cursor=cursor, keys=keys
    )
    assert not hints_wanted(settings_in_force())


def test_nothing_that_a_stored_file_can_name_has_gone(expected):
    then, now = expected["names"], names()
    assert now["floors"] >= then.pop("floors")
    assert now["terrain"][: len(then["terrain"])] == then["terrain"]
    assert {kind: sorted(set(stored) - set(now[kind])) for kind, stored in then.items()} == {
        kind: [] for kind in then
    }


@pytest.mark.parametrize(("edition", "digest"), [(1, 452787726), (2, 412490568)])
def test_the_terrain_by_which_unnamed_tiles_are_read_is_as_it_was_released(edition, digest):
    assert zlib.crc32(" ".join(load_catalog(edition).tiles).encode()) == digest
