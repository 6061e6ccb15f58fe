"""Tabular learners: each is one lane of a batch that the kernels advance."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from mazetui.engine.agents import kernels, lanes
from mazetui.engine.agents.lane_tables import SAVED, allocate, attempt_edge, check_state
from mazetui.engine.agents.learner import Learner
from mazetui.engine.agents.registry import Plan
from mazetui.engine.agents.wall_sight import SIGHTS, WallFollower, first_sights
from mazetui.engine.arrays import Array, Floats, read_only
from mazetui.engine.errors import MazetuiError
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.snapshot import Mind, Progress, Walker
from mazetui.engine.steps import Choice, StepReport, Update
from mazetui.engine.world import TURNS, World

_DECAYS = {"none": lanes.CONSTANT, "linear": lanes.LINEAR, "exponential": lanes.EXPONENTIAL}
_WAITS = {
    lanes.SARSA: "SARSA updates this step once it has chosen the next.",
    lanes.Q_LAMBDA: "Q(λ) updates backwards, when the episode ends.",
}


class QLearner(Learner):
    rule = lanes.Q_LEARNING
    can_rewind = True

    def __init__(self, world: World, plan: Plan, tables: kernels.Tables | None = None, index: int = 0) -> None:
        super().__init__(world, plan)
        self.tables = tables or self._allocate(world, plan, 1)
        self.index = index
        self.lane: Any = self.tables.lanes[index]
        self.lane["random"] = np.random.SeedSequence(plan.seed).generate_state(1, np.uint64)[0]
        self.lane["cell"] = world.starts[0]
        self.lane["first_win_epsilon"] = -1
        self.lane["kept_score"] = lanes.NOTHING_KEPT
        self.lane["driven_action"] = lanes.NOT_DRIVEN
        self.lane["epsilon"], self.lane["alpha"] = plan.settings.epsilon, plan.settings.alpha
        self._forget()
        self._configure()

    @classmethod
    def batch(cls, world: World, plans: Sequence[Plan]) -> list[Self]:
        tables = cls._allocate(world, plans[0], len(plans))
        return [cls(world, plan, tables, index) for index, plan in enumerate(plans)]

    @classmethod
    def advance_together(cls, learners: Sequence[Self], steps: int, pauses: Sequence[int]) -> tuple[int, list[int]]:
        first, stop = learners[0], learners[-1].index + 1
        assert stop - first.index == len(learners), "The lanes must be neighbours."
        for learner, pause_at in zip(learners, pauses, strict=True):
            if pause_at != learner._prepared_for:
                learner._prepare(pause_at)
        taken = first._kernel(first.rules, first.tables, first.index, stop, steps)
        due = [n for n, learner in enumerate(learners) if learner.lane["episodes"] >= learner.lane["pause_at"]]
        for index in due:
            learners[index]._prepared_for = -1
        return taken, due

    def advance(self, steps: int, pause_at: int) -> int:
        self._prepare(pause_at)
        return self._kernel(self.rules, self.tables, self.index, self.index + 1, steps)

    def explained_step(self, action: int | None, pause_at: int) -> StepReport:
        lane = self.lane
        lane["observed"], lane["logged"] = True, 0
        lane["driven_action"] = lanes.NOT_DRIVEN if action is None else action
        self.advance(1, pause_at)
        lane["observed"], lane["driven_action"] = False, lanes.NOT_DRIVEN

        count, alpha, gamma = int(lane["logged"]), float(lane["alpha"]), float(lane["gamma"])
        log = self._own("log")[np.arange(max(0, count - lanes.UPDATES_LOGGED), count) % lanes.UPDATES_LOGGED]
        updates = tuple(
            Update(pair >> 2, pair & 3, old, alpha, reward, gamma, future, new)
            for pair, reward, future, old, new in log.tolist()
        )
        chose = Choice.EXPLORED if lane["flags"] & lanes.EXPLORED else Choice.EXPLOITED
        cell, after = int(self._cells()[-1]), int(lane["cell"])
        note = "A wall: it will not try that here again." if cell == after and self.plan.settings.skip_bumps else ""
        chose = chose if action is None else Choice.DRIVEN
        return StepReport(cell, int(lane["action"]), after, chose, updates, count, note or _WAITS.get(self.rule, ""))

    def reconfigure(self, world: World, plan: Plan) -> None:
        lane = self.lane
        if world is not self.world:
            # Old trials and old bumps say nothing about the new world.
            lane["kept_score"] = lanes.NOTHING_KEPT
            q = self._own("q").reshape(-1, 4)
            q[:] = np.where(np.isinf(q), np.nan_to_num(q.max(1, keepdims=True), neginf=0), q)
            self._own("untried")[:] = 0b1111
            self._rank_all()
            if lane["status"] == lanes.UNDER_WAY:
                lane["status"], lane["env_steps"] = lanes.ENDED, lane["env_steps"] + lane["steps"]
        lane["attempt"] = min(lane["attempt"], plan.settings.restarts - 1)
        self.world, self.plan = world, plan
        self._configure()
        kernels.follow_schedules(self.tables.lanes, np.uint32(self.index))

    def is_due(self, episodes: int) -> bool:
        return bool(self.lane["episodes"] >= min(episodes, self.plan.settings.episodes))

    @property
    def progress(self) -> Progress:
        lane = dict(zip(lanes.LANE.names or (), self.lane.item(), strict=True))
        budget = self.plan.settings.episodes
        return Progress(
            episodes=lane["episodes"],
            env_steps=lane["env_steps"] + (lane["steps"] if lane["status"] == lanes.UNDER_WAY else 0),
            lessons=lane["lessons"],
            wins=lane["wins"],
            recent=lane["recent"],
            epsilon=lane["epsilon"],
            first_win_epsilon=lane["first_win_epsilon"] if lane["wins"] else None,
            attempt=lane["attempt"],
            fraction=lane["episodes"] / budget,
            finished=lane["episodes"] >= budget,
        )

    def mind(self) -> Mind:
        current = self._freeze(self._own("q"))
        frozen = self._freeze(self._own("kept_q")) if self._has_kept else current
        if not self._is_alone:
            return Mind(current, frozen)
        lane, cells = self.lane, self._cells()
        bits = dict(zip(cells.tolist(), self._own("memory")[cells].tolist(), strict=True))
        over = bool(lane["status"] == lanes.ENDED and len(cells))
        walker = Walker([*cells.tolist(), int(lane["cell"])], bits, int(lane["live_exit"]), over)
        return Mind(current, frozen, self._own("visits").copy(), walker)

    def measure(self) -> tuple[float, float]:
        if self.world.slips:
            return super().measure()
        total, _, wins = kernels.greedy_trial(self.rules, self.tables, self.index)
        kept = (self.lane["kept_score"], self.lane["kept_wins"]) if self._has_kept else (total, wins)
        if self.world.is_lake:
            return wins / len(self.world.starts), kept[1] / len(self.world.starts)
        return total, kept[0]

    def state(self) -> dict[str, Array]:
        assert self._is_alone, "A lane among others keeps too little to go on from."
        progress = np.array(tuple(self.lane[name] for name, _ in lanes.PROGRESS), lanes.PROGRESS)
        return {name: self._own(name).copy() for name in SAVED} | {
            "lane": progress,
            "trail": self._trail.copy(),
            "notes": self._notes.copy(),
        }

    def restore(self, state: Mapping[str, Array]) -> None:
        check_state(state, self.tables, self.world, self.plan)
        for name in SAVED:
            self._own(name)[:] = state[name]
        for name, _ in lanes.PROGRESS:
            self.lane[name] = state["lane"][name]
        self._trail[:], self._notes[:] = state["trail"], state["notes"]
        self._rank_all()
        self._configure()

    @classmethod
    def _states(cls, world: World, plan: Plan) -> int:
        return world.cells * plan.memory.states

    @classmethod
    def _allocate(cls, world: World, plan: Plan, count: int) -> kernels.Tables:
        return allocate(world, plan, count, cls._states(world, plan), has_model=cls.rule == lanes.DYNA_Q)

    def _own(self, name: str) -> Array:
        row: Array = getattr(self.tables, name)[self.index]
        return row

    @property
    def _is_alone(self) -> bool:
        return len(self.tables.lanes) == 1

    @property
    def _trail(self) -> Array:
        return self._own("trail")[: self.lane["steps"]]

    @property
    def _notes(self) -> Array:
        return self._own("notes")[: self.lane["steps"]]

    def _cells(self) -> Array:
        """Where each step of the episode was taken."""
        return self._trail >> 2 + self.plan.memory.bits

    @property
    def _has_kept(self) -> bool:
        return bool(self.lane["kept_score"] != lanes.NOTHING_KEPT)

    def _freeze(self, q: Floats) -> Player:
        return FrozenPolicy(self.plan.memory, q.reshape(-1, 4).copy())

    def _views(self) -> Array:
        return np.zeros(0, np.uint32)

    def _forget(self) -> None:
        self._own("q")[:] = self.plan.settings.initial_value
        self.tables.greedy[:] = self._own("untried")[:] = 0b1111
        self._own("model_counts")[:] = self.lane["pairs_modelled"] = 0

    def _rank_all(self) -> None:
        q = self._own("q").reshape(-1, 4)
        self.tables.greedy[:] = np.packbits(q == q.max(1, keepdims=True), axis=1, bitorder="little")[:, 0]

    def _prepare(self, pause_at: int) -> None:
        lane = self.lane
        if lane["episodes"] >= lane["attempt_ends"]:
            lane["attempt"] += 1
            self._forget()
            self._set_controls()
        lane["pause_at"], self._prepared_for = min(pause_at, lane["attempt_ends"]), pause_at

    def _set_controls(self) -> None:
        lane, settings = self.lane, self.plan.settings
        lane["gamma"], lane["decay"] = settings.gamma, _DECAYS[settings.decay]
        lane["epsilon_start"], lane["epsilon_end"] = settings.epsilon, settings.epsilon_end
        lane["alpha_start"], lane["alpha_end"] = settings.alpha, settings.alpha_end
        lane["trace_decay"] = getattr(settings, "trace_decay", 0)
        lane["planning_steps"] = getattr(settings, "planning_steps", 0)
        lane["trial_every"] = settings.trial_every if settings.keep == "best" else 0
        lane["attempt_began"] = attempt_edge(settings, int(lane["attempt"]))
        lane["attempt_ends"] = attempt_edge(settings, int(lane["attempt"]) + 1)

    def _configure(self) -> None:
        """Hand the world and the settings to the kernels, and compile now, before any clock starts."""
        self._prepared_for = -1
        world, memory, views = self.world, self.plan.memory, self._views()
        self._set_controls()
        if self.plan.settings.skip_bumps and len(views):
            raise MazetuiError("The wall follower does not know its cell, so it cannot use --skip-bumps.")
        self.rules = kernels.Rules(
            moves=world.moves.view(np.uint32).reshape(-1),
            rewards=world.rewards,
            ends=world.ends,
            wins=world.wins,
            starts=read_only(np.array(world.starts, np.uint32)),
            live_exits=read_only(np.array(world.live_exits, np.int32)),
            turns=TURNS.reshape(-1),
            turn_bounds=np.array(world.turn_bounds),
            sets=memory.update[0],
            views=views,
            memory_bits=np.uint8(memory.bits),
            step_limit=np.uint32(world.step_limit),
        )
        variant = (world.slips, self.plan.settings.skip_bumps, len(views) > 0, self._is_alone)
        self._kernel = kernels.stepper(self.rule, *variant)
        self._kernel(self.rules, self.tables, self.index, self.index + 1, 0)
        if not kernels.greedy_trial.signatures:  # type: ignore[attr-defined]
            kernels.greedy_trial(self.rules, self.tables, self.index)


class SarsaLearner(QLearner):
    rule = lanes.SARSA


class TraceLearner(QLearner):
    rule = lanes.Q_LAMBDA


class DynaLearner(QLearner):
    rule = lanes.DYNA_Q


class WallLearner(QLearner):
    """Q-learning whose state is the walls around it and its heading, wherever it is."""

    @classmethod
    def _states(cls, world: World, plan: Plan) -> int:
        return SIGHTS

    def _freeze(self, q: Floats) -> Player:
        return WallFollower(self.world, q.reshape(-1, 4).copy())

    def _views(self) -> Array:
        return first_sights(self.world)

    def _cells(self) -> Array:
        return self._notes["cell"]

    def mind(self) -> Mind:
        return replace(super().mind(), visits=None)
