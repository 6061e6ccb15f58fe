"""Why a result falls short, in a sentence or two."""

from collections import Counter

import numpy as np

from mazetui.engine import chances
from mazetui.engine.agents.registry import Plan
from mazetui.engine.memory import NO_MEMORY, VISITED
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.score import MazeScore, Score, gap
from mazetui.engine.snapshot import Progress
from mazetui.engine.solve import solve
from mazetui.engine.table_faults import table_fault
from mazetui.engine.text import counted, number
from mazetui.engine.walks import Walk
from mazetui.engine.world import ACTION_NAMES, World

# On slippery ice no fixed table reaches the optimum, so this near is as good as it gets.
_CLOSE_ENOUGH_ON_ICE = 0.04
_SPENT_EPSILON = 0.02
_WALKS_ON_ICE = 200


def diagnose(
    world: World, player: Player, score: Score, plan: Plan | None = None, progress: Progress | None = None
) -> str | None:
    """The first cause that applies, or None if the score is as good as can be expected."""
    if cause := _impossible_world(world):
        return cause
    shortfall = gap(world, score.value, solve(world).optimum)
    if shortfall <= _CLOSE_ENOUGH_ON_ICE if world.slips else score.is_optimal:
        return None
    return (
        _needs_memory(world, player)
        or (table_fault(world, player, score) if plan is None and isinstance(player, FrozenPolicy) else None)
        or _starved_of_wins(plan, progress)
        or (_lost_on_ice(world, player) if world.slips else None)
        or (None if isinstance(score, MazeScore) and score.finds_all else _lost(world, player, plan))
        or _roundabout(score, plan, progress)
    )


def _impossible_world(world: World) -> str | None:
    solution = solve(world)
    if solution.optimal_steps is None:
        return "An exit cannot be reached from the start."
    needed = solution.arrivals[-1] if world.hides_exit else solution.optimal_steps
    if needed > world.step_limit:
        best = "tour" if world.hides_exit else "path"
        return f"The step limit, {world.step_limit:,}, is below the best {best}, {needed:,} steps. Raise --step-limit."
    return None


def _needs_memory(world: World, player: Player) -> str | None:
    if isinstance(player, FrozenPolicy) and player.memory == NO_MEMORY and _exits_in_dead_ends(world) > 1:
        return (
            "This maze cannot be solved without memory: a policy that sees only its cell "
            "can never back out of a dead end. Use --memory direction."
        )
    return None


def _exits_in_dead_ends(world: World) -> int:
    """Fill in the dead ends that hold no exit, and count the exits that are then left with one way out."""
    if not world.hides_exit:
        return 0
    ways = (world.moves != np.arange(world.cells)[:, None]).sum(1)
    kept, dead_ends = {*world.exits, *world.starts}, np.flatnonzero(ways == 1).tolist()
    for cell in dead_ends:
        for neighbour in world.moves[cell].tolist() if cell not in kept else ():
            ways[neighbour] -= 1
            if neighbour != cell and ways[neighbour] == 1:
                dead_ends.append(neighbour)
    return int((ways[world.exits] == 1).sum())


def _starved_of_wins(plan: Plan | None, progress: Progress | None) -> str | None:
    if plan is None or progress is None or not progress.lessons:
        return None
    first = getattr(plan.settings, "epsilon", 0)
    spent = progress.first_win_epsilon if progress.wins else progress.epsilon
    ran_out = spent is not None and spent < _SPENT_EPSILON < first
    if not progress.wins:
        never = f"The goal was never reached in {counted(progress.lessons, 'episode')}"
        if ran_out:
            return f"{never}: epsilon ran out first. Raise --episodes, or slow its fall with --decay linear."
        return f"{never}, so there was nothing to learn from. Raise --episodes or --step-limit."
    if ran_out:
        return f"Epsilon ran out first: it was down to {spent:.3f} by the first win. Raise --episodes."
    return None


def _lost(world: World, player: Player, plan: Plan | None) -> str | None:
    label, who = world.grid.label, "The frozen policy" if isinstance(player, FrozenPolicy) else "It"
    for start in world.starts if not player.is_random else ():
        walk = Walk(world, player.fresh(), start=start).finish()
        episode, missed = walk.episode, [cell for cell in world.exits if cell not in walk.arrivals]
        if episode.won or not missed:
            continue
        target = f"the exit at {label(missed[0])}" if world.hides_exit else "the goal"
        if episode.ended:
            return f"{who} walks into the hole at {label(episode.cell)}."
        if not walk.loops:
            return f"{who} is at {label(episode.cell)} when its steps run out, and has not reached {target}."
        advice = "Train for more --episodes." if plan and plan.agent.learns else ""
        if world.hides_exit and isinstance(player, FrozenPolicy) and player.memory in (NO_MEMORY, VISITED):
            advice = "Its memory cannot tell one visit there from the next; use --memory direction."
        return f"{who} loops at {label(episode.cell)} and never reaches {target}. {advice}".strip()
    return None


def _lost_on_ice(world: World, player: Player) -> str:
    """Finds the move that costs most: how much worse it is than the best, times how often it is made."""
    values = chances.discounted_values(world, chances.fitting_discount(world))
    regrets = values.max(1, keepdims=True) - values
    moves: Counter[tuple[int, int]] = Counter()
    endings: Counter[str] = Counter()
    for seed in range(_WALKS_ON_ICE):
        episode = Walk(world, player.fresh(), start=world.starts[seed % len(world.starts)], seed=seed).finish().episode
        moves.update(zip(episode.trail, episode.actions, strict=False))
        endings["end in a hole" if episode.ended else "run out of steps"] += not episode.won
    cell, action = max(moves, key=lambda move: moves[move] * regrets[move])
    cause = f"Most failures {endings.most_common(1)[0][0]}."
    if values[cell].argmax() == action:
        return cause
    better = ACTION_NAMES[values[cell].argmax()]
    return f"{cause} The costliest move is {ACTION_NAMES[action]} at {world.grid.label(cell)}, where {better} is best."


def _roundabout(score: Score, plan: Plan | None, progress: Progress | None) -> str | None:
    if not isinstance(score, MazeScore) or score.optimal_steps is None or score.stderr is not None:
        return None
    found = f"It finds the way, but takes {number(score.total_steps - score.optimal_steps)} more steps than the best."
    if plan and plan.agent.name == "mapper" and progress and progress.finished:
        return f"{found} It found no shorter tour that a table of cell and memory can express."
    return f"{found} Try more --episodes, or --agent mapper." if plan and plan.agent.learns else found
