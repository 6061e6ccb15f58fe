"""What can be set in a neural learner. This module imports no torch."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from mazetui.engine.agents.tabular_settings import Alpha, Episodes, Epsilon, Gamma, Keep, Options, check_keep
from mazetui.engine.errors import MazetuiError
from mazetui.engine.world import World

UNLIMITED = 10**15


@dataclass(frozen=True, kw_only=True)
class NetworkSettings:
    episodes: Episodes = 100_000
    steps: Annotated[int, Meta(ge=1, le=UNLIMITED, description="Stop after this many steps, if sooner.")] = UNLIMITED
    alpha: Alpha = 3e-4
    gamma: Gamma = 0.99
    encoding: Annotated[
        Literal["paper", "state"],
        Meta(description="Row, column and bits one-hot; or learned vectors for the cell and the state."),
    ] = "paper"
    width: Annotated[int, Meta(ge=1, le=1024, description="Units in each hidden layer.")] = 64
    envs: Annotated[int, Meta(ge=1, le=4096, description="Episodes that run side by side.")] = 1
    rollout: Annotated[int, Meta(ge=1, le=4096, description="Steps in each of them between updates.")] = 2048
    reward_scale: Annotated[float, Meta(gt=0, le=1000, description="What rewards are multiplied by.")] = 1.0
    novelty: Annotated[
        float, Meta(ge=0, le=1000, description="A reward for new cells, which fades away by mid-run.")
    ] = 0.0
    keep: Keep = "last"
    patience: Annotated[
        float,
        Meta(gt=0, le=1, description="Stop once a policy that wins every trial has stood for this share of the run."),
    ] = 1.0


@dataclass(frozen=True, kw_only=True)
class ActorCriticSettings(NetworkSettings):
    entropy: Annotated[float, Meta(ge=0, le=10, description="A bonus for staying undecided.")] = 0.0
    gae_lambda: Annotated[float, Meta(ge=0, le=1, description="Lambda of the advantage estimate.")] = 0.95


BatchSize = Annotated[int, Meta(ge=2, le=2**16, description="Steps in each gradient update.")]
Epochs = Annotated[int, Meta(ge=1, le=100, description="Passes over each rollout; for DQN, updates after each.")]


@dataclass(frozen=True, kw_only=True)
class PPOSettings(ActorCriticSettings):
    batch_size: BatchSize = 64
    epochs: Epochs = 10


@dataclass(frozen=True, kw_only=True)
class DQNSettings(NetworkSettings):
    batch_size: BatchSize = 32
    epochs: Epochs = 1
    epsilon: Epsilon = 1.0
    epsilon_end: Epsilon = 0.05
    target_every: Annotated[int, Meta(ge=1, le=10**9, description="Steps between copies to the target network.")] = (
        10_000
    )
    buffer: Annotated[int, Meta(ge=100, le=2 * 10**6, description="Steps that the replay buffer holds.")] = 10**6


#: Stable-Baselines3's defaults.
_STOCK = {
    "ppo": vars(PPOSettings()),
    "lstm": vars(PPOSettings(rollout=128, batch_size=128, width=256)),
    "a2c": vars(ActorCriticSettings(alpha=7e-4, rollout=5, gae_lambda=1.0)),
    "dqn": vars(DQNSettings(alpha=1e-4, rollout=4)),
}
_TUNED: dict[str, Options] = {
    "ppo": {
        "envs": 64,
        "rollout": 16,
        "batch_size": 512,
        "epochs": 4,
        "alpha": 0.005,
        "entropy": 0.03,
        "gae_lambda": 0.8,
    },
    "lstm": {"envs": 64, "rollout": 16, "batch_size": 1024, "epochs": 4, "alpha": 0.005, "entropy": 0.02},
    "a2c": {"envs": 128, "rollout": 8, "alpha": 0.003, "entropy": 0.03, "gae_lambda": 0.5},
    "dqn": {
        "envs": 32,
        "rollout": 1,
        "batch_size": 256,
        "alpha": 0.003,
        "target_every": 256,
        "epsilon_end": 0.2,
        "buffer": 50_000,
    },
}
# Past this many open cells a network must be paid to explore, and each update is given more steps.
_LARGE_MAZE, _LARGE_LAKE = 20, 100
_TUNED_FOR_LARGE: dict[str, Options] = {
    "ppo": {"envs": 256, "rollout": 32, "batch_size": 2048, "epochs": 3},
    "lstm": {},
    "a2c": {"gae_lambda": 0.8, "novelty": 1.5},
    "dqn": {
        "envs": 256,
        "rollout": 2,
        "batch_size": 1024,
        "target_every": 8192,
        "epsilon_end": 0.1,
        "buffer": 300_000,
        "novelty": 1.3,
    },
}


def paper_settings(agent: str, world: World, given: Options) -> Options:
    return _completed(world, _STOCK[agent], given)


def default_settings(agent: str, world: World, given: Options) -> Options:
    cells, is_large = world.open_cells, world.open_cells > (_LARGE_LAKE if world.is_lake else _LARGE_MAZE)
    horizon = world.step_limit if world.slips else min(200, max(10, cells // 2))
    quick_steps = agent == "a2c" or (agent == "dqn" and is_large)
    steps = min(10**7, max(200_000, cells * (30_000 if is_large else 8000)) * (2 if quick_steps else 1))
    common = {
        "episodes": UNLIMITED,
        "steps": UNLIMITED if "episodes" in given else steps,
        "gamma": round(1 - 1 / horizon, 6),
        "encoding": "state",
        "width": 32,
        # Values then span about 1, which is what a fresh network's outputs do.
        "reward_scale": 1.0 if world.is_lake else round(1 / horizon, 6),
        "novelty": 0.3 if world.is_lake else 1.0 if is_large else 0.0,
        "keep": "last" if world.slips else "best",
        "patience": 1.0 if given.keys() & {"steps", "episodes"} else 0.2,
    }
    tuned = _TUNED[agent] | (_TUNED_FOR_LARGE[agent] if is_large else {})
    if world.is_lake:
        tuned.pop("novelty", None)
    if world.is_lake and not world.slips and "entropy" in tuned:
        # Until the first win there is nothing to learn, and a policy that settles early never has one.
        tuned["entropy"] = 0.2
    return _completed(world, _STOCK[agent] | common | tuned, given)


def _completed(world: World, defaults: Options, given: Options) -> Options:
    settings = defaults | given
    check_keep(world, settings["keep"])
    if not 2 <= settings["envs"] * settings["rollout"] <= 2**20:
        raise MazetuiError(f"--envs times --rollout must be from 2 to {2**20:,}.")
    return settings
