import errno
import gzip
import json
import os
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

import game.engine.turn.run
from game.cli.commands.replay import command
from game.content.editions import load_catalog
from game.core.errors import InputError
from game.engine.state.commands import WAIT
from game.storage import recording
from game.storage.home import replay_file
from game.storage.recording import SNAPSHOT_EVERY
from game.storage.replays import Replay
from game.storage.snapshot import snapshot_of
from game.storage.verify import first_difference
from game.ui.inputs import Key
from game.ui.replay import ReplayFrames, ReplayScreen
from tests.first_edition import CATALOG, CONTENT, new_run, stage
from tests.storage.trials import (
    STYLE,
    begin,
    carry_on,
    hardy_run,
    name_of,
    play,
    replay_of,
    said,
    text_of,
    with_tougher_monsters,
)


@pytest.fixture
def recorded():
    """A run over several floors, and every state that it went through."""
    screen = begin(hardy_run(3))
    states = [snapshot_of(screen.session.world)]
    while screen.session.world.floor.depth < 3 or len(states) < SNAPSHOT_EVERY + 9:
        states.append(snapshot_of(play(screen, 1).session.world))
    screen.close()
    return screen, states


def rewritten(screen, place, edit):
    """Return the path of the screen's replay, unpacked, with one step edited."""
    path = replay_file(name_of(screen))
    lines = gzip.decompress(path.read_bytes()).splitlines()
    edit(step := json.loads(lines[place + 1]))
    lines[place + 1] = json.dumps(step).encode()
    path.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(lines) + b"\r\n\r\n")
    return str(path)


def test_any_step_can_be_reached_in_any_order(recorded):
    screen, states = recorded
    replay = replay_of(screen)
    for place in [*range(len(states)), *range(len(states) - 1, 0, -37), 0]:
        assert replay.snapshot(place) == states[place]


def test_under_other_numbers_it_is_still_what_happened(recorded):
    screen, states = recorded
    replay = replay_of(screen, with_tougher_monsters(CATALOG))
    assert first_difference(replay) and not replay.same_rules
    viewer, as_recorded = ReplayScreen(STYLE, replay), 0
    for index, (state, following) in enumerate(pairwise(states)):
        viewer.seek(index)
        frame = viewer.source.frame()
        if frame.world.floor.depth == following.floor.depth and viewer.source.caption:
            as_recorded += 1
            assert "shown as recorded" in text_of(viewer)
            assert frame.events == replay.events(index + 1)
            assert set(frame.world.floor.monsters) == {monster.at for monster in state.monsters}
            steps = {
                r.decision.monster: r.decision.to for r in frame.readings if r.decision.action.name == "step"
            }
            for monster in following.monsters:
                assert steps.get(monster.id, monster.at) == monster.at
            viewer.handle(Key("m"))
    assert as_recorded


def test_under_the_same_rules_it_has_the_boards():
    screen = begin(stage(["#######", "#@...j#", "#######"], {"j": "jackal hunting"}))
    screen.session.do(WAIT)
    screen.close()
    source = ReplayFrames(replay_of(screen))
    assert source.frame().readings[0].decision.board.at((5, 1)) > 0 and not source.caption


def test_verifying_names_the_turn_of_the_first_blow_that_differs():
    screen = begin(stage(["########", "#@....h#", "########"], {"h": "hound hunting"}))
    hero = screen.session.world.hero
    while hero.hp == hero.max_hp:
        screen.session.do(WAIT)
    bitten, hp = screen.session.world.turn, hero.hp
    screen.session.do(WAIT)
    screen.close()
    later = replay_of(screen, with_tougher_monsters(CATALOG, sight=0))
    assert first_difference(later).turn == bitten
    assert first_difference(later).what.startswith(f"`hp` of the hero was recorded as {hp}, and is now")


@pytest.mark.parametrize(
    ("place", "edit", "what"),
    [
        (0, lambda step: step["snapshot"]["hero"].update(max_hp=999), "`max_hp` of the hero"),
        (5, lambda step: step.update(command={"verb": "descend"}), "`descend` is now refused"),
        (7, lambda step: step["change"]["hero"].update(oil=1), "`oil` of the hero"),
        (9, lambda step: step.update(events=[{"kind": "won", "at": [1, 1]}]), "other events"),
        (16, lambda step: step.update(hash=step["hash"] ^ 1), "hash"),
    ],
)
def test_an_altered_replay_does_not_verify(place, edit, what):
    screen = play(begin(new_run(3)), 20)
    screen.close()
    turn = replay_of(screen).turns[place]
    result = CliRunner().invoke(command, [rewritten(screen, place, edit), "--verify"])
    assert result.exit_code == 1 and f"differs at turn {turn}: " in result.stdout and what in result.stdout


