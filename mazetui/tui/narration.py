"""Sentences that say what a watched agent is doing."""

from mazetui.engine.memory import DIRECTION
from mazetui.engine.score import Score
from mazetui.engine.steps import Choice, StepReport, Update
from mazetui.engine.text import counted
from mazetui.engine.world import ACTION_NAMES
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.drawing.numbers import format_gap, format_value
from mazetui.tui.drawing.overlays import Scene
from mazetui.tui.drawing.sprites import ARROWS
from mazetui.tui.facts import shortfall
from mazetui.tui.widgets.readout import Line, bold, inked, muted

_CHOICES = {
    Choice.EXPLORED: ("Explored", "a random move,", Ink.EXIT),
    Choice.EXPLOITED: ("Exploited", "its best move,", Ink.YOU),
    Choice.DRIVEN: ("You drove", "", Ink.GOOD),
    Choice.PLANNED: ("Planned", "", Ink.YOU),
}


def step_lines(scene: Scene, report: StepReport, height: int) -> list[Line]:
    """How the move was chosen, and the updates that it caused, with their numbers."""
    label = scene.snapshot.world.grid.label
    verb, how, ink = _CHOICES[report.choice]
    went = "and stayed" if report.after == report.cell else f"to {label(report.after)}"
    move = f"{how} {ACTION_NAMES[report.action]} from {label(report.cell)} {went}.".strip()
    count = f" {counted(report.update_count, 'update')}, last:" if report.update_count > 1 else ""
    first: Line = [inked(f"{verb}: ", ink, bold=True), move, muted(count)]
    if not report.updates:
        return [first, [muted(report.note)]]
    formula: list[Line] = [[muted("Q ← Q + α·(reward + γ·next − Q)")]] * (height > 2)
    return [first, *formula, *(_equation(scene, update) for update in report.updates[-max(1, height - 2) :])]


def _equation(scene: Scene, update: Update) -> Line:
    old, future, new = (format_value(value, 7) for value in (update.old, update.future, update.new))
    sees_cells = scene.snapshot.table is not None
    where = f"{scene.snapshot.world.grid.label(update.state // scene.memory.states)} " if sees_cells else ""
    sum_ = f"{old} + {update.alpha:.3g}·({update.reward:g} + {update.gamma:g}·{_signed(future)} − {_signed(old)})"
    return [f"Q({where}{ARROWS[update.action]}) ← {sum_} = ", bold(new)]


def _signed(number: str) -> str:
    return f"({number})" if number.startswith("-") else number


def walk_remark(scene: Scene) -> str:
    """What is worth noticing about the walker right now, if anything."""
    world, walker = scene.snapshot.world, scene.walker
    place = world.grid.label(walker.cell)
    if walker.over:
        if walker.cell == walker.live_exit or world.wins[walker.cell]:
            return f"Out, in {counted(walker.steps, 'step')}."
        if world.ends[walker.cell]:
            return f"It fell into the hole at {place}."
        if world.hides_exit and set(world.exits) <= set(walker.trail):
            arrivals = sorted(map(walker.trail.index, world.exits))
            terms = f"{' + '.join(map(str, arrivals))} = " * (len(arrivals) <= 8)
            return f"It has tried every exit. Its score sums the arrivals: {terms}{sum(arrivals):,}."
        mind = scene.snapshot.mind
        if mind.frozen is not mind.current and not scene.snapshot.progress.finished:
            return f"Its latest policy is stuck around {place}. The best one so far is kept."
        return f"It is stuck around {place}."
    recent = walker.trail[-4:]
    junctions = [cell for cell in recent if (world.moves[cell] != cell).sum() > 2 and cell in walker.trail[:-4]]
    if junctions and scene.memory == DIRECTION:
        return f"Back at {world.grid.label(junctions[-1])}: the marks there differ now, so it can choose another way."
    return ""


def training_story(scene: Scene, score: Score, shows_policy: bool) -> Line:
    """One line for someone who touches nothing."""
    world, progress = scene.snapshot.world, scene.snapshot.progress
    short = shortfall(world, score)
    remark = walk_remark(scene)
    if progress.finished and (scene.walker.over or not remark):
        missed = "It runs out of steps." if short is None else f"It ends {format_gap(short)} from the optimum."
        result = "It has reached the optimum." if score.is_optimal else missed
        return [inked(result, Ink.GOOD, bold=True), " Press r to race it, or m to look inside a cell."]
    if remark:
        return [remark]
    if shows_policy:
        return [muted("Training runs on, too fast to see. This is its greedy policy as it stands.")]
    if progress.episodes < 3:
        return [
            muted(
                "It knows nothing yet, so it wanders."
                + " Each move leaves a mark in its cell." * bool(scene.memory.bits)
            )
        ]
    return [muted(f"Learning step by step{': ★ is the live exit, which it cannot see' * world.hides_exit}.")]
