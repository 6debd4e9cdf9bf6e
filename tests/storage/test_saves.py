import errno
import os
import sys
import time
from pathlib import Path

import msgspec
import pytest

from game.bots.player import Bot
from game.content.editions import load_catalog
from game.core.errors import InputError
from game.engine.state.commands import WAIT, Command
from game.engine.turn import advance as turn
from game.engine.turn.run import new_run as any_run
from game.engine.turn.run import score
from game.storage import runs
from game.storage.home import morgue_file, replay_file, save_file
from game.storage.replays import latest_replay
from game.storage.saves import backup_file, latest_run, read_save, runs_in_progress
from game.storage.scores import read_scores, scores_file
from game.storage.verify import first_difference
from game.ui.inputs import Key
from game.ui.play.menus import OfferMenu
from game.ui.screen import Quit
from tests.first_edition import CATALOG, CONTENT, new_run, stage
from tests.storage.trials import (
    begin,
    carry_on,
    dump,
    hardy_run,
    interrupted_run,
    killed_run,
    mashed_run,
    name_of,
    play,
    replay_of,
    said,
    with_tougher_monsters,
)


def saved(screen):
    return read_save(save_file(name_of(screen)), CONTENT).snapshot


def left_after(commands, seed=3):
    screen = play(begin(hardy_run(seed)), commands)
    screen.close()
    return screen


def doomed(practice=False):
    world = stage(["#####", "#@j>#", "#####"], {"j": "jackal hunting"}, seed=42)
    world.hero.hp, world.practice = 1, practice
    screen = begin(world)
    while not world.outcome:
        screen.session.do(WAIT)
    return screen


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_a_run_with_stops_ends_as_one_without_and_its_replay_verifies(seed):
    assert interrupted_run(seed, "reckless").turn > 20


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("when", [{"after_seconds": 0.15}, {"at_write": 1}, {"at_write": 2}, {"at_write": 6}])
def test_a_kill_leaves_a_save(when):
    assert killed_run(7, **when) <= 20


@pytest.mark.parametrize("seed", [0, 4, 8])
def test_random_keys_and_resizes_lose_nothing(seed):
    assert mashed_run(seed, 200) == 200


def test_it_is_never_twenty_turns_behind_nor_a_floor():
    screen = begin(hardy_run(3))
    world = screen.session.world
    while world.floor.depth < 3:
        snapshot = saved(play(screen, 1))
        assert world.turn - snapshot.run.turn < 20 and snapshot.floor.depth == world.floor.depth
    screen.close()


def test_the_same_keys_give_the_same_game_however_often_it_is_left():
    def press(screen, keys):
        for key in keys:
            screen.handle(Key(key))
        return screen

    keys = "ooollhhoojjkkoo.oo" * 3
    straight, broken = press(begin(hardy_run(11)), keys), begin(hardy_run(11))
    for key in keys:
        press(broken, key).close()
        broken = carry_on(name_of(broken))
    straight.close(), broken.close()
    assert dump(broken.session.world) == dump(straight.session.world)


def test_a_run_left_at_the_choice_of_a_boon_goes_on_there():
    screen = begin(stage(["####", "#@>#", "####"]))
    screen.handle(Key(">"))
    screen.close()
    screen = carry_on()
    assert screen.delay() is not None and isinstance(screen.tick().screen, OfferMenu)
    screen.close()


def test_a_crash_in_a_command_saves_the_state_before_it(monkeypatch):
    screen = play(begin(hardy_run(3)), 5)
    screen.session.do(WAIT)
    before = dump(screen.session.world)
    # By then the world has changed. The engine's own functions cannot be patched once it is compiled.
    monkeypatch.setattr("game.ui.play.session.advance", lambda *given: len(turn.advance(*given)) / 0)
    with pytest.raises(ZeroDivisionError) as crash:
        try:
            screen.session.do(WAIT)
        finally:
            screen.close()
    again = carry_on()
    again.close()
    assert dump(again.session.world) == before and "turn 6" in crash.value.__notes__[0]