def test_a_run_at_a_higher_tier_verifies_from_its_seed(run):
    play(begin(game.engine.turn.run.new_run(load_catalog(2), 3, tier=2)), 5).close()
    status, output, _ = run("replay --verify")
    assert status == 0 and "from the seed" in output


def test_one_that_was_unpacked_and_saved_on_windows_verifies(home):
    screen = play(begin(new_run(3)), 20)
    screen.close()
    rewritten(screen, 3, lambda step: None)
    before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    result = CliRunner().invoke(command, ["--verify"])
    assert (result.exit_code, result.stdout.split("\n")[0]) == (
        0,
        "The replay matches: 20 commands from the seed.",
    )
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before


def test_seeking_by_turn_and_by_floor(recorded):
    screen, states = recorded
    viewer = ReplayScreen(STYLE, replay_of(screen))

    def after(*keys):
        for key in keys:
            viewer.handle(Key(key))
        assert f"turn {viewer.source.frame().turn} " in text_of(viewer)
        return viewer.source.frame().world.floor.depth, viewer.source.frame().turn

    second = 2, next(state.run.turn for state in states if state.floor.depth == 2)
    last = states[-1].floor.depth, states[-1].run.turn
    assert after("]") == after(".", ".", "[") == second
    assert after("[") == after("[") == (1, 0)
    assert after("g", "1", "x", "9", "backspace", "2", "enter") == after("g", "5", "esc") == (1, 12)
    assert after("end") == after("]") == after("home", "g", *"99999", "enter") == last


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: os.truncate(path, 50)], ids=["moved", "cut"])
def test_one_that_is_lost_during_play_begins_again(spoil):
    screen = play(begin(hardy_run(3)), 20)
    spoil(replay_file(name_of(screen)))
    play(screen, 40).close()
    replay = replay_of(screen)
    assert 20 <= replay.turns[0] < replay.turns[-1] == screen.session.world.turn
    assert first_difference(replay) is None


def test_a_disk_that_fills_in_the_middle_of_a_write_leaves_what_was_recorded_before():
    resource = pytest.importorskip("resource")
    screen = play(begin(hardy_run(3)), 20)
    steps, limits = len(replay_of(screen)), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (replay_file(name_of(screen)).stat().st_size + 9, limits[1]))
    try:
        screen.close()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert screen.session.scribe.run.replay_trouble and len(replay_of(screen)) == steps


def test_a_replay_that_could_not_be_written_costs_neither_the_save_nor_what_it_had(monkeypatch, run):
    screen = play(begin(hardy_run(3)), 20)
    had = replay_of(screen).turns
    with monkeypatch.context() as patch:
        patch.setattr(recording, "write_from", Mock(side_effect=OSError(errno.EFBIG, "File too large")))
        play(screen, 30).close()
    turn = screen.session.world.turn
    assert "The run is saved, but not its replay: file too large" in said(screen)
    assert f"turn {turn}. To carry on" in screen.farewell and "lacks its last turns" in screen.farewell
    (again := play(carry_on(), 5)).close()
    replay = replay_of(again)
    assert replay.turns[: len(had) + 1] == [*had, turn] and len(replay) == len(had) + 6
    assert "not recorded" in run("replay --verify")[1] and first_difference(replay) is None
    assert f"from here to turn {turn}" in text_of(ReplayScreen(STYLE, replay, len(had) - 1))


def test_one_that_was_packed_again_is_read():
    (screen := play(begin(new_run(3)), 5)).close()
    path = replay_file(name_of(screen))
    path.write_bytes(gzip.compress(path.read_bytes()))
    assert len(replay_of(screen)) == 6


@pytest.mark.parametrize("packed", [True, False])
def test_one_that_is_cut_anywhere_plays_up_to_the_cut(packed):
    (screen := play(begin(new_run(3)), 40)).close()
    whole, data = replay_of(screen), replay_file(name_of(screen)).read_bytes()
    data, lengths = data if packed else gzip.decompress(data), []
    for size in [*range(0, len(data), len(data) // 40), len(data) - 3]:
        try:
            cut = Replay(data[:size], "cut", CONTENT)
        except InputError:
            assert not lengths
            continue
        lengths.append(len(cut))
        assert cut.snapshot(len(cut) - 1) == whole.snapshot(len(cut) - 1)
    assert lengths == sorted(lengths) and len(set(lengths)) > 10 and lengths[-1] >= len(whole) - 1
    assert not whole.cut_short and "cut short" in ReplayFrames(cut, len(cut)).caption


def test_verifying_one_that_is_cut_short_says_so(run):
    (screen := play(begin(new_run(3)), 40)).close()
    path = replay_file(name_of(screen))
    os.truncate(path, path.stat().st_size - 200)
    status, output, message = run("replay --verify")
    assert status == 0 and "unfinished" in output
    assert message.endswith(f"is cut short, and ends at turn {replay_of(screen).turns[-1]}.\n")
