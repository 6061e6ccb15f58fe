"""A trained agent with all that belongs to it: world, settings, curve, and the means to go on."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from mazetui.engine.agents.registry import Plan
from mazetui.engine.arrays import Array, Ints
from mazetui.engine.changes import Change
from mazetui.engine.curve import POINT
from mazetui.engine.diagnosis import diagnose
from mazetui.engine.errors import MazetuiError
from mazetui.engine.memory import NO_MEMORY, Memory
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.score import Score, format_score, score
from mazetui.engine.snapshot import Mind, Progress, Snapshot
from mazetui.engine.world import World


@dataclass(frozen=True, eq=False, kw_only=True)
class Save:
    world: World
    player: Player
    #: None for a player that was not trained here.
    plan: Plan | None = None
    progress: Progress = field(default_factory=lambda: Progress(fraction=1, finished=True))
    train_seconds: float = 0.0
    curve: Array = field(default_factory=lambda: np.zeros(0, POINT))
    curve_interval: int = 1
    changes: tuple[Change, ...] = ()
    visits: Ints | None = None
    #: Empty once the run has finished.
    learner_state: Mapping[str, Array] = field(default_factory=dict)
    #: Where it was read from or written to.
    path: Path | None = None
    #: What messages call it.
    label: str = "The policy"

    @property
    def title(self) -> str:
        return self.plan.title if self.plan else self.label

    @property
    def memory(self) -> Memory:
        return self.player.memory if isinstance(self.player, FrozenPolicy) else NO_MEMORY

    @property
    def summary(self) -> str:
        """One line for a list of saves. It takes the score from the curve, so it costs nothing."""
        parts = [f"{self.plan.title if self.plan else 'An imported policy'} on {self.world.title}"]
        if len(self.curve):
            unit = "success" if self.world.is_lake else "steps"
            parts.append(f"{format_score(self.world, self.curve['frozen'][-1])} {unit}")
        if not self.progress.finished:
            parts.append(f"unfinished at {self.progress.fraction:.0%}")
        return ", ".join(parts)

    @cached_property
    def score(self) -> Score:
        return score(self.world, self.player)

    def player_for(self, world: World) -> Player:
        """Its player, for a world that may differ from its own."""
        if world is self.world:
            return self.player
        if anywhere := self.player.on(world):
            return anywhere
        if not world.grid.same_map(self.world.grid):
            raise MazetuiError(
                f"{self.label} was trained on {self.world.name}, and its policy does not fit a different map "
                f"({world.name}). Train one there with 'mazetui train'."
            )
        return self.player

    def moved_to(self, world: World) -> Save:
        """The same player under other rules or on another map. Its curve stays behind."""
        if world is self.world:
            return self
        return replace(self, world=world, player=self.player_for(world), curve=self.curve[:0], learner_state={})

    def diagnosis(self) -> str | None:
        """Why it falls short, if it does."""
        return diagnose(self.world, self.player, self.score, self.plan, self.progress)

    def snapshot(self) -> Snapshot:
        mind = Mind(self.player, self.player, self.visits)
        return Snapshot(self.world, self.plan, self.progress, mind, self.curve, self.changes)

    def to_json(self) -> dict[str, Any]:
        return {
            "maze": self.world.name,
            "success_rate": self.world.success_rate,
            **self.score.to_json(),
            **(self.plan.to_json() if self.plan else {}),
            "diagnosis": self.diagnosis(),
            "changes": [asdict(change) for change in self.changes],
            "finished": self.progress.finished,
            "episodes": self.progress.episodes,
            "env_steps": self.progress.env_steps,
            "train_seconds": self.train_seconds,
        }