def test_a_crash_in_showing_a_command_takes_that_command_back():
    screen = play(begin(hardy_run(3)), 5)
    with pytest.raises(KeyError):
        try:
            screen.session.do(WAIT)
            raise KeyError
        finally:
            screen.close()
    assert saved(screen).run.turn == 5


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:-99], lambda data: data.replace(b'"hp":9', b'"hp":8')]
)
def test_a_damaged_save_gives_way_to_the_last_good_one_and_is_kept(spoil):
    path = save_file(name_of(left_after(20)))
    path.write_bytes(bad := spoil(path.read_bytes()))
    screen = carry_on()
    screen.close()
    assert screen.session.world.turn == 20 and "last good one, from turn 20" in said(screen)
    assert path.with_name(path.name + ".damaged").read_bytes() == bad
    assert first_difference(replay_of(screen)) is None


def test_a_backup_is_made_during_play_and_the_replay_is_cut_back_to_it(monkeypatch):
    monkeypatch.setattr(runs, "BACKUP_SECONDS", 0)
    screen = begin(hardy_run(3))
    name, deadline = name_of(screen), time.monotonic() + 60
    while not backup_file(name).exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    early = backup_file(name).read_bytes()
    play(screen, 40).close()
    backup_file(name).write_bytes(early)
    save_file(name).unlink()
    screen = play(carry_on(), 3)
    screen.close()
    assert replay_of(screen).turns == [0, 1, 2, 3]


def test_a_save_that_would_not_load_never_becomes_the_backup():
    screen = carry_on(name_of(left_after(4)))
    screen.session.world.floor.next_id = 0  # As if a rule had made monsters without numbering them.
    screen.session.do(WAIT)
    screen.close()
    again = carry_on()
    again.close()
    assert again.session.world.turn == 4


@pytest.mark.parametrize(
    ("spoil", "both", "message"),
    [
        (lambda data: data.replace(b'"version":3,', b'"version":99,"new":[1],'), False, "newer Hollowstep"),
        (lambda data: data[:300], True, "no good backup"),
        (lambda data: b"\0" * len(data), True, "no good backup"),
    ],
)
def test_a_save_that_cannot_be_opened_is_left_alone(spoil, both, message):
    name = name_of(left_after(3))
    paths = [save_file(name), backup_file(name)]
    for path in paths[: 1 + both]:
        path.write_bytes(spoil(path.read_bytes()))
    before = [path.read_bytes() for path in paths]
    with pytest.raises(InputError, match=f"{name}.save .*{message}"):
        carry_on()
    left_after(3)
    assert [path.read_bytes() for path in paths] == before and len(runs_in_progress()) == 2


def test_a_save_loads_after_the_monsters_numbers_have_changed():
    screen, later = left_after(10), with_tougher_monsters(CATALOG)
    run, _, warnings = runs.resume(name_of(screen), later)
    run.close()
    assert dump(run.world) == dump(screen.session.world) and not warnings
    monsters = run.world.floor.monsters.values()
    assert monsters and all(each.breed.damage == CATALOG.breeds[each.label].damage + 1 for each in monsters)


def test_a_lost_replay_does_not_lose_the_run():
    path = replay_file(name_of(left_after(10)))
    path.write_bytes(bad := path.read_bytes()[:-5])
    screen = play(carry_on(), 5)
    screen.close()
    assert "a new one begins here" in said(screen) and replay_of(screen).turns[0] == 10
    assert first_difference(replay_of(screen)) is None
    assert path.with_name(path.name + ".damaged").read_bytes() == bad


