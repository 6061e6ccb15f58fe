"""Xu's comparison of epsilon schedules on Frozen Lake, measured again, with its open questions."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

lazy from matplotlib.figure import Figure

from mazetui.engine.catalog import load_world
from mazetui.engine.saves import Save
from mazetui.engine.solve import solve
from mazetui.engine.training import train_to_end
from mazetui.engine.world import World
from mazetui.experiments.design import Configuration
from mazetui.experiments.report import Report, difference
from mazetui.experiments.sweep import Estimate, Group, Venue, run_sweep
lazy from mazetui.experiments.figures import schedules

TITLE = "Maze solving problem using q-learning"
TRIALS = 10
LAKES_PER_TRIAL = 10
#: The mean of 0.001 ** x from 0 to 1.
_MEAN_EXPONENTIAL = round((0.001 - 1) / math.log(0.001), 3)
_SCHEDULES: dict[str, dict[str, Any]] = {
    "none": {"decay": "none"},
    "linear": {"decay": "linear"},
    "exponential": {"decay": "exponential"},
    "constant": {"decay": "none", "epsilon": _MEAN_EXPONENTIAL},
}
_FOR_SLIPPERY_ICE = {"alpha": 0.1, "gamma": 0.99}
_COLUMNS = {"training_success": ".3f", "success": ".3f", "nonzero_values": ".0f"}

#: For each schedule, the groups whose runs are pooled.
Setting = Mapping[str, Sequence[Group]]


def reproduce(venue: Venue, trials: int = TRIALS) -> Report:
    plain = [load_world(name) for name in ("lake-4x4", "lake-8x8")]
    slippery = [load_world(world, slippery=True) for world in plain]
    generated = [load_world(f"lake:8x8:{seed}") for seed in range(LAKES_PER_TRIAL * trials)]
    design = [
        Configuration(world, _options(world, name), range(1 if world in generated else trials), name)
        for world in (*slippery, *plain, *generated)
        for name in _SCHEDULES
    ]
    sweep = run_sweep(design, venue)

    def pooled(*worlds: World) -> Setting:
        own = [group for group in sweep.groups if group.configuration.world in worlds]
        return {name: [group for group in own if group.configuration.label == name] for name in _SCHEDULES}

    papers = {world.title: pooled(world) for world in plain}
    beyond = {world.title: pooled(world) for world in slippery} | {
        f"{len(generated)} generated lakes": pooled(*generated)
    }
    report = Report(TITLE, sweep)
    report.blocks.append(
        f"C. Xu. Figures are mean ± standard error of {trials} trials, or of one on each generated 8x8 lake. The "
        f"constant schedule is our control: epsilon stays at {_MEAN_EXPONENTIAL}, the exponential schedule's mean. "
        "A difference counts if it exceeds two standard errors."
    )
    _table(report, "The paper's lakes", "Learning rate 1, discount 0.9; 1,000 and 250,000 episodes.", papers)
    note = "On slippery ice a rate of 1 makes no sense, so there it is {alpha} and the discount {gamma}."
    _table(report, "Slippery ice and other maps", note.format(**_FOR_SLIPPERY_ICE), beyond)
    _judge(report, papers | beyond)
    for world in plain:
        caption = f"Epsilon, outcomes and the final Q-table on {world.name}, seed 0."
        report.figures[f"{world.name}.png"] = (caption, partial(_draw_schedules, world))
    return report


def _options(world: World, schedule: str) -> dict[str, Any]:
    return {"preset": "paper"} | _SCHEDULES[schedule] | (_FOR_SLIPPERY_ICE if world.slips else {})


def _draw_schedules(world: World) -> Figure:
    return schedules(_examples(world))


def _examples(world: World) -> dict[str, Save]:
    return {name: train_to_end(world, **_options(world, name)) for name in _SCHEDULES}


def _estimate(groups: Sequence[Group], column: str) -> Estimate:
    return Estimate.of([value for group in groups for value in group.column(column)])


def _table(report: Report, title: str, note: str, settings: Mapping[str, Setting]) -> None:
    rows = []
    for where, setting in settings.items():
        for name, groups in setting.items():
            optimum = Estimate.of([solve(group.configuration.world).optimum for group in groups]).mean
            won, frozen, filled = (format(_estimate(groups, column), style) for column, style in _COLUMNS.items())
            rows.append((where, name, won, frozen, f"{optimum:.3f}", filled))
    report.table(title, note, ["Lake", "Schedule", "Training success", "Frozen success", "Optimum", "Non-zero Q"], rows)


def _judge(report: Report, settings: Mapping[str, Setting]) -> None:
    claims = [
        ("Exponential decay wins more in training than no exploration", "exponential", "none", "training_success"),
        ("Without exploration the Q-table stays sparser", "exponential", "none", "nonzero_values"),
        ("Exponential decay wins more in training than linear", "exponential", "linear", "training_success"),
        ("A constant epsilon with exponential's mean also beats linear", "constant", "linear", "training_success"),
        ("Exponential decay freezes to a better policy than no exploration", "exponential", "none", "success"),
    ]
    for claim, first, second, column in claims:
        signs = {
            where: difference(_estimate(setting[first], column), _estimate(setting[second], column))
            for where, setting in settings.items()
        }
        verdicts = (
            f"{words} {', '.join(where for where, found in signs.items() if found == sign)}"
            for sign, words in ((1, "holds on"), (-1, "the reverse holds on"), (0, "no clear difference on"))
            if sign in signs.values()
        )
        report.findings.append(f"{claim}: {'; '.join(verdicts)}.")
