"""The bundled kits, and kits as people write them."""

import hashlib
import json

import numpy as np
import pytest
import tcod.path

from game.core.errors import InputError
from game.core.terrain import GATE, GRASS, ROAD, WALL, WATER
from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, EASY, ROOM
from game.mapgen.cave.generator import cave_generator
from game.mapgen.cave.kits.kit import kit_names, load_kit

KITS = ["embers", "galleries", "grotto", "hollow"]
GOLDEN = {
    ("embers", "story"): "9b86b6eef2020dcf",
    ("embers", "challenge"): "4ef6fab43aa7302e",
    ("galleries", "story"): "d06e8b8532f25765",
    ("galleries", "challenge"): "90ea80ba45e997d5",
    ("grotto", "story"): "afc10af048975b14",
    ("grotto", "challenge"): "98acb7422959b30a",
    ("hollow", "story"): "c11ae07b656d6690",
    ("hollow", "challenge"): "650ccf072170009e",
}


def steps_from(start, passable):
    steps = tcod.path.maxarray(passable.shape)
    steps[start[::-1]] = 0
    return tcod.path.dijkstra2d(steps, passable.astype(np.int8), 1, 0, out=steps)


def digest(kit, mode):
    layouts = [cave_generator(kit, mode=mode).build(seed) for seed in (0, 1, 2, 90210, 2**32 - 1)]
    facts = [(e.tiles.tolist(), e.start, e.goal, e.own_fields(), [t.at for t in e.things()]) for e in layouts]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("kit", "mode"), GOLDEN)
def test_golden_seeds(kit, mode):
    assert digest(kit, mode) == GOLDEN[kit, mode]


def test_each_kit_has_eight_rooms_and_every_kind_of_piece():
    assert kit_names() == KITS
    for kit in KITS:
        kinds = [(piece.kind, piece.alcove) for piece in load_kit(kit).pieces]
        assert kinds.count((ROOM, False)) >= 8
        assert {(CAP, False), (CAP, True), (CORRIDOR, False)} <= set(kinds)


@pytest.mark.parametrize("kit", KITS)
def test_caves_are_whole_and_the_exit_is_a_walk_away(kit):
    generator = cave_generator(kit)
    for seed in range(150):
        layout = generator.build(seed)
        ground = layout.tiles != WALL
        steps = steps_from(layout.start, ground)
        assert steps[ground].max() < ground.size
        assert steps[layout.goal[::-1]] >= 20
        assert ground[1:-1, 1:-1].sum() == ground.sum()
        places = [layout.start, *(thing.at for thing in layout.things())]
        assert len(set(places)) == len(places)
        assert all(ground[y, x] for x, y in places)
        for each in layout.treasures:
            assert layout.piece_at[each.at[::-1]] == each.piece
            assert each.score == layout.cave.pieces[each.piece].score


@pytest.mark.parametrize("kit", KITS)
def test_gates_shut_their_seams(kit):
    layout = cave_generator(kit, settings={"max_gates": "999", "max_creatures": "0"}).build(1)
    assert {at for gate in layout.gates for at in gate.tiles} == {
        (x, y) for y, x in np.argwhere(layout.tiles == GATE).tolist()
    }
    passable = (layout.tiles != WALL) & (layout.tiles != GATE)
    for gate in layout.cave.gates:
        mouth = layout.cave.mouths[gate.mouth]
        pair = mouth.piece, layout.cave.across(mouth).piece
        if layout.cave.neighbours(pair[0]).count(pair[1]) == 1:
            here, there = (passable & (layout.piece_at == piece.index) for piece in pair)
            y, x = np.argwhere(here)[0]
            assert steps_from((x, y), here | there)[there].min() > passable.size


def test_a_drawing_gives_ground_connectors_spots_and_links(small_kit):
    pieces = {piece.name: piece for piece in load_kit(str(small_kit)).pieces}
    den = pieces["den"]
    assert [(each.side, each.offset) for each in den.connectors] == [(0, 0), (1, 1), (2, 0)]
    assert [round(link.distance * 3 / 170) for link in den.connectors[0].links] == [9, 6]
    assert (den.picture[3, 3], den.picture[4, 3], pieces["bend"].picture[1, 1]) == (WATER, GRASS, ROAD)
    (pack,) = (spot for spot in den.spots if spot.group == EASY)
    assert (pack.x, pack.z, pack.radius) == pytest.approx((-170 / 6, 170 / 6, 85))


