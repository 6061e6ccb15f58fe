import numpy as np
import pytest
from reference import world_of

import mazetui
from mazetui.engine.game.opponents import ready_opponent
from mazetui.engine.game.play import Game
from mazetui.engine.game.race import Outcome, Race
from mazetui.engine.memory import NO_MEMORY
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.world import LEFT, RIGHT


def always(action, world):
    return FrozenPolicy(NO_MEMORY, np.eye(4)[[action] * world.cells])


def test_rounds_draw_every_exit_and_follow_the_seed():
    def exits(seed):
        game = Game(mazetui.load_world("cross"), seed)
        return [game.next_round() or game.you.episode.live_exit for _ in range(30)]

    assert exits(1) == exits(1) != exits(2)
    assert len(set(exits(1))) == 4


@pytest.mark.parametrize(
    ("rival", "moves", "outcome"),
    [
        (RIGHT, [RIGHT] * 2, Outcome.DRAWN),
        (RIGHT, [LEFT] + [RIGHT] * 2, Outcome.LOST),
        (LEFT, [RIGHT] * 2, Outcome.WON),
    ],
)
def test_fewer_steps_win(rival, moves, outcome):
    world = world_of("S.G")
    race = Race(world, always(rival, world), rounds=1)
    for action in moves:
        race.turn(action)
    race.finish_rival()
    assert race.outcomes == [outcome] and race.result == outcome


def test_the_same_moves_meet_the_same_slips():
    world = mazetui.load_world("lake-8x8", slippery=True)
    race = Race(world, always(RIGHT, world), seed=4)
    while not race.round_over:
        race.turn(RIGHT)
    assert race.you.episode.trail == race.rival.episode.trail
    assert max(race.you.episode.trail) > 7


@pytest.mark.parametrize("name", [*mazetui.BUILT_IN, "lake-4x4 slippery", "lake-8x8 slippery"])
def test_every_built_in_world_ships_a_good_opponent(name):
    world = mazetui.load_world(name.split()[0], slippery="slippery" in name)
    score = mazetui.evaluate(ready_opponent(world).player, world)
    assert score.value == pytest.approx(mazetui.solve(world).optimum, rel=0.2)
