"""What every learner offers to training, watching and saving."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Self

from mazetui.engine.agents.registry import Plan
from mazetui.engine.arrays import Array
from mazetui.engine.errors import MazetuiError
from mazetui.engine.policy import Player
from mazetui.engine.score import score
from mazetui.engine.snapshot import Mind, Progress
from mazetui.engine.steps import StepReport
from mazetui.engine.world import World

MOST_TABLE_BYTES = 512 * 2**20
_CURVE_SAMPLES = 100
_LONGEST_FIRST_INTERVAL = 2000


class Learner(ABC):
    #: Whether `restore` is exact, and cheap enough to call often.
    can_rewind = False
    #: How many points a budget of episodes is cut into, for the curve.
    curve_points = 200

    def __init__(self, world: World, plan: Plan) -> None:
        self.world = world
        self.plan = plan

    @classmethod
    def batch(cls, world: World, plans: Sequence[Plan]) -> list[Self]:
        """Learners that `advance_together` may run faster than one by one."""
        return [cls(world, plan) for plan in plans]

    @classmethod
    def advance_together(cls, learners: Sequence[Self], steps: int, pauses: Sequence[int]) -> tuple[int, list[int]]:
        """Returns the steps taken, and which of the learners may have reached their pause."""
        taken = max(learner.advance(steps, pause) for learner, pause in zip(learners, pauses, strict=True))
        return taken, list(range(len(learners)))

    @abstractmethod
    def advance(self, steps: int, pause_at: int) -> int:
        """Take `steps` steps; fewer once `pause_at` episodes are done, or in a long update. Returns the steps taken."""

    @property
    @abstractmethod
    def progress(self) -> Progress: ...

    @abstractmethod
    def mind(self) -> Mind:
        """A copy of its insides, which later steps leave alone."""

    @abstractmethod
    def state(self) -> dict[str, Array]:
        """Copies of all that it needs to go on from here."""

    @abstractmethod
    def restore(self, state: Mapping[str, Array]) -> None:
        """Go back to a `state`, which may come from a file: raise `ValueError` if it does not fit."""

    def reconfigure(self, world: World, plan: Plan) -> None:
        """Go on in a changed world or with changed settings, keeping what it has learned."""
        raise MazetuiError(f"{self.plan.title} cannot be changed during a run.")

    def explained_step(self, action: int | None, pause_at: int) -> StepReport | None:
        """Take one step, with `action` if one is given, and say what happened if it can."""
        if action is not None:
            raise MazetuiError(f"{self.plan.title} cannot be driven.")
        self.advance(1, pause_at)
        return None

    def is_due(self, episodes: int) -> bool:
        """Whether it has done that many episodes, or all of its own."""
        progress = self.progress
        return progress.finished or progress.episodes >= episodes

    @property
    def curve_interval(self) -> int:
        return int(min(max(1, self.plan.settings.episodes // self.curve_points), _LONGEST_FIRST_INTERVAL))

    def measure(self) -> tuple[float, float]:
        """The scores of the current and of the frozen policy, for the curve."""
        mind = self.mind()
        current = self._quick_score(mind.current)
        return current, current if mind.frozen is mind.current else self._quick_score(mind.frozen)

    def close(self) -> None:  # noqa: B027
        """Let go of anything outside this process."""

    def _quick_score(self, player: Player) -> float:
        return score(self.world, player, _CURVE_SAMPLES).value


def check_table_size(world: World, plan: Plan, size: int) -> None:
    if size > MOST_TABLE_BYTES:
        way_out = "a smaller map, a smaller --memory or a lower --step-limit"
        raise MazetuiError(
            f"{plan.title} on {world.name} needs {size / 2**20:,.0f} MB of tables, and the limit is "
            f"{MOST_TABLE_BYTES // 2**20} MB. Use {way_out}."
        )
