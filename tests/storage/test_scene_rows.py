import pytest

from game.puzzles.bundled import bundled_puzzles, find_puzzle
from game.storage.scenes import bundled_scenes, find_scene, parse_scene

ROWS = ["#######", "#@...r#", "#.###.#", "#.....#", "#######"]


def scene(rows):
    return parse_scene("version = 2\nmap = '''\n" + "\n".join(rows) + "\n'''\n", "den.toml")


@pytest.mark.parametrize(
    ("row", "says"), [(" #.###.#", "is 8 wide, and most are 7"), ("#.##.#", "is 6 wide"), ("", "is blank")]
)
def test_a_mistyped_row_gets_a_note_with_its_line(caplog, row, says):
    scene([*ROWS[:2], row, *ROWS[3:]])
    (note,) = caplog.messages
    assert note.startswith(f"den.toml, line 5: this row of the map {says}")


def test_even_rows_and_the_bundled_maps_get_none(caplog):
    scene(ROWS)
    for name in bundled_scenes():
        find_scene(name)
    for name in bundled_puzzles():
        find_puzzle(name, ())
    assert not caplog.messages
