import itertools

import gymnasium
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


def student_table(slippery, gamma=0.99):
    """Value iteration on Gymnasium's own transitions."""
    moves, q = gymnasium.make("FrozenLake-v1", is_slippery=slippery).unwrapped.P, np.zeros((16, 4))
    for _, state, action in itertools.product(range(300), range(16), range(4)):
        q[state, action] = sum(p * (r + gamma * q[to].max() * (not end)) for p, to, r, end in moves[state][action])
    return q


@pytest.mark.parametrize(
    ("make", "rules", "words"),
    [
        (lambda: student_table(False), "--slippery", "looks trained without slip"),
        (lambda: student_table(True), "", "wins 74% of the time on slippery ice"),
        (lambda: student_table(True).argmax(1), "", "add --slippery"),
        (lambda: student_table(False, gamma=1), "", "loops at 0,0, where moves tie and argmax picks left"),
        (lambda: 0.1 * np.eye(4)[[1, 2] * 8], "--slippery", "33 of its 44 values are still 0"),
        (lambda: np.zeros((16, 4)), "--slippery", "never reached"),
    ],
)
def test_a_students_mistake_is_named(cli, make, rules, words):
    np.save("table.npy", make())
    assert words in cli(f"eval table.npy --maze lake-4x4 {rules} --json").json["diagnosis"]


def test_a_table_in_the_wrong_form_is_told_the_way(cli):
    np.savetxt("table.csv", np.ones((16, 4)), delimiter=",")
    assert cli("eval table.csv --maze lake-4x4").refuses("numpy.save")
    for shape, words in (((64, 4), "fits lake-8x8"), ((4, 16), "transpose")):
        np.save("table.npy", np.ones(shape))
        assert cli("eval table.npy --maze lake-4x4").refuses(words)
    assert cli("eval table.npy --maze FrozenLake8x8-v1").refuses("lake-8x8")
