"""Truncated, mutated, huge and deeply nested files get one clear line, and never a traceback."""

import gzip
import json
import re
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import InputError
from game.storage.replays import Replay
from game.ui.replay import ReplayFrames
from tests.first_edition import CATALOG, CONTENT
from tests.storage import readers
from tests.storage.trials import ROOT
from tests.storage.write_fixtures import FIXTURES

SAMPLES = readers.samples()
EVERY_READER = pytest.mark.parametrize("reader", SAMPLES, ids=lambda reader: reader.__name__)
ODD_VALUES = [
    0,
    -1,
    1,
    2,
    8,
    199,
    255,
    1024,
    10**9,
    10**30,
    0.5,
    "",
    "x",
    "rat",
    "coin",
    "\x1b[2J",
    True,
    [],
    [0, 0],
]


def read_or_refuse(reader, home, data):
    try:
        reader(home, data)
    except InputError as error:
        assert str(error).isprintable() and 10 < len(str(error)) < 600


@EVERY_READER
def test_the_sample_itself_is_read(reader, home):
    assert reader(home, SAMPLES[reader]) is None


@EVERY_READER
@settings(max_examples=25)
@given(place=st.floats(0, 1), cut=st.sampled_from([0, 1, 2, 40, 10**6]), patch=st.binary(max_size=3))
def test_cut_or_spliced(reader, home, place, cut, patch):
    data = SAMPLES[reader]
    at = int(place * len(data))
    read_or_refuse(reader, home, data[:at] + patch + data[at + cut :])


@pytest.mark.parametrize(
    ("reader", "data"),
    [
        *(pytest.param(reader, SAMPLES[reader], id=reader.__name__) for reader in list(SAMPLES)[:-1]),
        *(
            pytest.param(r, readers.samples(1)[r], id=f"{r.__name__}-1")
            for r in (readers.save, readers.replay)
        ),
    ],
)
@settings(max_examples=40)
@given(seed=st.integers(0, 2**32), value=st.sampled_from(ODD_VALUES))
def test_one_value_changed(reader, data, home, seed, value):
    found = Random(seed).choice(list(re.finditer(rb'-?\b\d+\b|"[\w ]*"(?!:)', data)))
    read_or_refuse(reader, home, data[: found.start()] + json.dumps(value).encode() + data[found.end() :])


@pytest.mark.parametrize("at", [None, [0, 0], [-1, -1], [8, 4], [9, 1], [3, 1], [1024, -1024]], ids=str)
def test_a_replay_may_ask_for_any_item_to_be_aimed_anywhere(home, at):
    first, start, step = map(json.loads, SAMPLES[readers.replay].splitlines()[:3])
    for item in CATALOG.items:
        start["snapshot"]["hero"]["inventory"] = [[item, 1]]
        step["command"] = {"verb": "use", "at": at, "what": item}
        data = "\n".join(map(json.dumps, [first, start, step])).encode()
        assert ReplayFrames(Replay(data, "forged", CONTENT)).frame().turn == start["turn"]


@given(at=st.integers(0, 2000))
@settings(max_examples=25)
def test_a_packed_replay_spoiled_in_its_body_is_refused(home, at):
    data = gzip.compress(
        gzip.decompress((FIXTURES / "v1" / "replays" / "going.replay").read_bytes()), mtime=0
    )
    at = 20 + at % (len(data) - 40)
    with pytest.raises(InputError, match=r"run\.replay is not a sound replay"):
        readers.replay(home, data[:at] + bytes([data[at] ^ 255]) + data[at + 1 :])


@pytest.mark.skipif(sys.platform != "linux", reason="needs limits on a process, and sparse files")
def test_huge_and_deeply_nested_files_are_refused_under_a_cap_on_time_and_memory(home):
    command = [sys.executable, "-m", "tests.storage.capped", str(home)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.stderr, result.stdout) == ("", "refused\n" * (5 * len(SAMPLES) + 3))
