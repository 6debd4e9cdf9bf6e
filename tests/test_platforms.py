"""What other systems and locales do differently, as far as it can be shown on this one."""

import errno
import os
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from game.core import files, shell
from game.frontends.signals import Stop
from game.frontends.terminal import detect, portable
from tests.pty_driver import ROOT

WINDOWS = SimpleNamespace(platform="win32")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the launch's environment is not kept")
@pytest.mark.parametrize(
    ("settings", "ascii"),
    [
        ("PYTHONUTF8=1 LC_CTYPE=C.UTF-8", False),
        ("LC_CTYPE=C.UTF-8 LANG=C", False),
        ("PYTHONUTF8=1 LANG=C", True),
        ("", True),
    ],
)
def test_only_the_users_own_locale_counts(settings, ascii):
    code = (
        "import os; from game.frontends.terminal.detect import detect_ascii; print(detect_ascii(os.environ))"
    )
    environ = dict(setting.split("=") for setting in settings.split())
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environ, text=True)
        == f"{ascii}\n"
    )


def test_words_are_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(shell, "sys", WINDOWS)
    words = ["0..9", r"C:\kits\a.toml", "route > 5", 'say "a"', "my kits\\"]
    assert list(map(shell.shell_word, words)) == [*words[:2], '"route > 5"', '"say ""a"""', '"my kits\\\\"']


def test_a_closed_pipe_on_windows_is_not_a_bad_file_name(monkeypatch):
    assert files.is_closed_pipe(OSError(errno.EINVAL, "")) == (sys.platform == "win32")
    monkeypatch.setattr(files, "sys", WINDOWS)
    assert files.is_closed_pipe(OSError(errno.EINVAL, "")) and not files.is_closed_pipe(
        OSError(errno.EINVAL, "", "a?")
    )


def test_click_is_told_not_to_expand_arguments(run, monkeypatch):
    monkeypatch.setattr("game.cli.main.hollowstep.main", main := Mock(return_value=0))
    run("solve --wall *")
    assert main.call_args.kwargs["windows_expand_args"] is False


def test_coloured_maps_switch_escapes_on_for_windows(run, monkeypatch):
    monkeypatch.setattr(detect, "sys", WINDOWS)
    monkeypatch.setitem(sys.modules, "jinxed.win32", console := Mock())
    run("gen maze --colors none")
    assert not console.enable_vt_mode.called
    assert "\x1b[22;3" in run("gen maze --colors 16")[1] and console.enable_vt_mode.called


@pytest.mark.parametrize("still_there", [True, False])
def test_ctrl_z_on_a_console_does_not_end_the_game(monkeypatch, still_there):
    monkeypatch.setattr(os, "isatty", lambda _: still_there)
    device = portable._PortableDevice(stop := Stop(), Mock(getch=Mock(side_effect=EOFError)))
    assert device.read(0) == b"" and bool(stop.signal) != still_there


def test_macos_is_asked_to_flush_the_drive(monkeypatch):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl := Mock())
    files.wait_for_disk(5)
    fcntl.fcntl.assert_called_once_with(5, fcntl.F_FULLFSYNC)
