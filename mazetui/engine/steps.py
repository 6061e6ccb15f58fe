"""One step of learning, with its numbers."""

from dataclasses import dataclass
from enum import Enum


class Choice(Enum):
    EXPLORED = "explored"
    EXPLOITED = "exploited"
    DRIVEN = "driven"
    PLANNED = "planned"


@dataclass(frozen=True)
class Update:
    """`new = old + alpha * (reward + gamma * future - old)`, for `action` in `state`."""

    state: int
    action: int
    old: float
    alpha: float
    reward: float
    gamma: float
    future: float
    new: float


@dataclass(frozen=True)
class StepReport:
    cell: int
    action: int
    after: int
    choice: Choice
    #: The last few updates that the step caused, and how many there were in all.
    updates: tuple[Update, ...] = ()
    update_count: int = 0
    #: Why there was no update, if there was none.
    note: str = ""
