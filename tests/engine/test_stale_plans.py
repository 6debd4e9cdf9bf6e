"""A bot never gives a command that is refused, whatever it had planned."""

from game.bots.player import Bot
from game.engine.state.commands import Command
from game.engine.turn.advance import advance
from tests.scene import Second


def test_a_plan_that_leads_into_a_wall_is_dropped():
    world, bot = Second(f"{'#' * 20} #@................># {'#' * 20}").world, Bot()
    advance(world, bot.command(world))
    bot._slipping = [Command("move", (0, -1))] * 3
    for _ in range(3):
        advance(world, bot.command(world))
    assert world.hero.at == (4, 1)
