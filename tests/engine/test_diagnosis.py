import numpy as np
import pytest
from reference import world_of

import mazetui
from mazetui.engine import chances
from mazetui.engine.diagnosis import diagnose
from mazetui.engine.memory import NO_MEMORY


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("cross --memory none", "cannot be solved without memory"),
        ("cross --step-limit 10", "The step limit, 10, is below the best tour, 14 steps"),
        ("cross --memory visited", "loops at"),
        ("lake-8x8 --preset paper --episodes 5 --decay none --epsilon 1", "goal was never reached in 5 episodes, so"),
        ("lake-8x8 --preset paper --episodes 5", "epsilon ran out first"),
        ("complex-looped --agent tremaux", "394 more steps"),
    ],
)
def test_train_and_eval_give_the_cause(cli, line, words):
    assert words in cli(f"train {line} --save s.npz --json").json["diagnosis"]
    assert words in cli("eval s.npz").out


def test_a_maze_that_one_path_can_tour_is_not_said_to_need_memory():
    result = mazetui.train(world_of("S.E.E"), memory="none", episodes=1, preset="paper")
    assert "without memory" not in (result.diagnosis() or "")


def test_the_costliest_move_on_ice_is_named():
    world = mazetui.load_world("lake-4x4", slippery=True)
    values = chances.discounted_values(world, 0.99).copy()
    values[4] = np.eye(4)[2]
    policy = mazetui.FrozenPolicy(NO_MEMORY, values)
    cause = diagnose(world, policy, mazetui.evaluate(policy, world))
    assert cause == "Most failures end in a hole. The costliest move is right at 1,0, where left is best."