def test_settings_replace_the_kits_numbers():
    settings = {"rooms": "9", "max_treasures": "0", "max_gates": "3", "cap_chance": "1"}
    metrics = cave_generator(settings=settings).build(5).own_metrics()
    assert (metrics["rooms"], metrics["treasures"], metrics["gates"]) == (9, 0, 3)


def edited(small_kit, tmp_path, old, new):
    text = small_kit.read_text()
    assert old in text
    path = tmp_path / "mine.toml"
    path.write_text(text.replace(old, new), encoding="utf-8", newline="")
    return str(path)


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n#", "\n\t #"), ("#\n", "#  \n"), ("# T", "\ufeff# T")]
)
def test_an_untidy_kit_reads_like_a_clean_one(small_kit, tmp_path, old, new):
    untidy = cave_generator(edited(small_kit, tmp_path, old, new)).build(3)
    assert untidy.own_fields() == cave_generator(str(small_kit)).build(3).own_fields()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#.S..#", "#.S+.#", "room 'den': the connector at row 3, column 4 is not on an edge"),
        ("#+####\n#...t", "++####\n#...t", "row 1, column 1 is on a corner"),
        ("#+####\n#...t", "##+###\n#...t", "north connector at row 1, column 3 is off centre"),
        ("#.S..#", "#.S...", "'.' at row 3, column 6 is on the edge"),
        ("#.S..#", "#.S.#", "row 3 is 5 tiles wide"),
        ("#.S..#", "#.S?.#", "'?' at row 3, column 4 means nothing"),
        ("#...t#\n#.S..#", "#..#t#\n#.S.##", "row 2, column 5 is cut off"),
        ("#.S..#\n", "#.S..#\n#....#\n", "6x7 tiles"),
        ("#.S..#", "#....#", "no start room"),
        ("[alcove]\nnook = '''\n###\n#.#\n#+#\n'''", "", "no cap"),
        ("nook = '''\n###", "nook = '''\n#+#", "alcove 'nook': it has 2 connectors"),
        ("nook =", "den =", "another piece has that name"),
        ("tiles_per_cell = 3", "tiles_per_cell = 4", "must be odd"),
        ("cap_chance = 0.5", "cap_chance = 50", "cap_chance"),
        ("cap_chance", "cap_chanse", "cap_chanse"),
        ("[2, 3]", "[3, 2]", "backwards"),
        ("version = 1", "version = 2", "version"),
        ("[room]", "[room", "line 17"),
    ],
)
def test_a_broken_kit_is_named_with_its_fault(small_kit, tmp_path, old, new, message):
    with pytest.raises(InputError) as caught:
        cave_generator(edited(small_kit, tmp_path, old, new))
    assert "mine.toml" in str(caught.value)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("first", "after", "rooms", "reason"),
    [
        ("straight =", "[alcove]", "12", "no cap or other piece fits a connector of den"),
        ("bend =", "fork =", "2", "it grows past the limit"),
    ],
)
def test_a_cave_that_cannot_be_closed_is_reported(small_kit, tmp_path, first, after, rooms, reason):
    text = small_kit.read_text()
    kit = edited(small_kit, tmp_path, text[text.index(first) : text.index(after)], "")
    generator = cave_generator(kit, settings={"rooms": rooms})
    with pytest.raises(InputError, match=rf"mine.toml: seed \d+ cannot be finished: {reason}"):
        for seed in range(200):
            generator.build(seed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kit": "groto"}, "did you mean 'grotto'"),
        ({"kit": "missing.toml"}, "cannot read missing.toml"),
        ({"size": (80, 45)}, "--set rooms"),
        ({"mode": "easy"}, "story, challenge"),
        ({"settings": {"room": "3"}}, "did you mean 'rooms'"),
        ({"settings": {"rooms": "501"}}, "1 to 500"),
        ({"floor": "SH6"}, "needs --data"),
        ({"data": "."}, "needs --floor"),
        ({"kit": "grotto", "data": ".", "floor": "SH6"}, "not both"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        cave_generator(**arguments)
