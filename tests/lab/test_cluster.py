"""`search --scheduler`, on a cluster of this machine's own."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest

needs_dask = pytest.mark.skipif(not find_spec("distributed"), reason="needs the dask extra")

SEARCH = ["search", "cave", "brute > 3", "--seeds"]


@pytest.fixture
def start(tmp_path):
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "DASK_TEMPORARY_DIRECTORY": str(tmp_path),
        "DASK_LOGGING__DISTRIBUTED": "critical",
    }
    with ExitStack() as stack:

        def start(*arguments, stderr=None):
            command = [sys.executable, Path(__file__).with_name("dask_node.py"), *arguments]
            process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=stderr, text=True, env=environment
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@needs_dask
def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(run, start):
    scheduler = start("scheduler")
    address = scheduler.stdout.readline().strip()
    workers = [start("worker", address) for _ in range(2)]
    assert all(worker.stdout.readline() for worker in workers)
    expected = run("", *SEARCH, "0..2999")[1].splitlines(keepends=True)

    Path("own.py").write_text(
        "import os\ndef make(seed, n=3): return os._exit(9) if seed == 7 else ['.' * n]"
    )
    for line in (
        "stats own.py:make --metric route --sweep n=2..3 --against own.py:make",
        "check own.py:make --require floor>5 --allow finished --shrink",
        "diff maze --versus braid=0.1",
    ):
        words = [*line.split(), "--seeds", "0..9"]
        assert start(*words, "--scheduler", address).stdout.read() == run("", *words, "--jobs", "1")[1]

    search = start(*SEARCH, "0..2999", "--scheduler", address)
    found = [search.stdout.readline() for _ in range(len(expected) // 8)]
    workers[0].kill()
    assert found + search.stdout.readlines() == expected and search.wait() == 0

    search = start(*SEARCH, "0..999999999", "--scheduler", address, stderr=subprocess.PIPE)
    assert [search.stdout.readline() for _ in range(5)] == expected[:5]
    scheduler.kill()
    _, err = search.communicate(timeout=60)
    assert search.returncode == 2 and "to go on: " in err and "Traceback" not in err, err


@needs_dask
def test_an_unreachable_scheduler(start):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        search = start(*SEARCH, "0..9", "--scheduler", address, stderr=subprocess.PIPE)
        out, err = search.communicate(timeout=60)
    assert (search.returncode, out, err.count("\n")) == (2, "", 1) and "cannot reach" in err, err


def test_without_dask(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("", *SEARCH, "0..9", "--scheduler", "127.0.0.1:0")
    assert status == 2 and "hollowstep[dask]" in err
