"""Runs one model's `learn`, and answers the calls of `NeuralLearner` from inside its callback.

Calling `learn` again would restart SB3's schedules, so it is called once and paused.
"""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from mazetui.engine.agents.deep import models
from mazetui.engine.agents.deep.environment import TrainingEnv
from mazetui.engine.agents.registry import AGENTS
from mazetui.engine.arrays import Array, expect
from mazetui.engine.memory import MEMORIES
from mazetui.engine.policy import Player
from mazetui.engine.save_format import read_player
from mazetui.engine.score import score
from mazetui.engine.snapshot import Mind, Progress
from mazetui.engine.walks import Walk
from mazetui.engine.world import World

# SB3's own share of a run over which DQN's epsilon falls.
_EXPLORATION_SHARE = 0.1
_STEPS_BETWEEN_TRIALS = 1024
_CURVE_SAMPLES = 50
# An update may take minutes, so it pauses this often: the run can then be shown, saved or ended.
_LONGEST_SILENCE_SECONDS = 0.1


class Coach:
    def __init__(
        self,
        world: World,
        plan: Mapping[str, Any],
        receive: Callable[[], tuple[str, Any]],
        send: Callable[[object], None],
    ) -> None:
        torch.set_num_threads(1)
        torch.distributions.Distribution.set_default_validate_args(False)
        self.world, self.agent, self._receive, self._send = world, plan["agent"], receive, send
        self.settings = AGENTS[self.agent].settings(**plan["settings"])
        self.env = TrainingEnv(world, MEMORIES[plan["memory"]], self.settings, plan["seed"])
        self.model = models.build(self.agent, self.env, plan["seed"])
        self.model.exploration_schedule = lambda remaining: self._epsilon()
        self.model.policy.optimizer.register_step_post_hook(self._after_gradient_step)
        self._answer_by = math.inf
        self.kept: Player | None = None
        self.kept_cost = math.inf
        #: The share of the budget at which the run ends, unless it finds a better policy first.
        self._ends_at = 1.0
        self._steps_at_last_trial = self._taken = self._allowed = self._pause_at = 0

    def run(self) -> None:
        self._serve(None)
        self.model.learn(2**62, self._after_step, log_interval=None)

    @property
    def fraction(self) -> float:
        spent = max(self.env.tally.episodes / self.settings.episodes, self.env.env_steps / self.settings.steps)
        return 1.0 if spent >= self._ends_at else float(spent)

    @property
    def progress(self) -> Progress:
        fraction, epsilon = self.fraction, self._epsilon() if self.agent == "dqn" else None
        return replace(
            self.env.tally, env_steps=self.env.env_steps, epsilon=epsilon, fraction=fraction, finished=fraction >= 1
        )

    def mind(self) -> Mind:
        current = self._freeze()
        return Mind(current, self.kept or current, self.env.visits, self.env.walker)

    def measure(self) -> tuple[float, float]:
        current = score(self.world, self._freeze(), _CURVE_SAMPLES).value
        return current, score(self.world, self.kept).value if self.kept else current

    def state(self) -> dict[str, Array]:
        """DQN's replay buffer is left out, and fills again."""
        tally, policy = self.env.tally, self.model.policy
        counts = [tally.episodes, tally.lessons, tally.wins, tally.recent, self.env.env_steps]
        arrays = {"counts": np.array(counts, np.uint64), "visits": self.env.visits}
        arrays |= {f"weights.{name}": tensor.numpy() for name, tensor in policy.state_dict().items()}
        for index, moments in policy.optimizer.state_dict()["state"].items():
            arrays |= {f"optimiser.{index}.{name}": tensor.numpy() for name, tensor in moments.items()}
        return arrays | {f"kept.{name}": array for name, array in (self.kept.arrays() if self.kept else {}).items()}

    def restore(self, state: Mapping[str, Array]) -> None:
        policy, env = self.model.policy, self.env

        def tensor(name: str, shape: torch.Size) -> torch.Tensor:
            return torch.tensor(expect(state, name, np.float32, tuple(shape)))

        policy.load_state_dict(
            {name: tensor(f"weights.{name}", old.shape) for name, old in policy.state_dict().items()}
        )
        optimiser = policy.optimizer.state_dict()
        moments = ("square_avg",) if isinstance(policy.optimizer, torch.optim.RMSprop) else ("exp_avg", "exp_avg_sq")
        for index, weight in enumerate(policy.optimizer.param_groups[0]["params"]):
            shapes = {"step": torch.Size()} | dict.fromkeys(moments, weight.shape)
            if f"optimiser.{index}.step" in state:
                optimiser["state"][index] = {n: tensor(f"optimiser.{index}.{n}", shape) for n, shape in shapes.items()}
        policy.optimizer.load_state_dict(optimiser)

        episodes, lessons, wins, recent, env.env_steps = expect(state, "counts", np.uint64, (5,)).tolist()
        env.tally = Progress(episodes=episodes, lessons=lessons, wins=wins, recent=recent)
        env.visits[:] = expect(state, "visits", np.int64, env.visits.shape)
        if kept := {name.removeprefix("kept."): array for name, array in state.items() if name.startswith("kept.")}:
            self._try_out(read_player(self._freeze().kind, self.world, kept))

    def _after_step(self, locals_: dict[str, Any], globals_: dict[str, Any]) -> bool:
        env, self._taken = self.env, self._taken + 1
        env.novelty = self.settings.novelty * max(0.0, 1 - 2 * self.fraction)
        # Trials take turns with training, and never the larger share of the time.
        wait = max(_STEPS_BETWEEN_TRIALS, 2 * len(env.visits))
        if self.settings.keep == "best" and (env.env_steps - self._steps_at_last_trial >= wait or self.fraction >= 1):
            env.count_trial(len(self.world.starts) * len(self.world.live_exits), self._try_out(self._freeze()))
            self._steps_at_last_trial = env.env_steps
        if self._taken >= self._allowed or env.tally.episodes >= self._pause_at or self.fraction >= 1:
            self._serve(self._taken)
        return True

    def _after_gradient_step(self, *_: object) -> None:
        if time.monotonic() >= self._answer_by:
            self._serve(self._taken)

    def _serve(self, result: object) -> None:
        """Send `result`, then answer calls until one asks for more steps."""
        while True:
            self._send(result if isinstance(result, ValueError) else (result, self.progress))
            name, arguments = self._receive()
            if name == "advance":
                self._taken, (self._allowed, self._pause_at) = 0, arguments
                self._answer_by = time.monotonic() + _LONGEST_SILENCE_SECONDS
                return
            try:
                result = getattr(self, name)(*arguments)
            except ValueError as error:
                result = error

    def _try_out(self, player: Player) -> int:
        """Walk a greedy episode for each exit and start, and keep the player if it is the best. Returns the steps."""
        world = self.world
        walks = (Walk(world, player, live_exit, start) for start in world.starts for live_exit in world.live_exits)
        episodes = [walk.finish().episode for walk in walks]
        cost = sum(episode.steps if episode.won else world.step_limit for episode in episodes)
        if cost < self.kept_cost and all(episode.won for episode in episodes) and self.fraction < 1:
            self._ends_at = min(1.0, self.fraction + self.settings.patience)
        if cost <= self.kept_cost:
            self.kept, self.kept_cost = player, cost
        return sum(episode.steps for episode in episodes)

    def _freeze(self) -> Player:
        return models.freeze(self.agent, self.model, self.env)

    def _epsilon(self) -> float:
        first, last = self.settings.epsilon, self.settings.epsilon_end
        return float(first + (last - first) * min(1, self.fraction / _EXPLORATION_SHARE))
