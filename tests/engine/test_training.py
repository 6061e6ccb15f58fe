from collections import defaultdict

import numpy as np
import pytest
import reference

import mazetui
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.curve import MOST_POINTS
from mazetui.engine.training import Run, advance_together, unfinished_neighbours


def last_action(run):
    return int(run.learner.state()["trail"][-1] % 4)


def q_table(run):
    return run.learner.mind().current.values


def test_the_kernel_makes_the_papers_update_at_every_step():
    run = mazetui.start(mazetui.load_world("cross", step_limit=40), preset="paper")
    rows, q = run.world.grid.lines, defaultdict(lambda: [0.0] * 4)
    (start,), exits = reference.places(rows, "S"), reference.places(rows, "E")
    off_policy = steps = 0
    for episode in range(60):
        place, bits = start, defaultdict(int)
        for _ in range(40):
            run.advance(1)
            action, state = last_action(run), (place, bits[place])
            off_policy, steps = off_policy + (q[state][action] < max(q[state])), steps + 1
            bits[place] |= 1 << action
            place = reference.move(rows, place, action)
            ended = place == exits[episode % 4]
            future = 0 if ended else max(q[place, bits[place]])
            q[state][action] += 0.01 * (-1 + 0.9 * future - q[state][action])

            (r, c), memory = state
            assert q_table(run)[(r * 7 + c) * 16 + memory].tolist() == q[state]
            if ended:
                break
    assert run.progress.episodes == 60
    assert np.count_nonzero(q_table(run)) == np.count_nonzero(list(q.values()))
    assert 0.02 < off_policy / steps < 0.1


@pytest.mark.parametrize(
    ("maze", "options", "total"),
    [
        ("cross", {}, 32),
        ("cross", {"preset": "paper"}, 32),
        ("small-corridor", {"preset": "paper", "memory": "none"}, 501),
    ],
)
def test_known_results(maze, options, total):
    assert mazetui.train(maze, **options).score.total_steps == total


@pytest.mark.parametrize(
    ("maze", "rules", "agent"),
    [
        ("cross", {}, "q"),
        ("lake-4x4", {"slippery": True}, "q"),
        ("cross", {}, "q-lambda"),
        ("cross", {}, "wall-follower"),
        # Short episodes on a wide map: a lone lane retraces them to clear its memory, and a batch wipes it all.
        ("random:31x31:1:exits=2", {"step_limit": 20}, "q"),
    ],
)
def test_slices_and_batches_never_change_a_run(maze, rules, agent):
    world = mazetui.load_world(maze, **rules)
    plans = [make_plan(world, agent=agent, seed=seed, episodes=400) for seed in (1, 2, 3)]
    whole, sliced, batch = Run(world, plans[1]), Run(world, plans[1]), Run.batch(world, plans, 200)
    whole.advance(10**9)
    while not sliced.finished:
        sliced.advance(1)
    while going := unfinished_neighbours(batch):
        advance_together(going, 10**9)
    for other in (sliced, batch[1]):
        assert other.progress == whole.progress
        assert np.array_equal(q_table(other), q_table(whole))
        assert np.array_equal(other.curve.points, whole.curve.points)
    assert not np.array_equal(q_table(batch[0]), q_table(whole))


def test_each_step_counts_one_visit_to_the_cell_that_it_leaves():
    world = mazetui.load_world("cross")
    run = Run(world, make_plan(world, seed=4, episodes=400))
    cells = [run.step().cell for _ in range(700)]
    visits = run.to_save().visits.reshape(world.cells, -1).sum(1)
    assert run.progress.episodes > 1 and visits.tolist() == np.bincount(cells, minlength=world.cells).tolist()


@pytest.mark.parametrize(
    ("decay", "formula"),
    [("none", lambda x: 0), ("linear", lambda x: 1 - x), ("exponential", lambda x: 0.001**x)],
)
def test_the_decay_papers_schedules(decay, formula):
    curve = mazetui.train("lake-4x4", preset="paper", decay=decay).curve[1:]
    assert curve["epsilon"].tolist() == pytest.approx([formula((done - 1) / 1000) for done in curve["episodes"]])


def test_the_curve_is_bounded_and_ends_at_the_exact_score():
    result = mazetui.train("small-corridor", episodes=3_000_000)
    assert len(result.curve) <= MOST_POINTS
    assert (result.curve["episodes"][-1], result.curve["frozen"][-1]) == (3_000_000, result.score.total_steps)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"alpha": 2}, "--alpha must be a number above 0"),
        ({"gamma": "nan"}, "--gamma must be"),
        ({"episodes": 1.5}, "whole number"),
        ({"alpah": 1}, "Did you mean '--alpha'"),
        ({"memory": "perfect"}, "no memory called"),
        ({"agent": "qq"}, "Did you mean 'q'"),
        ({"decay": "none", "epsilon_end": 0.01}, "needs a decay"),
    ],
)
def test_bad_settings_are_named(options, cause):
    with pytest.raises(mazetui.MazetuiError, match=cause):
        mazetui.train("cross", **options)


def test_a_callback_may_answer_with_a_numpy_bool():
    assert not mazetui.train("cross", callback=lambda run: np.False_).progress.finished
