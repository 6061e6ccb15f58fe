"""A scripted opponent as a run that is finished from the start, so that it can be saved and swept."""

from collections.abc import Mapping

from mazetui.engine.agents.learner import Learner
from mazetui.engine.agents.registry import Plan
from mazetui.engine.agents.scripted import SCRIPTED
from mazetui.engine.arrays import Array
from mazetui.engine.score import score
from mazetui.engine.snapshot import Mind, Progress
from mazetui.engine.world import World


class Untrained(Learner):
    def __init__(self, world: World, plan: Plan) -> None:
        super().__init__(world, plan)
        self._player = SCRIPTED[plan.agent.name](world)

    @property
    def progress(self) -> Progress:
        return Progress(fraction=1, finished=True)

    @property
    def curve_interval(self) -> int:
        return 1

    def advance(self, steps: int, pause_at: int) -> int:
        return 0

    def mind(self) -> Mind:
        return Mind(self._player, self._player)

    def measure(self) -> tuple[float, float]:
        value = score(self.world, self._player).value
        return value, value

    def state(self) -> dict[str, Array]:
        return {}

    def restore(self, state: Mapping[str, Array]) -> None:
        raise ValueError("a scripted opponent has nothing to resume")
