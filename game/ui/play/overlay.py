"""Which board the player has laid over the map."""

import numpy as np

from game.boards.flood import Board
from game.bots.travel import explore_goals, threats, travel_board
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.engine.foresight.forecast import Forecast
from game.engine.foresight.race import race_line
from game.engine.state.costs import UNKNOWN
from game.ui.map.boards import draw_heat, draw_numbers, draw_race
from game.ui.map.picture import Picture
from game.ui.play.session import Session

HEAT_SPAN = 28

_BARE = np.isin(np.arange(UNKNOWN + 1), (tile.FLOOR, tile.ROAD, tile.ASH, tile.RUBBLE))


class Overlay:
    """The choice is a monster's id, one of the hero's own views, or None."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.choice: int | str | None = None

    def step(self, by: int) -> None:
        """Go to the next choice. Monsters that share a board count once."""
        readers = {
            id(board): reader for reader, (_, board) in reversed(self._minds(self.session.foresee()).items())
        }
        monsters: list[int | str | None] = list(reversed(readers.values()))
        choices = [None, *(monsters or ["hunt"]), "race", "explore"]
        place = choices.index(self.choice) if self.choice in choices else 1
        self.choice = choices[(place + by) % len(choices)]

    def draw(self, picture: Picture, seen: Forecast | None, reader: int | None = None) -> str:
        """Draw the chosen board, or that of the monster being looked at. Return its caption."""
        if reader is None and self.choice is None:
            return ""
        world, minds = self.session.world, self._minds(seen)
        choice = reader if reader in minds else self.choice
        if choice is None:
            return ""
        if choice == "race":
            return self.draw_race(picture, world.hero.at)
        if choice == "explore":
            caption, board = (
                "your explore board: steps to the unknown",
                travel_board(world, explore_goals(world)),
            )
        elif minds:
            caption, board = minds.get(choice) or next(iter(minds.values()))
        else:
            caption, board = (
                "hunt board: steps to you",
                world.floor.known.board("hands", ((world.hero.at, 0),)),
            )
        tiles = world.floor.known.tiles
        shown = (tiles != UNKNOWN) & (tiles != tile.WALL)
        if minds and choice != "explore" and self._leads_to_a_stranger(board):
            shown &= world.view & (tiles != tile.GRASS)
            caption += ", out of your sight"
        draw_heat(picture, board, shown, self.session.style, HEAT_SPAN)
        draw_numbers(picture, board, shown & self._numbered(board), self.session.style)
        return caption

    def _leads_to_a_stranger(self, board: Board) -> bool:
        """Is a goal of the board a monster that the hero does not know of? Its place must not show."""
        monsters = self.session.world.floor.monsters.values()
        return any(board.at(monster.at) == 0 and monster not in self.session.known for monster in monsters)

    def draw_race(self, picture: Picture, start: Pos) -> str:
        world = self.session.world
        ahead = race_line(world, threats(world, self.session.known), start)
        near = np.pad(ahead, 1)
        edge = near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:]
        walkable = world.floor.known.costs("hands") != 0
        draw_race(picture, ahead, walkable, self._bare() & edge, self.session.style)
        return "race line: you are first to all within the crosses"

    def _numbered(self, board: Board) -> Mask:
        """Where colour shows the slope, longer numbers are kept to the tiles in view: they run together."""
        known = self.session.world.floor.known
        plain: Mask = ~(known.mask("solid") | known.mask("dangerous")) & (known.tiles != tile.STAIRS)
        if self.session.style.colors in ("none", "16"):
            return plain
        fits: Mask = np.abs(board.values) < 10
        return plain & (fits | self.session.world.view | (known.width < 40))

    def _bare(self) -> Mask:
        return _BARE.take(self.session.world.floor.known.tiles)

    def _minds(self, seen: Forecast | None) -> dict[int | str | None, tuple[str, Board]]:
        minds: dict[int | str | None, tuple[str, Board]] = {}
        for monster in self.session.known if seen else ():
            for plan in seen.plans.get(monster.id, [])[:1] if seen else ():
                if plan.board:
                    caption = f"{monster.breed.name}'s {plan.board_name} board: {plan.mood.leads}"
                    minds[monster.id] = caption, plan.board
        return minds
