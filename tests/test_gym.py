import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env as check_for_sb3

import mazetui
from mazetui.engine.game.play import Game

ID = "mazetui.gym:Maze-v0"


@pytest.mark.parametrize("options", [{"maze": "cross"}, {"maze": "lake-8x8", "slippery": True, "memory": "visited"}])
@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_both_checkers_pass_without_a_warning(options, mode):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, render_mode=mode, **options).unwrapped)
        check_for_sb3(gymnasium.make(ID, **options))


@pytest.mark.parametrize(("maze", "theirs"), [("lake-4x4", "FrozenLake-v1"), ("lake-8x8", "FrozenLake8x8-v1")])
def test_a_slippery_lake_gives_frozen_lakes_episodes_seed_for_seed(maze, theirs):
    ours, theirs, chance = gymnasium.make(ID, maze=maze, slippery=True), gymnasium.make(theirs), random.Random(0)
    assert ours.reset(seed=7) == theirs.reset(seed=7) and (ours.unwrapped.desc == theirs.unwrapped.desc).all()
    assert ours.unwrapped.P == theirs.unwrapped.P
    for step in range(3000):
        action = chance.randrange(4) if step > 300 else 3
        result = ours.step(action)
        assert result == theirs.step(action)
        if result[2] or result[3]:
            assert ours.reset() == theirs.reset()


def test_every_consumer_of_the_rules_agrees():
    world, chance = mazetui.load_world("complex-looped"), random.Random(1)
    single, vector = gymnasium.make(ID, maze=world), gymnasium.make_vec(ID, 2, maze=world)
    game, learner = Game(world), mazetui.start(world, preset="paper")
    single.reset(seed=0), vector.reset(seed=0)
    for _ in range(200):
        action = chance.randrange(4)
        game.move(action), learner.step(action)
        state, walker = single.step(action)[0], learner.learner.mind().walker
        assert state == vector.step([action, 0])[0][0] == game.you.memory.state(game.you.episode.cell)
        assert state == walker.cell * 16 + walker.bits.get(walker.cell, 0)


def test_the_vector_environment_equals_gymnasiums_over_single_ones():
    options = {"maze": "cross", "step_limit": 30}
    native, plain = (gymnasium.make_vec(ID, 5, mode, **options) for mode in (None, "sync"))
    assert type(native).__name__ == "MazeVectorEnv"
    assert native.reset(seed=0)[0].tolist() == plain.reset(seed=0)[0].tolist()
    for actions in np.random.default_rng(0).integers(0, 4, (500, 5)):
        for ours, theirs in zip(native.step(actions)[:4], plain.step(actions)[:4], strict=True):
            assert ours.tolist() == theirs.tolist()


def test_stock_sb3_trains_on_it_and_freezes_in_one_call(cli):
    model = PPO("MlpPolicy", gymnasium.make(ID, maze="lake:3x3:1:holes=0"), n_steps=256, seed=0).learn(2500)
    mazetui.freeze(lambda state: model.predict(state, deterministic=True), "lake:3x3:1:holes=0", save="own.npz")
    assert cli("eval own.npz --json").json["success"] == 1
    model.save("model.zip")
    assert cli("eval model.zip").refuses("can run any code", "mazetui.freeze")


def test_a_students_table_is_scored_and_diagnosed(cli):
    np.save("good.npy", mazetui.load("lake-4x4-slippery-q").player.values.astype(np.float32))
    np.save("blank.npy", np.zeros((16, 4)))
    assert cli("eval good.npy --maze lake-4x4 --slippery --json").json["success"] == pytest.approx(0.740165, abs=1e-6)
    assert "never reached" in cli("eval blank.npy --maze lake-4x4 --slippery").out
    assert cli("eval good.npy").refuses("--maze")
    assert cli("eval good.npy --maze lake-8x8").refuses("(16, 4)", "(64, 4)")
    assert cli("race lake-4x4 --against good.npy").refuses("needs a terminal")


@pytest.mark.parametrize(("table", "words"), [(np.full((16, 4), np.nan), "NaN"), (np.array([{}]), "not a plain array")])
def test_a_bad_table_is_refused(cli, table, words):
    np.save("bad.npy", table)
    assert cli("eval bad.npy --maze lake-4x4").refuses(words)
