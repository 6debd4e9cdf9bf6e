"""Give every reader huge and deeply nested files, in a process with little time and memory."""

import gzip
import os
import resource
import sys
from pathlib import Path
from unittest.mock import patch

from game.core.errors import InputError
from tests.storage import readers

DEEP = b"[" * 30_000


def attempt(reader, home, data):
    try:
        reader(home, data)
        print("read", reader.__name__, data[:20])
    except InputError:
        print("refused")


def put_huge(path, data, put=readers.put):
    os.truncate(put(path, data), 4 << 30)
    return path


def main(home):
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    for reader, sample in readers.samples().items():
        first = sample.partition(b"\n")[0] + b"\n"
        files = [DEEP, b"a = " + DEEP, first + DEEP, first + b'{"turn":0,"change":{"hero":{"at":' + DEEP]
        if reader is readers.replay:
            files += [
                gzip.compress(b" " * (4 << 20)) * 1024,
                first + b"{}" * 5_000_000,
                first + b"\n" * 10**7,
            ]
        for data in files:
            attempt(reader, home, data)
        with patch.object(readers, "put", put_huge):
            attempt(reader, home, sample)
    for path in home.rglob("*.*"):
        path.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
