import threading

import numpy as np
import pytest
from reference import world_of

import mazetui
from mazetui.engine import changes
from mazetui.engine.live import history
from mazetui.engine.live.pace import MAX, Pace
from mazetui.engine.live.trainer import Trainer
from mazetui.engine.steps import Choice
from mazetui.engine.world import RIGHT


def finish(trainer):
    done = threading.Event()
    trainer.start(lambda: (trainer.error or trainer.latest().finished) and done.set())
    assert done.wait(60) and trainer.error is None
    trainer.stop()
    return [run.to_save() for run in trainer.runs]


@pytest.mark.parametrize("speed", [MAX, 1e6])
def test_watched_runs_end_as_headless_ones_do(speed):
    starters = [lambda agent=agent: mazetui.start("cross", agent=agent, seed=5) for agent in ("q", "sarsa", "mapper")]
    for watched in finish(Trainer(starters, speed)):
        headless = mazetui.train("cross", agent=watched.plan.agent.name, seed=5)
        assert watched.score == headless.score and watched.progress == headless.progress
        assert watched.curve.tobytes() == headless.curve.tobytes()


def test_the_automatic_pace_starts_slowly_and_ends_within_a_minute():
    pace = Pace()
    pace.tick(1)
    assert pace.is_visible and pace.take(1000) < 10 and pace.fraction_due == 0
    pace.tick(50)
    assert not pace.is_visible and pace.fraction_due >= 1


@pytest.mark.parametrize("agent", ["q", "sarsa", "q-lambda", "dyna-q"])
def test_explained_steps_add_up_and_change_nothing(agent):
    stepped, plain = (mazetui.start("cross", agent=agent) for _ in range(2))
    reports = [stepped.step() for _ in range(400)]
    plain.advance(400)
    assert np.array_equal(stepped.learner.state()["q"], plain.learner.state()["q"])
    assert {report.choice for report in reports} == {Choice.EXPLORED, Choice.EXPLOITED}
    updates = [update for report in reports for update in report.updates]
    assert len(updates) > 50
    assert all(u.new == pytest.approx(u.old + u.alpha * (u.reward + u.gamma * u.future - u.old)) for u in updates)


def test_it_learns_from_a_driver():
    run = mazetui.start(world_of("SFG"), initial_value=0, gamma=0.5)
    for _ in range(4):
        assert run.step(RIGHT).choice == Choice.DRIVEN
    assert run.learner.mind().current.values[:2, RIGHT].tolist() == [0.5, 1]


@pytest.mark.parametrize("agent", ["q", "mapper"])
def test_it_adapts_to_a_new_door_and_a_moved_exit(agent):
    run = mazetui.start(world_of("S#G .#. ..."), agent=agent)
    run.finish()
    assert run.to_save().score.total_steps == 6
    for edit, cell, steps in ((changes.toggle_wall, 1, 2), (changes.move_exit, 8, 4)):
        run.change(edit(run.world, run.plan, cell))
        run.finish()
        assert run.to_save().score.total_steps == run.to_save().score.optimal_steps == steps
    mazetui.save(run.to_save(), "changed.npz")
    recorded = [change.description for change in mazetui.load("changed.npz").changes]
    assert recorded == ["wall removed at 0,1", "exit moved from 0,2 to 2,2"]


def test_a_change_that_cuts_off_an_exit_is_refused():
    run = mazetui.start("cross")
    with pytest.raises(mazetui.MazetuiError, match="cut off"):
        changes.toggle_wall(run.world, run.plan, 2 * 7 + 3)


def test_a_changed_run_resumes_exactly():
    run = mazetui.start("lake-4x4")
    run.advance(500)
    run.change(changes.set_success_rate(run.world, run.plan, 0.8))
    run.change(changes.set_setting(run.world, run.plan, "epsilon", 0.5))
    assert run.progress.epsilon == 0.5
    mazetui.save(run.to_save(), "part.npz")
    run.finish()
    assert np.array_equal(mazetui.resume("part.npz").player.values, run.to_save().player.values)


def test_rewinding_is_exact_and_bounded(monkeypatch):
    monkeypatch.setattr(history, "MOST_MOMENTS", 8)
    run = mazetui.start("cross", restarts=2)
    past = history.History([run])
    while not run.finished:
        run.advance(10**6, past.next_episode)
        past.record()
        assert len(past.moments) <= 8
    first = run.to_save()
    past.travel(-3)
    assert 0 < run.progress.episodes < first.progress.episodes
    run.finish()
    assert np.array_equal(run.to_save().player.values, first.player.values)
    assert run.curve.points.tobytes() == first.curve.tobytes()
