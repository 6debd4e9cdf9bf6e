"""What a finished run came to, for the end screen and the morgue file."""

from collections import Counter

from game.engine.state.world import World
from game.engine.turn.belongings import supply
from game.engine.turn.verbs import tools
from game.ui.play.session import Session
from game.ui.widgets import Line

MOST_COLUMNS = 12


def build(world: World) -> str:
    hero, catalog = world.hero, world.catalog
    relics = Counter(catalog.relics[relic].name for relic in hero.relics)
    slots = [catalog.items[slot.item].name + f" +{slot.level}" * bool(slot.level) for slot in hero.slots]
    return ", ".join(
        [*slots, catalog.items[hero.weapon].name, catalog.items[hero.armour].name, *_counted(relics)]
    )


def unused(world: World) -> str:
    """Return the items that could have been used, and the tool if it was ready."""
    items = world.catalog.items
    ready = [f"{held.item.name} ({held.note})" for held in tools(world) if held.uses]
    carried = {items[name].name: count for name, count in world.hero.inventory.items() if items[name].effect}
    return ", ".join([*ready, *_counted(carried)]) or "nothing"


def _counted(names: dict[str, int]) -> list[str]:
    return [name + f" x{count}" * (count > 1) for name, count in names.items()]


def chart(session: Session, bars: str) -> list[Line]:
    """Return health and oil as each depth was left. `bars` are the glyphs from empty to full."""
    columns, (name, _, full) = session.depths()[-MOST_COLUMNS:], supply(session.world)

    def gauge(value: int, most: int, color: str) -> Line:
        level = min(len(bars) - 1, -(-value * (len(bars) - 1) // most))
        return (bars[level], color), (f"{value:<3} ", "text")

    return [
        [("depth ", "dim"), *((f" {depth:<4}", "dim") for depth, *_ in columns)],
        [("life  ", "dim"), *(span for _, hp, most, _ in columns for span in gauge(hp, most, "good"))],
        [(f"{name:<6}", "dim"), *(span for *_, left in columns for span in gauge(left, full, "accent"))],
    ]
