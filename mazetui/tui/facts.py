"""Lines of text about memories, values and scores, for the panels."""

import itertools

from mazetui.engine.memory import DIRECTION, Memory
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.score import MazeScore, Score, format_score, stated_gap
from mazetui.engine.snapshot import RECENT_EPISODES, Progress, Snapshot
from mazetui.engine.solve import solve
from mazetui.engine.world import ACTION_NAMES, DOWN, LEFT, RIGHT, UP, World
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.drawing.numbers import format_gap, format_value
from mazetui.tui.drawing.sprites import ARROWS
from mazetui.tui.widgets.readout import Line, Part, bold, fact, inked, muted

_COMPASS = {"N": UP, "S": DOWN, "E": RIGHT, "W": LEFT}


def memory_lines(world: World, memory: Memory, cell: int, bits: int) -> list[Line]:
    if not memory.bits:
        return [[muted(f"At {world.grid.label(cell)} (no memory)")]]
    names = _COMPASS if memory == DIRECTION else {"visited": 0}
    parts: list[Part] = []
    for name, bit in names.items():
        parts.append(inked(f"{name}■ ", Ink.MEMORY, bold=True) if bits >> bit & 1 else muted(f"{name}□ "))
    return [fact(f"Memory at {world.grid.label(cell)}", *parts, width=16)]


def value_lines(table: FrozenPolicy, state: int) -> list[Line]:
    """The four values of a state, two to a line, with the greedy action marked."""

    def entry(action: int) -> Part:
        name = ACTION_NAMES[action].ljust(4 if action in (LEFT, UP) else 5)
        text = f"{ARROWS[action]} {name} {format_value(table.values[state, action]):>6}"
        return inked(f"{text}◂", Ink.YOU, bold=True) if action == table.actions[state] else f"{text} "

    return [[entry(LEFT), " ", entry(RIGHT)], [entry(UP), " ", entry(DOWN)]]


def shortfall(world: World, score: Score) -> float | None:
    short = stated_gap(world, score.value, score.finds_all)
    # Beside two percentages, people expect their difference.
    return solve(world).optimum - score.value if world.is_lake and short else short


def score_lines(world: World, score: Score) -> list[Line]:
    value, optimum = score.value, solve(world).optimum
    unit, short = "success" if world.is_lake else "steps", shortfall(world, score)
    missed = muted("missed" if short is None else f"gap {format_gap(short)}")
    verdict = inked("reached ✓", Ink.GOOD, bold=True) if score.is_optimal else missed
    lines = [
        fact("Frozen policy", bold(format_score(world, value)), f" {unit}"),
        fact("Optimum", f"{format_score(world, optimum)} ", verdict),
    ]
    if isinstance(score, MazeScore):
        lines.append(fact("Exits found", f"{score.exits_found} of {len(score.steps_per_exit)}"))
    return lines


def standing(snapshot: Snapshot, score: Score) -> Line:
    """A short line to compare learners by. On a lake they differ most in what their training wins."""
    world, progress = snapshot.world, snapshot.progress
    frozen = bold(format_score(world, score.value))
    if world.is_lake and progress.lessons:
        return [muted("frozen "), frozen, muted(" won "), bold(f"{progress.wins / progress.lessons:.0%}")]
    return [frozen, muted(f"{' steps' * (not world.is_lake)}, optimum {format_score(world, solve(world).optimum)}")]


def outcome_strip(progress: Progress, width: int) -> Line:
    """The latest episodes, oldest first: a tall bar for a win and a low one for a failure."""
    count = max(0, min(width - 15, RECENT_EPISODES, progress.lessons))
    outcomes = (progress.recent >> age & 1 for age in reversed(range(count)))
    runs = ((won, len(list(run))) for won, run in itertools.groupby(outcomes))
    return fact("Latest wins", *(inked("▇" * n, Ink.GOOD) if won else inked("▁" * n, Ink.BAD) for won, n in runs))
