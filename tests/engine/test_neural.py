import subprocess
import time

import numpy as np
import psutil
import pytest
import torch

import mazetui
from mazetui.engine import extras
from mazetui.engine.agents.deep import models
from mazetui.engine.agents.deep.environment import TrainingEnv
from mazetui.engine.agents.registry import make_plan
from scripts.console import MAZETUI, Console


def model_for(maze, **options):
    world = mazetui.load_world(maze)
    plan = make_plan(world, **options)
    env = TrainingEnv(world, plan.memory, plan.settings, 0)
    return models.build(plan.agent.name, env, 0), env


@pytest.mark.parametrize("agent", ["ppo", "a2c", "dqn"])
def test_defaults_solve_cross_and_the_save_needs_no_torch(agent, tmp_path):
    result = mazetui.train("cross", agent=agent, save="net.npz")
    assert result.score.total_steps == 32
    assert result.progress.finished and result.progress.env_steps < result.plan.settings.steps / 2
    (tmp_path / "torch.py").write_text("raise SystemExit('torch was imported')")
    done = subprocess.run([*MAZETUI, "eval", "net.npz"], capture_output=True, text=True)
    assert "32 steps (reached)" in done.stdout


@pytest.mark.parametrize("agent", ["ppo", "a2c", "dqn"])
def test_the_paper_preset_is_stock_sb3_and_freezes_to_its_predictions(agent):
    model, env = model_for("cross", agent=agent, preset="paper")
    stock = type(model)("MlpPolicy", env)
    names = ("learning_rate", "gamma", "n_steps", "batch_size", "n_epochs", "gae_lambda", "ent_coef", "train_freq")
    for name in (*names, "buffer_size", "gradient_steps", "target_update_interval", "normalize_advantage"):
        assert getattr(model, name, None) == getattr(stock, name, None), name
    assert str(model.policy) == str(stock.policy) and "in_features=22," in str(model.policy)
    predicted, _ = model.predict(env.encode(np.arange(49 * 16)), deterministic=True)
    assert models.freeze(agent, model, env).actions.tolist() == predicted.tolist()


@pytest.mark.parametrize("options", [{}, {"preset": "paper"}])
def test_the_lstm_player_acts_as_the_network_does(options):
    model, env = model_for("cross", agent="lstm", **options)
    for weight in model.policy.parameters():
        torch.nn.init.normal_(weight, std=0.3)
    player, state, actions = models.freeze("lstm", model, env), None, set()
    for cell in np.random.default_rng(0).integers(0, 49, 50).tolist():
        action, state = model.predict(env.encode(np.array([cell])), state, deterministic=True)
        assert player.act(cell) == action[0]
        actions.add(int(action[0]))
    assert len(actions) > 1


@pytest.mark.parametrize("agent", ["dqn", "lstm"])
def test_a_run_resumes_with_its_weights_optimiser_and_schedule(agent):
    part = mazetui.train(
        "t-shaped", agent=agent, steps=30_000, save="part.npz", callback=lambda r: not r.progress.env_steps
    )
    assert not part.progress.finished and any(name.startswith("optimiser") for name in part.learner_state)
    run = mazetui.Run.resume(mazetui.load("part.npz"))
    restored = run.learner.state()
    assert run.progress == part.progress and restored.keys() == part.learner_state.keys()
    assert all(np.array_equal(restored[name], array) for name, array in part.learner_state.items())
    run.finish()
    assert run.progress.env_steps >= 30_000 and run.to_save().score.exact
    run.close()


def test_a_run_can_be_saved_in_the_middle_of_a_long_update():
    world = mazetui.load_world("cross")
    run = mazetui.Run(world, make_plan(world, agent="ppo", preset="paper", rollout=256, batch_size=2, epochs=100))
    assert run.advance(1000) == 256
    before = run.to_save().learner_state["optimiser.0.step"]
    assert run.advance(1000) == 0
    assert 0 < before < run.to_save().learner_state["optimiser.0.step"] < 100 * 256 / 2
    run.close()


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert cli("train cross --agent ppo").refuses("pip install", "[deep]")


@pytest.mark.parametrize("moment", ["Starting", r"episode \d"])
def test_quitting_watch_leaves_nothing_behind(moment, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with Console([*MAZETUI, "watch", "cross", "--agent", "ppo"], env={"TMPDIR": str(scratch)}) as console:
        console.expect(moment)
        while not (children := psutil.Process(console.process.pid).children()):
            time.sleep(0.01)
        console.type("q")
        assert console.wait() == 0
    assert not any(child.is_running() for child in children) and not list(scratch.iterdir())
