import numpy as np
import pytest

import game


def test_every_listed_command_is_accepted_and_no_other_move():
    run = game.start(3, "tinker", edition=1)
    for _ in range(40):
        commands = run.commands()
        for command in commands[:: 1 + len(commands) // 40]:
            run.fork().do(command)
        for dx in (-1, 0, 1):
            if (move := game.Command("move", (dx, 1))) not in commands:
                with pytest.raises(game.InputError):
                    run.do(move)
        run.do(run.auto("fight") or run.auto("explore") or commands[0])
    assert run.turn >= 40 and len(commands) > 9


def test_a_fork_goes_its_own_way():
    run = game.start("crow", edition=1)
    twin = run.fork()
    twin.do(game.Command("wait"))
    assert (run.turn, twin.turn, run.hero.oil - twin.hero.oil) == (0, 1, 1)


def test_it_shows_only_what_the_player_knows_and_routes_come_true():
    run = game.start(3, edition=1)
    assert (run.tiles == 255).mean() > 0.3 and run.terrain[run.tiles[run.hero.at[::-1]]] != "wall"
    while not any(len(monster.route) > 2 and monster.mood == "hunting" for monster in run.monsters):
        run.do(run.auto("explore") or run.auto("fight") or game.Command("wait"))
    hunter = next(monster for monster in run.monsters if len(monster.route) > 2 and monster.mood == "hunting")
    walked = []
    for _ in range(3):
        run.do(game.Command("wait"))
        walked += [
            monster.at for monster in run.monsters if monster.id == hunter.id and monster.at != hunter.at
        ]
    assert walked and walked[0] == hunter.route[0]


@pytest.mark.parametrize(
    "command",
    [
        "wait",
        game.Command("dance"),
        game.Command("move", (2, 0)),
        game.Command("move", "up"),
        game.Command("use"),
    ],
)
def test_a_bad_command_is_one_clear_error_and_costs_nothing(command):
    run = game.start(1)
    with pytest.raises(game.InputError):
        run.do(command)
    assert run.turn == 0


def test_a_position_may_be_a_list_or_numpys():
    run = game.start(1)
    move = next(command for command in run.commands() if command.verb == "move")
    run.do(game.Command("move", list(np.array(move.at))))
    assert run.turn == 1


def test_bad_arguments_name_their_cause():
    for arguments, says in (
        ({"hero": "wardn", "edition": 1}, "did you mean"),
        ({"edition": 9}, "no edition 9"),
        ({"edition": "1"}, "edition must be a whole number"),
        ({"tier": 1.5}, "tier must be a whole number"),
        ({"hero": 3}, "hero must be a name"),
        ({"mods": [3]}, "mods must be a list of folders"),
    ):
        with pytest.raises(game.InputError, match=says):
            game.start(1, **arguments)
    with pytest.raises(game.InputError, match="did you mean 'fight'"):
        game.start(1).auto("fihgt")
