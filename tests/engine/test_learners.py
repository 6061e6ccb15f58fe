from collections import defaultdict

import numpy as np
import pytest
import reference
from reference import world_of

import mazetui
from mazetui.engine.agents.registry import AGENTS
from mazetui.engine.generate import Recipe, generate

TABULAR = ["q", "sarsa", "q-lambda", "dyna-q"]
MAZES = mazetui.BUILT_IN[:5]
PLAIN = {"skip_bumps": False, "keep": "last", "alpha": 0.5, "gamma": 0.9, "epsilon": 0.3, "decay": "none"}


def one_episode(run):
    run.advance(10**6, run.progress.episodes + 1)
    return [divmod(int(pair), 4) for pair in run.learner.state()["trail"]]


def assert_same_table(run, q):
    ours = run.learner.mind().current.values
    assert np.count_nonzero(ours) == np.count_nonzero(list(q.values()))
    assert all(ours[state].tolist() == pytest.approx(values) for state, values in q.items())


def test_sarsa_learns_from_the_action_that_followed():
    run, q = mazetui.start("t-shaped", agent="sarsa", **PLAIN), defaultdict(lambda: [0.0] * 4)
    for _ in range(20):
        steps = one_episode(run)
        assert run.progress.recent & 1
        for (state, action), following in zip(steps, [*steps[1:], None], strict=True):
            future = q[following[0]][following[1]] if following else 0
            q[state][action] += 0.5 * (-1 + 0.9 * future - q[state][action])
    assert_same_table(run, q)


def test_q_lambda_learns_watkins_lambda_return():
    run = mazetui.start(world_of("S.. .#. ..G", step_limit=10**5), agent="q-lambda", trace_decay=0.6, **PLAIN)
    q = defaultdict(lambda: [0.0] * 4)
    for _ in range(8):
        steps, future = one_episode(run), 0
        was_greedy = [q[state][action] == max(q[state]) for state, action in steps]
        for (state, action), greedy in zip(steps[::-1], was_greedy[::-1], strict=True):
            returned = -1 + 0.9 * future
            q[state][action] += 0.5 * (returned - q[state][action])
            future = 0.4 * max(q[state]) + 0.6 * returned if greedy else max(q[state])
    assert_same_table(run, q)


def test_dyna_q_plans_its_way_to_the_true_values_in_few_episodes():
    world = world_of("S....G")
    values = mazetui.train(world, agent="dyna-q", episodes=3, planning_steps=500, **PLAIN).player.values
    assert values[:5, 2].tolist() == pytest.approx([-(1 - 0.9**left) / 0.1 for left in (5, 4, 3, 2, 1)], abs=1e-3)


@pytest.mark.parametrize("agent", [*TABULAR, "mapper"])
@pytest.mark.parametrize("name", [*MAZES[:4], "lake-4x4", "lake-8x8"])
def test_defaults_are_optimal_on_small_worlds(agent, name):
    for seed in range(2):
        result = mazetui.train(name, agent=agent, seed=seed)
        steps = result.score.steps if result.world.is_lake else result.score.total_steps
        assert steps == mazetui.solve(name).optimal_steps and result.diagnosis() is None


@pytest.mark.parametrize(
    ("agent", "most", "episodes"), [("q", 240, 10**5), ("q-lambda", 192, 10**5), ("mapper", 188, 100)]
)
def test_complex_looped(agent, most, episodes):
    result = mazetui.train("complex-looped", agent=agent)
    assert result.score.exits_found == 4 and result.score.total_steps <= most
    assert result.progress.episodes <= episodes


@pytest.mark.parametrize("agent", ["q", "mapper"])
def test_slippery_ice(agent):
    assert mazetui.train("lake-4x4", slippery=True, agent=agent).score.success >= 0.735


def test_trials_count_and_restarts_are_marked():
    result = mazetui.train("cross", episodes=600, restarts=3, trial_every=10)
    assert result.progress.episodes == 600 and (600 - result.progress.lessons) % 4 == 0 < 600 - result.progress.lessons
    assert set(result.curve["attempt"]) == {0, 1, 2}
    assert (np.diff(result.curve["frozen"][result.curve["episodes"] > 20]) <= 0).all()


def test_a_bump_is_skipped_only_once_it_has_been_made():
    run, bumped = mazetui.start("cross", episodes=50, keep="last"), set()
    while not run.finished:
        run.advance(1)
        trail = run.learner.mind().walker.trail
        if trail[-1] == trail[-2]:
            move = (trail[-1], int(run.learner.state()["trail"][-1] % 4))
            assert move not in bumped
            bumped.add(move)
        assert {(state // 16, a) for state, a in np.argwhere(np.isinf(run.learner.mind().current.values))} == bumped


@pytest.mark.parametrize("seed", range(25))
def test_the_mapper_finds_every_exit_and_comes_close_to_brute_force(seed):
    rows = reference.random_maze(seed, size=7, exits=2 + seed % 4)
    score = mazetui.train(world_of(" ".join(rows)), agent="mapper").score
    assert score.exits_found == 2 + seed % 4
    assert score.total_steps <= 1.05 * reference.best_tour_total(rows)


def test_the_mapper_freezes_as_much_of_its_tour_as_the_memory_can_hold():
    # One bit cannot tell a second visit from a third.
    world = world_of("E.S.E")
    assert mazetui.train(world, agent="mapper", memory="visited").score.total_steps == 8
    crossroads = mazetui.train("cross", agent="mapper", memory="visited")
    assert crossroads.score.exits_found == 2


def test_a_wall_followers_save_runs_on_any_maze(cli):
    assert cli("train cross --agent wall-follower --preset paper --save w.npz --json").json["total_steps"] == 32
    other = cli("eval w.npz --maze small-corridor --json").json
    assert (other["maze"], other["total_steps"], other["policy_sha256"]) == ("small-corridor", 4, None)


def test_the_left_hand_rule_has_its_known_scores():
    assert [mazetui.evaluate("left-hand", name).total_steps for name in MAZES] == [4, 30, 16, 32, 2000]


@pytest.mark.parametrize("seed", range(10))
def test_tremaux_finds_every_exit_and_optimal_is_optimal(seed):
    world = mazetui.load_world(generate(Recipe(13, 13, seed, exits=3, loops=0.2)))
    assert mazetui.evaluate("tremaux", world).exits_found == 3
    assert mazetui.evaluate("optimal", world).total_steps == reference.best_tour_total(world.grid.lines)


def test_a_random_walk_is_sampled_around_its_expected_length():
    # Each step has one chance in four of being the one that wins.
    score = mazetui.evaluate("random", world_of("SG"))
    assert not score.exact and abs(score.total_steps - 4) < 4 * score.stderr


@pytest.mark.parametrize("agent", [name for name, agent in AGENTS.items() if not getattr(agent, "extra", "")])
def test_every_agent_saves_loads_and_resumes(agent):
    run = mazetui.start("t-shaped", agent=agent)
    run.advance(25)
    mazetui.save(run.to_save(), "part.npz")
    resumed = mazetui.resume("part.npz", save="whole.npz")
    assert mazetui.load("whole.npz").score == resumed.score == mazetui.train("t-shaped", agent=agent).score


def test_q_crosses_a_large_room_by_a_shortest_path():
    tiles = np.where(np.random.default_rng(7).random((90, 90)) < 0.1, "#", ".")
    tiles[:2, :2] = tiles[-2:, -2:] = "."
    tiles[0, 0], tiles[-1, -1] = "S", "G"
    assert mazetui.train(world_of(" ".join(map("".join, tiles)))).score.total_steps == 2 * 89
