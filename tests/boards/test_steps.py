from game.boards.flee import flee_board
from game.boards.flood import UNREACHED, flood
from game.boards.ground import ground_of
from game.boards.step import next_step
from tests.oracles import costs_of, is_walk, open_tiles, place, random_costs


def hunt(scene):
    return flood(ground_of(costs_of(scene)), {place(scene, "@"): 0})


def walk(board, at, taken=()):
    trail = [at]
    while step := next_step(board, trail[-1], taken):
        trail.append(step)
    return trail


def test_a_hunter_goes_round_a_corner_and_not_across_it():
    scene = """
        m.#
        #..
        ##@
    """
    assert walk(hunt(scene), (0, 0)) == [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]


def test_a_trap_beside_the_goal_is_not_the_best_step():
    scene = """
        m9@
        ...
    """
    assert walk(hunt(scene), (0, 0)) == [(0, 0), (1, 1), (2, 0)]


def test_a_ring_of_traps_is_crossed_without_jitter():
    scene = """
        ..999
        m.9@9
        ..999
    """
    assert walk(hunt(scene), (0, 1)) == [(0, 1), (1, 1), (2, 1), (3, 1)]


def test_a_taken_tile_is_sidestepped_or_waited_for():
    assert next_step(hunt("... m.@ ..."), (0, 1), {(1, 1)}) == (1, 0)
    assert next_step(hunt("m.@"), (0, 0), {(1, 0)}) is None


def test_from_every_reached_tile_the_steps_lead_to_the_goal():
    for seed in range(30):
        costs = random_costs(seed)
        board = flood(ground_of(costs), {(0, 0): 0})
        for at in open_tiles(board.values != UNREACHED):
            trail = walk(board, at)
            assert trail[-1] == (0, 0) and is_walk(trail, costs, 8)
            assert sum(int(costs[y, x]) for x, y in trail[:-1]) == board.at(at)


def test_the_fleeing_slip_past_to_a_far_refuge_and_leave_a_near_corner():
    scene = """
        m..#####################
        ..@.....................
        ...#####################
    """
    assert walk(flee_board(hunt(scene)), (0, 0), {place(scene, "@")})[-1] != (0, 0)
    assert walk(flee_board(hunt(scene)), (0, 0))[-1] == (23, 1)


def test_what_the_hunt_does_not_reach_is_no_refuge():
    assert flee_board(hunt("@..#.")).values.tolist() == [[0, -1, -2, UNREACHED, UNREACHED]]
