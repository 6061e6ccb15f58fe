import gymnasium
import numpy as np
import pytest
import reference
from reference import world_of

import mazetui
from mazetui.engine import chances
from mazetui.engine.memory import DIRECTION, NO_MEMORY
from mazetui.engine.policy import FrozenPolicy


def steps_to(rows, actions, live_exit, limit):
    place, bits = reference.places(rows, "S")[0], {}
    for step in range(1, limit + 1):
        action = actions[(place[0] * len(rows[0]) + place[1]) * 16 + bits.get(place, 0)]
        bits[place] = bits.get(place, 0) | 1 << int(action)
        place = reference.move(rows, place, action)
        if place == live_exit:
            return step
    return limit


@pytest.mark.parametrize("seed", range(30))
def test_a_maze_score_equals_one_plain_walk_for_each_exit(seed):
    rows = reference.random_maze(seed, size=4)
    world = world_of(" ".join(rows), step_limit=60)
    policy = FrozenPolicy(DIRECTION, np.random.default_rng(seed).random((16 * 16, 4)))
    expected = [steps_to(rows, policy.actions, place, 60) for place in reference.places(rows, "E")]
    assert mazetui.evaluate(policy, world).steps_per_exit == expected


@pytest.mark.parametrize(("name", "success"), [("lake-4x4", 0.740165), ("lake-8x8", 0.862955)])
def test_value_iterations_policy_has_its_known_success(name, success):
    world = mazetui.load_world(name, slippery=True)
    score = mazetui.evaluate(FrozenPolicy(NO_MEMORY, chances.discounted_values(world, 0.99)), world)
    assert score.exact and round(score.success, 6) == success


def test_memory_on_slippery_ice_is_sampled_and_says_so():
    world = mazetui.load_world("lake-4x4", slippery=True)
    values = np.repeat(chances.discounted_values(world, 0.99), 16, axis=0)
    score = mazetui.evaluate(FrozenPolicy(DIRECTION, values), world)
    assert not score.exact and abs(score.success - 0.740165) < 4 * score.stderr < 0.04


def test_a_shipped_policy_does_as_well_in_gymnasium():
    saved, env, wins = mazetui.load("lake-4x4-slippery-q"), gymnasium.make("FrozenLake-v1"), 0
    for seed in range(500):
        (cell, _), over = env.reset(seed=seed), False
        while not over:
            cell, reward, ended, timed_out, _ = env.step(int(saved.player.actions[cell]))
            wins, over = wins + reward, ended or timed_out
    assert wins / 500 == pytest.approx(saved.score.success, abs=0.06)
