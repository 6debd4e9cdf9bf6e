"""The terminal front end in a real pseudo-terminal, running the screen in probe.py."""

import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.pty_driver import ROOT, Session

PROBE = [sys.executable, "-W", "error", str(Path(__file__).with_name("probe.py"))]


def probe(*flags, **options):
    return Session([*PROBE, *flags], **options)


def closed(home):
    return (home / "closed").read_text()


@pytest.mark.parametrize("device", [[], ["--portable"]], ids=["posix", "portable"])
def test_keys_mouse_resize_and_quit(device, home):
    with probe(*device) as program:
        program.expect("size 80x24 colors true ┌→")
        assert program.switched_on() == {1000, 1002, 1003, 1006, 1049, 2004}
        program.press("a", "up", "\x1b[200~qqq\x1b[201~", "\x1b[<0;500;1M", "esc")
        program.expect("last a up esc;")
        program.click(4, 2)
        program.expect("press:left:4,2 release:left:4,2;")
        program.resize(300, 90)
        program.expect("size 300x90")
        program.expect(lambda: program.lines()[89].endswith(" @"))
        program.press("q")
        assert program.wait() == 0
        assert program.text().split() == ["Farewell."]
        assert program.is_restored()
    assert closed(home) == "closed a up esc press:left:4,2 release:left:4,2 q\n"


def test_a_small_terminal_takes_no_keys_and_a_storm_of_resizes_ends_well():
    with probe(size=(40, 10)) as program:
        program.expect("too small")
        program.press("q")
        program.settle()
        for width in range(30, 131):
            program.resize(width, width // 3)
        program.expect("size 130x43")
        program.expect("inputs 0;")


def test_queued_input_makes_one_frame_and_idling_none():
    with probe() as program:
        program.expect("frames 1;")
        program.send("j" * 200 + "".join(f"\x1b[<35;{x};3M" for x in range(1, 50)))
        program.expect("inputs 201; frames 2;")
        program.expect("j move:none:48,2;")
        program.settle()
        status = Path(f"/proc/{program.process.pid}/status")
        if status.exists():
            switches = [line for line in status.read_text().splitlines() if "ctxt" in line]
            assert program.read(0.4) == b""
            assert set(switches) < set(status.read_text().splitlines())
        program.screen.erase_in_display(2)
        program.press("ctrl+l")
        program.expect("inputs 201; frames 3;")


def test_a_moving_mouse_does_not_stall_the_ticks():
    with probe() as program:
        program.expect("ticks 0;")
        program.press("t")
        while " ticks 0;" in program.text():
            assert program.screen.display[1].split()[1] != "2000;"
            program.send("\x1b[<35;5;3M")
            program.read(1)


@pytest.mark.parametrize("way", ["SIGTERM", "SIGHUP", "ctrl+c", "hang up"])
def test_each_way_out_closes_the_screen_between_inputs(way, home):
    with probe() as program:
        program.expect("size")
        program.press("zab")
        program.expect((home / "busy").exists)
        if way == "hang up":
            program.hang_up()
        elif way == "ctrl+c":
            program.press(way, way)
        else:
            program.process.send_signal(getattr(signal, way))
        assert program.wait() == {"SIGTERM": 143, "ctrl+c": 130}.get(way, 129)
        assert way == "hang up" or (program.is_restored() and not program.text().strip())
    assert closed(home) == "closed z\n"


def test_a_terminal_that_has_stopped_reading_does_not_hold_up_the_save(home):
    termios = pytest.importorskip("termios")
    with probe() as program:
        program.expect("size")
        program.stall()
        program.press("z")
        program.expect((home / "busy").exists)
        program.settle(0.6)
        program.process.terminate()
        assert program.process.wait(30) == 143
        assert program.modes()[3] & termios.ECHO
    assert closed(home) == "closed z\n"


def test_a_crash_closes_the_screen_and_shows_on_a_restored_terminal(home):
    with probe() as program:
        program.expect("size")
        program.press("!")
        assert program.wait() == 1
        assert "RuntimeError: the probe crashed" in program.text()
        assert program.is_restored()
    assert closed(home) == "closed !\n"


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_suspend_resume_and_kill_a_stopped_job(home):
    with Session(["bash", "--norc", "--noediting", "-i"], env={"PS1": "ready> ", "HISTFILE": ""}) as shell:
        shell.expect("ready>")
        shell.press(shlex.join(PROBE), "enter")
        shell.expect("size 80x24")
        shell.press("ctrl+z")
        shell.expect("Stopped")
        assert shell.is_restored()
        shell.press("bg; wait %1; fg", "enter")
        shell.expect("size 80x24")
        shell.press("up")
        assert "Stopped" not in shell.expect("last up;")
        shell.press("ctrl+z")
        shell.expect("Stopped")
        shell.press("kill %1", "enter")
        shell.expect(lambda: (home / "closed").exists() and closed(home) == "closed up\n")
        assert shell.is_restored()


@pytest.mark.parametrize(
    ("flags", "env", "heading"),
    [
        ([], {"LANG": "C", "TERM": "xterm", "COLORTERM": None}, "colors 16 +>"),
        (["--unicode", "--colors", "256"], {"TERM": "vt100"}, "colors 256 ┌→"),
    ],
)
def test_flags_come_before_the_environment(flags, env, heading):
    with probe(*flags, env=env) as program:
        program.expect(heading)


def test_no_terminal_is_refused_before_any_screen_is_made(home):
    result = subprocess.run(
        [sys.executable, "-m", "game", "play"],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "needs a terminal" in result.stderr
    assert not list(home.iterdir())


@pytest.mark.parametrize("shown", [False, True])
def test_the_cursor_rests_in_focus_and_a_setting_shows_it(home, shown):
    (home / "config.toml").write_text(f"cursor = {str(shown).lower()}")
    with probe() as program:
        program.expect("held 0;")
        program.send("x")
        program.expect("last x;")
        cursor = program.screen.cursor
        assert (cursor.x, cursor.y, cursor.hidden) == (7, 5, not shown)


def test_a_key_is_held_only_when_it_comes_again_at_once():
    with probe() as program:
        program.expect("held 0;")
        program.send("xxxy")
        program.expect("inputs 4;")
        time.sleep(0.4)
        program.send("y")
        program.expect("inputs 5;")
        program.expect("held 2;")
