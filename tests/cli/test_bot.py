import json

import pytest


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--tier 99", "there is no tier 99"),
        ("--tier -1", "--tier"),
        ("--tier hard", "--tier"),
        ("--tier 1 --edition 1", "there is no tier 1"),
        ("--hero theif", "did you mean 'thief'"),
        ("--hero piper --edition 1", "unknown hero 'piper'"),
    ],
)
def test_a_bad_tier_or_hero_is_one_line(run, flags, says):
    status, out, err = run(f"bot --seeds 1..50 --jobs 2 {flags}")
    assert (status, out, err.count("\n")) == (2, "", 1) and says in err


def test_the_tier_reaches_the_runs(run):
    line = "bot --seeds 1..2 --jobs 1 --style reckless --format json --tier"
    easy, hard = ([json.loads(each) for each in run(line, tier)[1].splitlines()] for tier in (0, 5))
    assert [each["seed"] for each in easy] == [each["seed"] for each in hard] == [1, 2] and easy != hard
