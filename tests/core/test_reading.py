from dataclasses import dataclass
from datetime import date
from hashlib import sha256

import pytest

from game.core.errors import InputError, quoted, unknown
from game.core.files import decode, read_text
from game.core.seeds import daily_seed, parse_seed
from game.core.tables import checked, parse_toml


@pytest.mark.parametrize(
    ("text", "seed"),
    [("0", 0), (" 007 ", 7), ("0xFF", 255), ("１２", 12), ("4294967295", 2**32 - 1), ("0" * 50 + "5", 5)],
)
def test_seeds(text, seed):
    assert parse_seed(text) == seed


def test_a_word_is_hashed_and_a_day_is_its_date():
    assert parse_seed("lantern") == int(sha256(b"lantern").hexdigest()[:8], 16)
    assert daily_seed(date(2030, 1, 31)) == 20300131


@pytest.mark.parametrize(
    "text", ["", "-1", "4294967296", "0x100000000", "1.5", "1,000", "4.29E+09", "1e6", "9" * 5000]
)
def test_bad_seeds(text):
    with pytest.raises(InputError, match="seed"):
        parse_seed(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_byte_order_marks_and_line_ends(encoding):
    assert decode("\ufeffmaze 迷路\r\n#.#\r#.#\n".encode(encoding), "file") == "maze 迷路\n#.#\n#.#\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Bär", "cp1252"), ("迷宫", "gbk"), ("пещера", "cp1251"), ("迷路", "cp932"), ("──S G", "utf-16-le")],
)
def test_no_encoding_is_guessed(text, encoding):
    with pytest.raises(InputError, match="--encoding"):
        decode(text.encode(encoding), "file")
    assert decode(text.encode(encoding), "file", encoding) == decode(text.encode(), "file") == text


def test_a_named_encoding():
    assert decode("█░\r\n".encode("cp437"), "file", "cp437") == "█░\n"
    for name, cause in [("ascii", "not a text file in the encoding"), ("hex", "unknown"), ("?", "unknown")]:
        with pytest.raises(InputError, match=cause):
            decode(b"\xdb", "file", name)


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "large").write_bytes(b"#" * 2049)
    (tmp_path / "binary").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    for name, cause in [
        ("large", "limit of 2 KB"),
        ("binary", "not a text"),
        ("absent", "no such"),
        ("", "cannot"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name, 2048)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\na = “b”", "kit.toml, line 2: invalid value; words go in straight quotes"),
        ("```toml\na = 1", "line 1: invalid statement; a line is"),
        ("a = 1\na = 2\n", "line 2: .* already set"),
        ("\n\n[a", "line 3: expected"),
        ("a = " + "9" * 5000, "too many digits$"),
        ("a = " + "[" * 5000, "nested"),
        ("a." * 5000 + "a = 1", "nested"),
    ],
    ids=["curly quotes", "fence", "twice", "cut short", "long number", "deep array", "deep key"],
)
def test_bad_toml(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_toml(text, "kit.toml")


def test_toml_copied_from_a_web_page():
    assert parse_toml("a\u00a0=\u00a0'''\n\u00a0#.#'''", "kit.toml") == {"a": " #.#"}


def test_a_table_is_checked_against_its_shape():
    @dataclass
    class Kind:
        health: int

    assert checked({"health": 3}, Kind, "rat") == Kind(3)
    with pytest.raises(InputError, match=r"rat: expected `int`.*health"):
        checked({"health": "3"}, Kind, "rat")


def test_messages_are_short_and_safe():
    assert quoted("\x1b[2J") == r"'\x1b[2J'"
    assert len(quoted("a" * 1000)) == 62
    assert "did you mean 'maze'" in str(unknown("generator", "MAZES", ["rooms", "maze"]))
    assert "choose from rooms, maze" in str(unknown("generator", "x", ["rooms", "maze"]))
