"""What a run looks like at one moment: plain data that a screen can draw at its leisure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mazetui.engine.agents.registry import Plan
from mazetui.engine.arrays import Array, Ints
from mazetui.engine.changes import Change
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.world import NO_EXIT, World

RECENT_EPISODES = 64


@dataclass(frozen=True)
class Progress:
    #: Greedy trials count in `episodes` and `env_steps`. `lessons` are the other episodes.
    episodes: int = 0
    env_steps: int = 0
    lessons: int = 0
    wins: int = 0
    #: A bit for each of the latest lessons, set for a win; the newest is the lowest.
    recent: int = 0
    epsilon: float | None = None
    first_win_epsilon: float | None = None
    attempt: int = 0
    fraction: float = 0.0
    finished: bool = False

    def after_episodes(self, outcomes: Sequence[bool]) -> Progress:
        recent, count, wins = self.recent, len(outcomes), self.wins + sum(outcomes)
        for won in outcomes:
            recent = (recent << 1 | won) % 2**RECENT_EPISODES
        return replace(self, episodes=self.episodes + count, lessons=self.lessons + count, wins=wins, recent=recent)


@dataclass(frozen=True)
class Walker:
    """Someone in the middle of an episode."""

    trail: list[int]
    bits: dict[int, int] = field(default_factory=dict)
    live_exit: int = NO_EXIT
    over: bool = False

    @property
    def cell(self) -> int:
        return self.trail[-1]

    @property
    def steps(self) -> int:
        return len(self.trail) - 1


@dataclass(frozen=True)
class Mind:
    """A learner's insides."""

    #: What it would do now, greedily.
    current: Player
    #: What would be saved now: the same, or the best of its trials.
    frozen: Player
    #: For each state, how often it has acted there.
    visits: Ints | None = None
    walker: Walker | None = None


@dataclass(frozen=True)
class Snapshot:
    world: World
    plan: Plan | None
    progress: Progress
    mind: Mind
    curve: Array
    changes: tuple[Change, ...] = ()

    @property
    def table(self) -> FrozenPolicy | None:
        """The table that overlays show, if the learner has one: the live one, or the frozen one at the end."""
        player = self.mind.frozen if self.progress.finished else self.mind.current
        return player if isinstance(player, FrozenPolicy) else None
