"""Twelve levels that bring in one idea at a time. Their maps and hints are in mazes/campaign."""

from collections.abc import Mapping
from dataclasses import dataclass

from mazetui.engine import catalog, places
from mazetui.engine.world import SLIPPERY, World

RIVAL_ROUNDS = 3


@dataclass(frozen=True)
class Level:
    name: str
    fog: bool = False
    success_rate: float = 1.0
    #: With a rival, the level is a match that must be won.
    rival: str = ""

    @property
    def number(self) -> int:
        return LEVELS.index(self) + 1

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").capitalize()

    @property
    def following(self) -> Level | None:
        return LEVELS[self.number] if self.number < len(LEVELS) else None

    def world(self) -> World:
        return catalog.load_world(
            places.SHIPPED_MAZES / "campaign" / f"{self.name}.txt", success_rate=self.success_rate
        )

    def is_open(self, stars: Mapping[str, int]) -> bool:
        return self.number == 1 or self.name in stars or LEVELS[self.number - 2].name in stars


LEVELS = (
    Level("first-steps"),
    Level("dead-ends"),
    Level("two-doors"),
    Level("the-crowd"),
    Level("ring-road"),
    Level("lights-out", fog=True),
    Level("lanterns", fog=True),
    Level("thin-ice"),
    Level("first-slip", success_rate=0.8),
    Level("the-rival", rival="tremaux"),
    Level("black-ice", success_rate=SLIPPERY),
    Level("the-champion", rival="optimal"),
)
