import errno
import os
import sys

import pytest

from game.core.errors import InputError
from game.core.files import write_file

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and named pipes")


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, ""), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
    ids=["full disk", "Ctrl-C"],
)
def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path, fault, raised):
    def chunks():
        yield b"half of the new" * 10_000
        raise fault

    (tmp_path / "old").write_bytes(b"good")
    for name in ("old", "new"):
        with pytest.raises(raised):
            write_file(tmp_path / name, chunks())
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"old": b"good"}


@posix
def test_a_link_and_a_mode_are_kept(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    write_file(tmp_path / "link", [b"new"])
    assert (tmp_path / "link").is_symlink() and (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_file(tmp_path / "pipe", [b"new"])
        assert pipe.read() == b"new" and (tmp_path / "pipe").is_fifo()
