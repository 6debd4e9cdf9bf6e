"""The lab knows a living floor's works and locks."""

import csv
import json

import pytest

import game
from game.content.editions import load_catalog
from game.engine.state.works import dealt
from game.engine.turn.placing import lay
from game.lab.check.promises import broken_promises
from game.lab.generators import subject_of
from game.lab.recipe import Recipe
from game.ui.browse.shelf import Shelf
from game.ui.browse.sidebar import facts

CATALOG = load_catalog()


def deal(seed):
    return dealt(CATALOG, seed, 2, CATALOG.ways(seed, 2)[0])


def test_search_finds_the_seeds_that_are_dealt_a_works_or_a_lock():
    for wanted in (deal(0).works[-1], deal(0).locks[0]):
        seeds = [seed for seed in range(12) if wanted in (*deal(seed).works, *deal(seed).locks)]
        found = [match.seed for match in game.search("floor", wanted.id, range(12), depth=2)]
        assert found == seeds and len(seeds) < 12
    counts = f"works == {len(deal(0).works)} & lock == {len(deal(0).locks)}"
    assert len(list(game.search("floor", counts, [0], depth=2))) == 1
    assert not list(game.search("floor", "works | lock", [0], depth=2, edition=2))


def test_the_catalog_lists_them_in_every_format(run):
    works, locks = ([each.id for each in group] for group in deal(7))
    text, lines, table = (
        run(f"catalog --seed 7 --depths 2 --format {form}")[1] for form in ("text", "json", "csv")
    )
    record, row = json.loads(lines.splitlines()[0]), next(csv.DictReader(table.splitlines()))
    assert (record["works"], record["locks"]) == (works, locks)
    assert (row["works"], row["locks"]) == (", ".join(sorted(works)), ", ".join(sorted(locks)))
    assert f"works     {row['works']}\n    locks     {row['locks']}\n" in text
    assert "works" not in run("catalog --seed 7 --depths 2 --edition 2 --format json")[1]


def test_browse_names_them_beside_the_map():
    specimen = Shelf(Recipe("floor", depth=2), 7).specimen(7)
    said = " ".join(text for line in facts(specimen, specimen.picture, 24) for text, _ in line)
    assert all(each.id in said for group in deal(7) for each in group)


def wall_in(floor, at):
    ring = [(at[0] + dx, at[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    lay(floor, ring, "vault_wall")


def tiles_of(layout, terrain):
    return layout.floor.land.find(CATALOG.tiles[terrain])


def wall_in_the_sites(layout):
    for at in tiles_of(layout, next(site for works in layout.deal.works for site in works.sites)):
        wall_in(layout.floor, at)


@pytest.mark.parametrize(
    ("spoil", "detail"),
    [
        (lambda layout: wall_in(layout.floor, layout.goal), "no way round the sites and vaults"),
        (lambda layout: wall_in(layout.floor, next(iter(layout.floor.items))), "is cut off"),
        (lambda layout: wall_in(layout.floor, tiles_of(layout, layout.deal.locks[0].door)[0]), "no way to"),
        (lambda layout: lay(layout.floor, tiles_of(layout, layout.deal.locks[0].door), "floor"), "no room"),
        (wall_in_the_sites, "that can be reached"),
    ],
)
def test_check_sees_what_solid_terrain_has_shut_off(spoil, detail):
    subject = subject_of(Recipe("floor"))
    layout = subject.generator.build(1)
    assert list(broken_promises(subject, layout)) == []
    spoil(layout)
    assert any(detail in fault.detail for fault in broken_promises(subject, layout))


def test_check_refuses_a_lock_that_cannot_be_forced(run, tmp_path):
    (tmp_path / "terrain.toml").write_text(f"[{CATALOG.locks[CATALOG.ways(0, 1)[0].lock].door}]\nblows = 0\n")
    status, out, _ = run("check floor --seeds 0 --jobs 1 --mod", tmp_path)
    assert status == 1 and "cannot be forced" in out
