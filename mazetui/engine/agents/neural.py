"""A neural learner, seen from outside. It trains in a process of its own.

That keeps torch out of this one, keeps its process-wide seeds to itself, and lets it be stopped at once.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping
from typing import Any

from mazetui.engine.agents.learner import Learner, check_table_size
from mazetui.engine.agents.registry import Plan
from mazetui.engine.arrays import Array
from mazetui.engine.errors import MazetuiError
from mazetui.engine.snapshot import Mind, Progress
from mazetui.engine.world import World


class NeuralLearner(Learner):
    def __init__(self, world: World, plan: Plan) -> None:
        super().__init__(world, plan)
        plan.agent.check_installed()
        # Weights, gradients and two moments of the optimiser, for each state's vector; or the inputs of all states.
        floats = 4 * plan.settings.width if plan.settings.encoding == "state" else sum(world.grid.tiles.shape)
        check_table_size(world, plan, world.cells * plan.memory.states * (4 * floats + 80))
        variables = {
            "PYTHONPATH": os.pathsep.join(sys.path),
            "OMP_NUM_THREADS": "1",
            # torch makes this folder when an optimiser is built, and never removes it.
            "TORCHINDUCTOR_CACHE_DIR": tempfile.gettempdir(),
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mazetui.engine.agents.deep"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | variables,
            start_new_session=True,
        )
        self._end = weakref.finalize(self, _end, self._process)
        self._progress = Progress()
        self._call("start", world, plan.to_json())

    @property
    def progress(self) -> Progress:
        return self._progress

    @property
    def curve_interval(self) -> int:
        return int(max(4, self.plan.settings.envs))

    def advance(self, steps: int, pause_at: int) -> int:
        """A step here is one step in each of the episodes that run side by side."""
        return int(self._call("advance", steps, pause_at))

    def explained_step(self, action: int | None, pause_at: int) -> None:
        """A step that waits behind an update is still taken."""
        before = self.progress
        while self.progress == before:
            super().explained_step(action, pause_at)

    def mind(self) -> Mind:
        mind: Mind = self._call("mind")
        return mind

    def measure(self) -> tuple[float, float]:
        current, frozen = self._call("measure")
        return current, frozen

    def state(self) -> dict[str, Array]:
        return dict(self._call("state"))

    def restore(self, state: Mapping[str, Array]) -> None:
        self._call("restore", dict(state))

    def close(self) -> None:
        self._end()

    def _call(self, name: str, *arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((name, arguments), self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)  # From our own process, never from a file.
        except OSError, EOFError, pickle.UnpicklingError:
            raise MazetuiError(f"The {self.plan.agent.title} process ended unexpectedly. Is memory short?") from None
        if isinstance(answer, Exception):
            raise answer
        result, self._progress = answer
        return result


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
