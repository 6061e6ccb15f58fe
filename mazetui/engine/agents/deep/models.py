"""Building Stable-Baselines3's models, and turning them into players that need no torch."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor, FlattenExtractor
lazy from sb3_contrib import RecurrentPPO

from mazetui.engine.agents.deep.environment import TrainingEnv
from mazetui.engine.agents.recurrent import RecurrentPlayer
from mazetui.engine.policy import FrozenPolicy, Player

_STOCK_WIDTH = 64


class StateVectors(BaseFeaturesExtractor):
    """One input for each cell and one for each state, as look-ups in place of products with one-hot rows."""

    def __init__(self, observation_space: spaces.Space[Any], cells: int, bits: int, width: int) -> None:
        super().__init__(observation_space, width)
        self.bits = bits
        self.cells = torch.nn.Parameter(0.3 * torch.randn(cells, width))
        # The states of one cell must differ from the start, or the policy settles on one move for all of them.
        self.states = torch.nn.Parameter(0.3 * torch.randn(cells << bits, width))

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        states = observations[:, 0].long()
        return self.cells.index_select(0, states >> self.bits) + self.states.index_select(0, states)


class OneHotRows(FlattenExtractor):
    """SB3 counts these inputs in a NumPy integer, which torch's LSTM refuses."""

    @property
    def features_dim(self) -> int:
        return int(super().features_dim)


def build(agent: str, env: TrainingEnv, seed: int) -> Any:
    settings = env.settings
    policy: dict[str, Any] = {"net_arch": [settings.width] * 2}
    if settings.encoding == "state":
        sizes = {"cells": env.world.cells, "bits": env.memory.bits, "width": settings.width}
        policy |= {"features_extractor_class": StateVectors, "features_extractor_kwargs": sizes}
        policy |= {"optimizer_class": torch.optim.Adam, "optimizer_kwargs": {"fused": True}}
    common = {
        "learning_rate": settings.alpha,
        "gamma": settings.gamma,
        "seed": seed,
        "device": "cpu",
        "policy_kwargs": policy,
    }
    model: Any
    if agent == "dqn":
        model = DQN(
            "MlpPolicy",
            env,
            buffer_size=settings.buffer,
            batch_size=settings.batch_size,
            train_freq=settings.rollout,
            gradient_steps=settings.epochs,
            target_update_interval=settings.target_every,
            **common,
        )
    else:
        common |= {"n_steps": settings.rollout, "ent_coef": settings.entropy, "gae_lambda": settings.gae_lambda}
        if agent == "a2c":
            model = A2C("MlpPolicy", env, normalize_advantage=settings.encoding == "state", **common)
        elif agent == "ppo":
            model = PPO("MlpPolicy", env, batch_size=settings.batch_size, n_epochs=settings.epochs, **common)
        else:
            policy |= {"lstm_hidden_size": settings.width, "net_arch": [min(settings.width, _STOCK_WIDTH)] * 2}
            policy.setdefault("features_extractor_class", OneHotRows)
            model = RecurrentPPO(
                "MlpLstmPolicy", env, batch_size=settings.batch_size, n_epochs=settings.epochs, **common
            )
    # Without a logger of its own, SB3 makes a temporary folder.
    model.set_logger(Logger(None, []))
    return model


def freeze(agent: str, model: Any, env: TrainingEnv) -> Player:
    """Ask the network about every state once."""
    policy, scale = model.policy, env.settings.reward_scale
    with torch.no_grad():
        observations = torch.as_tensor(env.encode(np.arange(len(env.visits))))
        if agent == "lstm":
            return _recurrent_player(policy, observations, env)
        if agent == "dqn":
            values = policy.q_net(observations).double() / scale
        else:
            # An actor has no Q-values. Its likeliest action gets the critic's value, the rest less by their log-odds.
            logits = policy.get_distribution(observations).distribution.logits.double()
            values = policy.predict_values(observations).double() / scale + (logits - logits.amax(1, keepdim=True))
    if not values.isfinite().all():
        raise FloatingPointError("its values have diverged; lower --alpha")
    return FrozenPolicy(env.memory, values.numpy())


def _recurrent_player(policy: Any, observations: torch.Tensor, env: TrainingEnv) -> Player:
    lstm, (dense, _, second, _) = policy.lstm_actor, policy.mlp_extractor.policy_net
    weights = {
        "inputs": policy.extract_features(observations) @ lstm.weight_ih_l0.T + lstm.bias_ih_l0 + lstm.bias_hh_l0,
        "recurrent": lstm.weight_hh_l0.T,
    }
    for name, layer in (("dense", dense), ("second", second), ("output", policy.action_net)):
        weights |= {name: layer.weight.T, f"{name}_bias": layer.bias}
    return RecurrentPlayer(env.world, {name: tensor.detach().numpy().copy() for name, tensor in weights.items()})
