"""A glyph means one thing, with or without Unicode."""

from game.content.editions import load_catalog


def test_no_monster_shares_a_letter_with_a_terrain():
    catalog = load_catalog(2)
    letters = {ground.ascii for ground in catalog.terrain if ground.ascii.isalnum()}
    assert letters and not [name for name, breed in catalog.breeds.items() if breed.glyph in letters]
