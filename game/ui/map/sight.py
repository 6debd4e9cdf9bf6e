"""The ground that monsters who suspect nothing are looking at."""

from game.engine.state.costs import UNKNOWN
from game.engine.state.vocabulary import ASLEEP
from game.engine.state.world import Actor, World
from game.engine.turn.noticing import minds_the_hero, watched
from game.ui.map.picture import Picture
from game.ui.style import Style


def draw_watched(picture: Picture, world: World, monsters: list[Actor], style: Style) -> None:
    """Where they sense the hero all round and through walls, there is nothing to show."""
    if world.rules.sees_behind:
        return
    known, packs = world.floor.known, world.floor.packs
    unaware = [
        m for m in monsters if packs[m.pack].target is None and m.mood is not ASLEEP and minds_the_hero(m)
    ]
    tiles = {
        at: bool(m.breed.damage)
        for m in sorted(unaware, key=lambda m: m.breed.damage)
        for at in watched(world, m)
    }
    for at, fighter in tiles.items():
        if known.tile(at) == UNKNOWN:
            continue
        if style.shades:
            picture.wash(at, style["danger" if fighter else "heat0"], 0.4 if fighter else 0.3)
        elif not known.kind(at).rule:
            picture.put(at, ",", style["bad" if fighter else "yellow"])
