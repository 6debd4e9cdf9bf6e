"""The modding page names every file, field, perk and mechanic, and the architecture page every harm hook."""

import re
import tomllib

import pytest
from msgspec import structs

from game.content.checks import COLORS
from game.content.sources import FILES, OUTLINE
from game.core.files import assets
from game.engine.state import catalog as kinds
from game.engine.state import works
from game.engine.state.mechanic import Trait
from game.engine.turn.weapons import land_blow
from scripts.reference import PAGE, refreshed
from tests.scene import Second

TEXT = PAGE.read_text(encoding="utf-8")
SHAPES = {
    "monsters": kinds.Breed,
    "gaits": kinds.Gait,
    "groups": kinds.Group,
    "items": kinds.Item,
    "boons": kinds.Relic,
    "heroes": kinds.HeroClass,
    "terrain": kinds.Terrain,
    "acts": kinds.Act,
    "floors": kinds.FloorPlan,
    "set_pieces": kinds.SetPiece,
    "nooks": kinds.Nook,
    "errands": works.Errand,
    "A stop": works.Stop,
    "works": works.Works,
    "A member": works.Member,
    "locks": works.Vault,
    "quirks": works.Quirk,
    "tuning": kinds.Tuning,
}
INHERITS = {"heroes": "monsters.toml", "locks": "works.toml"}


def first_column(heading):
    section = TEXT.split(f"\n### {heading}\n")[1].split("\n#")[0]
    return " ".join(re.findall(r"^\|([^|]*)", section, re.M))


def names(text):
    return set(re.findall(r"`(\w+)`", text))


def test_the_tables_of_mechanics_are_up_to_date():
    assert refreshed(TEXT) == TEXT, "run `python -m scripts.reference`"


@pytest.mark.parametrize("file", SHAPES)
def test_each_files_table_has_its_fields_with_the_required_ones_in_bold(file):
    column = first_column(f"{file}.toml" if file in FILES else file)
    fields = [field for field in structs.fields(SHAPES[file]) if field.name != "id"]
    inherited = names(first_column(INHERITS[file])) if file in INHERITS else set()
    assert names(column) | inherited == {field.name for field in fields}
    if file != "tuning":  # A mod only ever changes that.
        assert set(re.findall(r"\*\*`(\w+)`", column)) - {"desires"} == {f.name for f in fields if f.required}


def test_the_table_of_an_editions_outline_has_the_fields_that_editions_use():
    outlines = [tomllib.loads(path.read_text("utf-8")) for path in assets().glob(f"editions/*/{OUTLINE}")]
    assert names(first_column(OUTLINE)) == {key for outline in outlines for key in outline}


def test_every_file_and_colour_is_named():
    assert [file for file in FILES if f"{file}.toml" not in TEXT] == []
    assert set(COLORS) <= names(TEXT)


@pytest.mark.parametrize("fatal", [False, True])
def test_the_hooks_about_harm_are_called_in_the_order_given(fatal, monkeypatch):
    page = PAGE.with_name("architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \d \| (.*?) \| (.*?)(?:\. |\|$)", page, re.M)
    skipped = ("the victim lives", "a melee blow") if fatal else ("a monster dies",)
    given = [
        hook for when, hooks in rows if not when.startswith(skipped) for hook in re.findall(r"`(\w+)`", hooks)
    ]
    called = []

    def spy(hook):
        plain = getattr(Trait, hook)
        monkeypatch.setattr(Trait, hook, lambda *arguments: called.append(hook) or plain(*arguments))

    for _, hooks in rows:
        for hook in names(hooks):
            spy(hook)

    class _Fellow(Trait, frozen=True):
        def shelter(self, *arguments):  # It is called only on those that override it.
            return Trait.shelter(self, *arguments)

    scene = Second("##### #@rr# #####")
    rat, fellow = scene.all("rat")
    fellow.breed = structs.replace(fellow.breed, traits=(_Fellow(),))
    rat.hp, rat.max_hp, rat.delay = 1 if fatal else 500, 500, 5
    rat.breed = structs.replace(rat.breed, traits=(Trait(),))
    scene.hero.breed = structs.replace(scene.hero.breed, traits=(Trait(),))
    scene.hero.perks = {"might": 1}  # Which has its traits gathered again.
    land_blow(scene.world, rat)
    assert called == given
