from itertools import islice

import pytest

from game.core.errors import InputError
from game.core.seeds import hashed_seed
from game.lab.ranges import parse_range


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("3..5", [3, 4, 5]),
        ("7", [7]),
        ("9, 2,9,", [9, 2, 9]),
        ("0x10..0x11,1 .. 2", [16, 17, 1, 2]),
        ("lantern,100,200", [hashed_seed("lantern"), 100, 200]),
    ],
)
def test_ranges_keep_their_order(text, seeds):
    assert list(parse_range(text)) == seeds and len(parse_range(text)) == len(seeds)


def test_every_seed_there_is_takes_no_space():
    seeds = parse_range("0..4294967295")
    assert len(seeds) == 2**32 and list(islice(seeds, 2)) == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "5\n17\n3\n",
        "\ufeff# keepers\r\n 5 \r\n\r\n0x11\r\n3",
        'seed,route\n5,60\n"17",2\n3,9\n,\n',
        "Good caves\n\nsep=;\nroute ; Seed\n60;5.0\n2; 17\nroute;seed\n9;3\n",
        "```csv\ngenerator\tseed\n\t5\nmaze\t17\nmaze\t3\n```\n",
        "| route | seed |\n| --- | --- |\n| 60 | 5 |\n| 2 | 17 |\n| 9 | 3 |\n",
        "Seeds:\n5\n17\n3\n",
        "5  route=60\n17  route=2\n3 # short\n",
        '{"seed": 5, "metrics": {}}\n{"seed": 17}\n{"seed": 3}\n',
    ],
)
def test_files_of_seeds(tmp_path, text):
    (tmp_path / "seeds").write_bytes(text.encode())
    assert list(parse_range(f"@{tmp_path / 'seeds'}")) == [5, 17, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("5..3", "write 3..5"),
        ("1-10", "write 1..10"),
        ("1..", "two numbers"),
        ("a..b", "two numbers"),
        ("1...5", "two numbers"),
        ("0..1,000", "digits alone"),
        ("0..4294967296", "out of range"),
        ("@", "name of a file"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_range(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "no seeds"),
        ("1\n-4\n", "line 2"),
        ("1,000\n", "line 1"),
        ("5, 17, 3\n", "one seed or several"),
        ("1\n{\n", "line 2"),
        ("Keepers\n5\n", "a title or a seed"),
        ("My best caves\n5\n", "line 1: .* not one seed"),
        ("seed,route\n#N/A,60\n5,1\n", "line 2"),
        ("maze,5,60\n", "not one seed"),
        ("route,seed\n60,5\n62,total\n", "line 3: 'total'"),
        ("route,seed\n60,1,000\n", "3 cells"),
    ],
)
def test_bad_files(tmp_path, text, message):
    (tmp_path / "seeds").write_text(text)
    with pytest.raises(InputError, match=message):
        parse_range(f"@{tmp_path / 'seeds'}")


def test_words_in_a_file_are_seeds(tmp_path):
    (tmp_path / "seeds").write_text('lantern\n"two words"\n1..2\n')
    words = [hashed_seed("lantern"), hashed_seed("two words")]
    assert list(parse_range(f"@{tmp_path / 'seeds'}")) == [*words, 1, 2]
