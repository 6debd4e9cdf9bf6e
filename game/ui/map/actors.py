"""Items, monsters, the hero, and what each monster is about to do."""

from collections.abc import Iterable
from typing import Final

from game.core.geometry import DIRECTIONS, Pos, heading
from game.engine.state.catalog import Item
from game.engine.state.events import Decision
from game.engine.state.vocabulary import ASLEEP, BATTER, STEP
from game.engine.state.world import Actor, World
from game.engine.turn.knowledge import is_known
from game.ui.map.picture import Picture
from game.ui.style import Style, blend

_ARROWS: Final = dict(zip(DIRECTIONS, "↑→↓←↗↘↙↖", strict=True))
_PLAIN_ARROWS: Final = dict(zip(DIRECTIONS, "^>v</\\/\\", strict=True))


def arrow(start: Pos, end: Pos, style: Style) -> str:
    return (_PLAIN_ARROWS if style.ascii else _ARROWS).get(heading(start, end), ".")


def item_glyph(item: Item, style: Style) -> str:
    return item.ascii if style.ascii and not item.glyph.isascii() else item.glyph


def draw_items(picture: Picture, world: World, items: dict[Pos, str], style: Style) -> None:
    for at, name in items.items():
        item = world.catalog.items[name]
        picture.put(at, item_glyph(item, style), style[item.color])
    for at, token in world.floor.tokens.items():
        item = world.catalog.items[token.item]
        glyphs = item.effect.token_glyphs() if item.effect else ""
        glyph = style.glyph(*glyphs) if glyphs else item_glyph(item, style)
        ground = world.floor.land.kind(at)
        if ground.dangerous or ground.solid or ground.machine or at == world.floor.stairs:  # Never hidden.
            glyph = style.glyph(ground.glyph, ground.ascii) + glyph
        elif item.effect and item.effect.toll() and item.use == "tool":
            glyph += glyph
        picture.put(at, glyph, style[item.color])


def draw_beneath(picture: Picture, world: World, style: Style) -> None:
    """Show that someone stands on a token, which would otherwise be lost from view."""
    for at in world.floor.tokens:
        if at in world and (at == world.hero.at or is_known(world, world.floor.monsters[at])):
            highlight(picture, at, "select", style)


def draw_out_of_frame(picture: Picture, world: World, monsters: Iterable[Actor], style: Style) -> None:
    """Point from the edge of the view to the floor's prize and to each monster, if they are beyond it."""
    prizes = [
        (at, world.catalog.items[name])
        for at, name in world.floor.noted.items()
        if name in world.plan.hoard[:1]
    ]
    things = [(at, item_glyph(item, style), item.color) for at, item in prizes]
    for at, glyph, color in [*things, *[(m.at, m.breed.glyph, m.breed.color) for m in monsters]]:
        x = min(max(at[0], picture.left), picture.left + picture.width - 1)
        y = min(max(at[1], picture.top), picture.top + picture.height - 1)
        if (x, y) != at:
            picture.put((x, y), glyph + arrow((x, y), at, style), style[color], style["select"])


def body(world: World, monster: Actor, style: Style) -> str:
    """Return its glyph, and beside that its goods, its emblem, or the stairs that it hides."""
    items, errand = world.catalog.items, world.catalog.errands.get(monster.errand)
    # Rubbish matters only where being laden opens a door.
    goods = [items[n] for n in monster.carrying if errand and (errand.keyed or items[n].use != "load")]
    sign = "z" if monster.mood is ASLEEP else item_glyph(goods[0], style) if goods else monster.breed.emblem
    glyph: str = monster.breed.glyph
    return glyph + (sign or ">" * (monster.at == world.floor.stairs))


def draw_monsters(picture: Picture, world: World, monsters: Iterable[Actor], style: Style) -> None:
    """One that fights stands on red."""
    for monster in monsters:
        breed, asleep = monster.breed, monster.mood is ASLEEP
        guard = monster.errand and breed.damage and monster.is_enemy_of(world.hero) and style.colors != "none"
        back = style["asleep"] if asleep else blend(style["back"], style["danger"], 0.75) if guard else None
        picture.put(monster.at, body(world, monster, style), style[breed.color], back)


def draw_hero(picture: Picture, world: World, style: Style) -> None:
    """A hazard underfoot is shown beside the hero, who would otherwise burn for no cause that can be seen."""
    hero, ground = world.hero, world.floor.land.kind(world.hero.at)
    sign = style.glyph(ground.glyph, ground.ascii) * ground.dangerous
    picture.put(hero.at, "@" + sign, style["bad" if hero.hp * 3 <= hero.max_hp else "white"])


def draw_plans(picture: Picture, world: World, plans: Iterable[Decision], style: Style) -> None:
    """Draw an arrow on each tile about to be stepped on, and mark each about to be struck."""
    for plan in plans:
        color = style[world.catalog.breeds[plan.kind].color]
        if plan.action in (STEP, BATTER):
            if plan.to not in world.floor.noted:
                picture.put(plan.to, arrow(plan.start, plan.to, style), color)
        elif plan.action.shape == "area":
            for at in plan.tiles:
                picture.put(at, "X", style["white"], style["danger"])
        elif plan.action.shape == "line":
            for at in plan.tiles[:-1]:
                picture.put(at, style.glyph("•", "-"), blend(color, style["bad"], 0.5))


def highlight(picture: Picture, at: Pos, color: str, style: Style) -> None:
    """Tint a tile, or reverse it where there is no colour."""
    if style.colors == "none":
        picture.invert(at)
    else:
        picture.tint(at, style[color])


def shade(picture: Picture, at: Pos, color: str, style: Style, bare: bool) -> None:
    """Tint an area. Without colour its `bare` tiles are hatched, as reverse video would hide the cursor."""
    if style.colors != "none":
        picture.tint(at, style[color])
    elif bare:
        picture.put(at, "//", style["text"])


def mark_attackers(picture: Picture, plans: Iterable[Decision], style: Style) -> None:
    for plan in plans:
        if plan.action.shape or plan.action.warns:
            highlight(picture, plan.start, "danger", style)
