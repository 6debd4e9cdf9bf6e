"""A seed means the same map for ever. A change that alters these must raise its generator's VERSION."""

import json
from hashlib import sha256

import pytest

import game
from game.core.terrain import text_rows


@pytest.mark.golden
@pytest.mark.parametrize(
    ("generator", "parameters", "digest"),
    [
        ("rooms", {}, "0170d76fe913e70b"),
        (
            "rooms",
            {"size": (40, 40), "max_room_count": 2, "max_room_size": 4, "cross_road_ratio": 9},
            "1e7221b748b22f75",
        ),
        ("rooms", {"force_room_count": 0}, "745fdbed7b8e3348"),
        ("rooms", {"min_room_count": 50, "max_depth": 6}, "688e19736f0fa365"),
        ("maze", {}, "07469a158112d5b6"),
        ("maze", {"order": "columns"}, "fdc6153af2442863"),
        ("maze", {"order": "scan", "perfect": True}, "479a65851797a3c5"),
        ("maze", {"size": (41, 21), "braid": 0.5}, "ae87933d592a261f"),
    ],
)
def test_golden_seeds(generator, parameters, digest):
    maps = sha256()
    for seed in (0, 1, 90210, 2**32 - 1):
        made = game.generate(generator, seed, **parameters)
        maps.update(
            json.dumps(
                [made.version, text_rows(made.tiles), made.start, made.goal, made.own_fields()]
            ).encode()
        )
    assert maps.hexdigest()[:16] == digest


@pytest.mark.golden
@pytest.mark.parametrize(
    ("edition", "stairs", "digest"),
    [
        (2, 1, "659a2e86e4c1986c"),
        (2, 2, "0f6ed67efb10a82b"),
        (3, 1, "a4a4673323cd49b0"),
        (3, 2, "f9f8a6b0b5bd27cf"),
    ],
)
def test_golden_floors(edition, stairs, digest):
    floors = sha256()
    for seed in (0, 1, 2, 90210, 2**32 - 1):
        for depth in range(1, 13):
            made = game.generate("floor", seed, depth=depth, edition=edition, stairs=stairs)
            floors.update(
                json.dumps([text_rows(made.tiles), made.start, made.goal, made.own_fields()]).encode()
            )
    assert floors.hexdigest()[:16] == digest
