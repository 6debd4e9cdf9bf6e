import json
import shlex
from itertools import islice
from pathlib import Path

import pytest

from game.core.errors import InputError
from game.core.seeds import hashed_seed
from game.lab.search import Hunt
from game.lab.seeds import ranges
from game.lab.seeds.order import steps_between
from game.lab.seeds.ranges import open_range, parse_range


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
        '{"seed": 5.0}\n{"seed": "17"}\n{"seed": 3}\n',
        "Seeds:\n5\n17\n3\n",
        "5  route=60\n17  route=2\n3 # short\n",
        "5 roomy\n17, tight\n3 (the best one)\n",
        "5  route - loops=-1.5  1..3:walk(start,goal)=none\n17\n3 depth=2\n",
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
        ("after:5", "a seed and a count"),
        ("after:5:0", "a seed and a count"),
        ("after:1234ABCD:9", "add --hex"),
        ("00FF..01FF", "add --hex"),
        ("1234E567", "add --hex"),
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
        ('seed,note\n5,"gates on floors\n2,3"\n', "line 2: a quote is opened"),
        ("seed_id\n5\n6\n", "line 1: 'seed_id' is a word among numbers"),
        ('"x"\n5\n6\n', "line 1: 'x' is a word among numbers.*below a line `seed`"),
        ('5\n"NA"\n', "line 2"),
        ('{"seed": "n/a"}', "not a whole number"),
        ('{"seed": 5}\n{"seed": "failed"}', "line 2: 'failed' is a word among numbers"),
        ('{"seed": 5.5}', "not a whole number"),
        ("[5, 17, 3]", "a list in brackets"),
        ("5\n6\ndone\n", "line 3: 'done' is a word among numbers"),
        ("seed\n5\nTODO\n6\n", "line 3"),
        ("2024-01-02\n5\n", "line 1"),
        ("null\n", "not one seed"),
        ("5\nNaN\n", "line 2"),
        ('{"seed": null}', "the seed is 'null'"),
        ('{"seed": true}', "the seed is 'true'"),
        ('{"seed": [5]}', "not a whole number"),
        ('{"seed": "1234ABCD"}', "--hex"),
        ("1,90210,cave\n2,555,cave\n", "a rank and a seed"),
        ("1\t90210\n", "a rank and a seed"),
        ("1  seed=90210\n", "a rank and a seed"),
        ("1 - 0x1234ABCD\n", "a rank and a seed"),
        ("1. 90210\n", "not one seed"),
        ("5\n6\n2 seeds\n7\n", "line 3: .* a count"),
        ("5\n6\n2 good ones\n", "line 3: .* a count"),
        ("route,seed\n60,5\nTotal,1\n", "line 3: .* sum up"),
        ("seed,seed\n1,2\n", "two columns"),
        ("1234ABCD\n00FF00FF\n12345678\n", "line 1: .* add --hex"),
        ("12345678\n00FF00FF  route=3\n", "line 2: .* add --hex"),
        ("seed,route\n00FF00FF,3\n", "add --hex"),
        ("5\n#1234ABCD\n", "a remark or hex"),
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


@pytest.mark.parametrize("text", ['seed\n"lantern"\n5\n', '7\n"lantern"\n5\n'])
def test_a_quoted_word_that_cannot_be_a_title_is_a_seed(tmp_path, text):
    (tmp_path / "seeds").write_text(text)
    assert list(parse_range(f"@{tmp_path / 'seeds'}"))[-2:] == [hashed_seed("lantern"), 5]


def test_a_number_with_words_after_it_gets_a_note(tmp_path):
    (tmp_path / "seeds").write_text("100 best caves\n5 roomy\n6  route=60\n")
    notes = []
    assert list(parse_range(f"@{tmp_path / 'seeds'}", tell=notes.append)) == [100, 5, 6]
    assert len(notes) == 1 and "line 1: in '100 best caves'" in notes[0]


def test_the_closing_line_of_a_search_is_skipped_with_a_note(run):
    _, out, err = run("search maze route --seeds 5,6")
    Path("found").write_text(out + err)
    _, again, notes = run("search maze route --seeds @found")
    assert again == out and "found, line 3: skipped the closing line" in notes


def test_hex(run):
    Path("seeds").write_text('1234ABCD\n00FF00FF\n12345678\n{"seed": 16}\n')
    out = run("search maze route --seeds @seeds --hex")[1]
    assert [line.split()[0] for line in out.splitlines()] == [
        "0x1234ABCD",
        "0x00FF00FF",
        "0x12345678",
        "0x00000010",
    ]
    assert list(parse_range("e..10,0x20", hex=True)) == [14, 15, 16, 32]
    record = json.loads(run("gen maze --seed 10 --hex --format json")[1])
    assert (record["seed"], record["hex"]) == (16, "0x00000010")
    assert "(seed 0x0000001" in run("stats maze --seeds 10..1F --hex --metric route --jobs 1")[1]
    assert run("watch --seed 1F --hex --trace 1")[1] == run("watch --seed 31 --trace 1")[1]


@pytest.mark.parametrize(("word", "warned"), [("1234ABCD", True), ("deadbeef", True), ("facade", False)])
def test_a_word_like_hex_is_hashed_with_a_warning(run, word, warned):
    for line in (f"gen maze --seed {word}", f"gen maze --seeds {word}"):
        err = run(line)[2]
        assert f"seed {hashed_seed(word)}" in err and ("--hex" in err) == warned


def test_the_games_own_order():
    seeds = parse_range("after:0x12345678:1000")
    assert list(seeds)[:2] == [0x0B719151, 0x6F47BDB6] and len(seeds) == 1000
    assert list(parse_range(seeds.after(377).listed())) == list(seeds)[377:]
    assert [steps_between(0x12345678, seed) for seed in seeds] == list(range(1, 1001))
    assert steps_between(0, 0x12345678) == 879_071_016


def test_matches_say_their_steps_and_keep_them_when_taken_up_again(run, ctrl_c):
    line = "search maze route --seeds after:12345678:60 --hex --jobs 1"
    whole = run(line)[1]
    assert whole.startswith("0x0B719151  steps=1  route=")
    with ctrl_c(Hunt):
        _, first, err = run(line)
    assert first + run("", *shlex.split(err.partition("to go on: hollowstep")[2]))[1] == whole


def test_a_long_list_is_read_as_it_is_used(run, monkeypatch):
    monkeypatch.setattr(ranges, "READ_AHEAD", 20)
    Path("long").write_text("".join(f"{seed * 7}\n" for seed in range(50)) + "oops\n")
    assert list(islice(open_range("@long").after(2), 3)) == [14, 21, 28]
    status, out, err = run("search maze route --seeds @long --jobs 2")
    assert (status, len(out.splitlines())) == (2, 50) and "line 51: 'oops'" in err and "--skip 50" in err


@pytest.mark.parametrize(("encoding", "flag"), [("utf-8", None), ("utf-16", None), ("cp437", "cp437")])
def test_a_list_of_many_blocks(tmp_path, encoding, flag):
    seeds = range(1_000_000_000, 1_000_045_000, 3)
    (tmp_path / "seeds").write_bytes("".join(f"{seed} # é\r\n" for seed in seeds).encode(encoding))
    assert list(parse_range(f"@{tmp_path / 'seeds'}", encoding=flag)) == list(seeds)