def test_a_full_disk_warns_once_and_play_goes_on(monkeypatch):
    screen = begin(hardy_run(3))
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full)
        play(screen, 50)
        assert said(screen).count("cannot be saved: the disk is full") == 1 and saved(screen).run.turn == 0
        assert screen.handle(Key("S")) is None and "S again quits anyway" in said(screen)
        assert screen.handle(Key("S")) == Quit()
    play(screen, 20).close()
    assert "works again" in said(screen) and saved(screen).run.turn == screen.session.world.turn
    assert len(replay_of(screen)) == 71 and first_difference(replay_of(screen)) is None


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_dying_on_a_full_disk_keeps_the_save_and_says_the_score(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(runs, "add_score", full)
        (screen := doomed()).close()
    assert f"The score, {score(screen.session.world)}, could not be recorded: the disk is" in screen.farewell
    assert "--continue" in screen.farewell and read_scores() == ([], "")
    again = carry_on()
    again.session.do(WAIT)
    again.close()
    assert [each.run for each in read_scores()[0]] == [name_of(screen)] and not runs_in_progress()
    assert replay_of(again).turns == [0, 1]


def test_a_score_is_tried_again_on_leaving(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(runs, "add_score", full)
        screen = doomed()
    assert "tried again when you leave" in said(screen)
    screen.close()
    assert len(read_scores()[0]) == 1 and not runs_in_progress() and "Morgue" in screen.farewell


def test_the_backup_and_the_save_make_room_for_the_score_and_the_morgue_file(monkeypatch):
    world = stage(["#####", "#@j>#", "#####"], {"j": "jackal hunting"})
    world.hero.hp, world.practice = 1, False
    begin(world).close()
    name, add, write = name_of(screen := carry_on()), runs.add_score, runs.write_whole
    monkeypatch.setattr(runs, "add_score", lambda line: (full if backup_file(name).exists() else add)(line))
    monkeypatch.setattr(runs, "write_whole", lambda *a: (full if save_file(name).exists() else write)(*a))
    screen.session.do(WAIT)
    assert len(read_scores()[0]) == 1 and morgue_file(name).exists() and "could not" not in said(screen)


@pytest.mark.parametrize(("seed", "how"), [(4, "with --continue --seed 4"), (3, "on the title screen")])
def test_continue_names_a_free_run_when_the_latest_is_open_elsewhere(run, seed, how):
    left_after(2, seed)
    other_game = begin(new_run(3))
    status, _, message = run("play --continue")
    other_game.close()
    assert status == 2 and "open in another game" in message and f"turn 2, seed {seed}" in message
    assert message.rstrip().endswith(how)


def test_a_home_that_cannot_be_written_to_warns_and_play_goes_on(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("HOLLOWSTEP_HOME", str(home / "file"))
    screen = play(begin(hardy_run(3)), 20)
    screen.close()
    assert "cannot be saved" in said(screen) and "could not be saved" in screen.farewell
    (dead := doomed()).close()
    assert "could not be recorded" in said(dead) and "--continue" not in dead.farewell


def test_two_games_cannot_share_a_run():
    first = begin(new_run(3))
    for attempt in (carry_on, runs.abandon):
        with pytest.raises(InputError, match="open in another game"):
            attempt(name_of(first))
    first.close()
    runs.abandon(name_of(first))
    assert not runs_in_progress()


def test_a_new_game_replaces_nothing_and_the_latest_comes_first():
    first, second, third = left_after(1), left_after(2), left_after(3, seed=4)
    assert (latest_run(), latest_run(3)) == (name_of(third), name_of(second))
    carry_on(name_of(first)).close()
    assert [each.heading.turn for each in runs_in_progress()] == [1, 3, 2]
    with pytest.raises(InputError, match="no run in progress with seed 9"):
        latest_run(9)


def test_a_refused_command_is_not_recorded():
    screen = begin(stage(["####", "#@.#", "####"]))
    for key in "hgl":
        screen.handle(Key(key))
    screen.close()
    assert (len(replay_of(screen)), replay_of(screen).command(1)) == (2, Command("move", (1, 0)))


def test_death_ends_the_save_and_leaves_a_score_a_morgue_file_and_a_replay(home):
    screen = doomed()
    screen.close()
    [entry], _ = read_scores()
    assert (entry.seed, entry.cause, entry.score) == (42, "jackal", score(screen.session.world))
    assert not list((home / "saves").iterdir()) and screen.session.scribe.standing == "Your best run yet."
    text = morgue_file(entry.run).read_text()
    for wanted in ("killed by a jackal", "seed 42", "\n  #@j>#\n", "Inventory\n  decoy", "You die."):
        assert wanted in text
    assert replay_of(screen).world(len(replay_of(screen)) - 1).outcome == "died"


def test_practice_is_not_scored():
    assert morgue_file(name_of(doomed(practice=True))).exists() and read_scores() == ([], "")


def test_a_bad_line_costs_no_other_score():
    doomed()
    good = scores_file().read_bytes()
    newer = good.replace(b'"version":2', b'"version":99')
    scores_file().write_bytes(before := good + newer + b"[" * 5000 + b"\n" + good[:50])
    assert doomed().session.scribe.standing == "Number 2 of your 2 runs."
    scores, trouble = read_scores()
    assert len(scores) == 2 and trouble.endswith(": 3.") and scores_file().read_bytes().startswith(before)


@pytest.mark.parametrize("name", ["before the boss (copy) 1.2", *["at 20:15"] * (os.name == "posix")])
def test_a_save_that_was_copied_under_another_name_is_scored(name):
    world = stage(["#####", "#@j>#", "#####"], {"j": "jackal hunting"})
    world.hero.hp, world.practice = 1, False
    (screen := begin(world)).close()
    save_file(name).write_bytes(save_file(name_of(screen)).read_bytes())
    session = carry_on(name).session
    while not session.world.outcome:
        session.do(WAIT)
    scores, trouble = read_scores()
    assert ([each.run for each in scores], trouble) == ([name.replace(":", "_")], "")


def test_what_a_file_manager_leaves_is_neither_a_run_nor_a_replay():
    name = name_of(left_after(3))
    for file in (save_file, replay_file):
        file(f"._{name}").write_bytes(b"\0\5\26\7")
        file("old").mkdir()
    assert [each.run for each in runs_in_progress()] == [name] and latest_replay() == replay_file(name)


def test_a_folder_that_cannot_be_read_is_not_called_empty(monkeypatch):
    def denied(_):
        raise PermissionError(errno.EACCES, "Permission denied")

    left_after(3)
    monkeypatch.setattr(Path, "iterdir", denied)
    assert runs_in_progress() == []
    for latest in (latest_run, latest_replay):
        with pytest.raises(InputError, match=r"cannot read .*: permission denied"):
            latest()


@pytest.mark.parametrize("depth", [1, 5])
def test_a_living_floor_is_carried_on_as_it_was_left_and_its_replay_verifies(depth):
    screen = begin(any_run(load_catalog(), 3, depth=depth))
    for _ in range(4):
        world = play(screen, 9, Bot("rote")).session.world
        screen.close()
        screen = carry_on()
        assert dump(screen.session.world) == dump(world)
    screen.close()
    assert world.turn > 10 and not first_difference(replay_of(screen))


def test_a_noise_that_is_still_to_be_heard_is_saved():
    world = hardy_run(1)
    world.noises = [(world.hero.at, 11)]
    (screen := begin(world)).close()
    (again := carry_on(name_of(screen))).close()
    assert again.session.world.noises == [(world.hero.at, 11)]


def test_a_replay_with_an_old_heading_verifies_when_its_later_steps_have_noises():
    world = hardy_run(1)
    world.noises = [(world.hero.at, 11)]
    (screen := begin(world)).close()
    replay = replay_of(screen)
    replay.heading = msgspec.structs.replace(replay.heading, version=2)
    assert first_difference(replay) is None
