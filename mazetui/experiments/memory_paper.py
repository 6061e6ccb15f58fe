"""Pisheh Var, Fairbank and Samothrakis (2023), measured again."""

from collections.abc import Callable, Iterator
from typing import Any

from mazetui.engine.catalog import BUILT_IN, load_world
from mazetui.engine.saves import Save
from mazetui.engine.score import score
from mazetui.engine.solve import solve
from mazetui.engine.training import train_to_end
from mazetui.engine.world import World
from mazetui.experiments.design import Configuration
from mazetui.experiments.report import Report, difference
from mazetui.experiments.sweep import Estimate, Group, Venue, run_sweep
lazy from mazetui.experiments.figures import frozen_paths, learning_curves

TITLE = "Finding Eulerian Tours in Mazes Using a Memory-Augmented Fixed Policy Function"
TRIALS = 10
MAZES = BUILT_IN[:5]
#: Unless the full budget is asked for, each network gets this many steps and trials.
REDUCED_STEPS, REDUCED_TRIALS = 20_000, 3
NETWORKS = ("ppo", "a2c", "dqn")

# In the order of MAZES. The two Q columns are from the authors' repository, Kodaks94/MemoryTABQ.
_PUBLISHED: dict[str, list[tuple[float, float]]] = {
    "A*": [(4, 0), (30, 0), (16, 0), (32, 0), (232, 0)],
    "Q + memory": [(4.0, 0), (30.4, 0.4), (16.0, 0), (32.0, 0), (390.8, 124.9)],
    "Q alone": [(501.0, 0), (902.6, 64.9), (703.6, 80.7), (1701.2, 81.3), (1951.7, 48.3)],
    "Wall follower": [(4, 0), (221, 0), (42, 0), (32, 0), (1731, 0)],
}
_IN_THE_PAPER_ITSELF = Estimate(931.661, 0)
_PAPERS: dict[str, dict[str, Any]] = {
    "Q + memory": {"preset": "paper"},
    "Q alone": {"preset": "paper", "memory": "none"},
    "Q + one bit": {"preset": "paper", "memory": "visited"},
}
_OURS = ("q", "q-lambda", "mapper")
_FOURFOLD = "Q + memory, fourfold"

Results = Callable[[str, World], Estimate]


def reproduce(venue: Venue, trials: int = TRIALS, deep: bool = False, full: bool = False) -> Report:
    worlds, seeds = [load_world(name) for name in MAZES], range(trials)
    columns = _PAPERS | {agent: {"agent": agent} for agent in _OURS}
    design = [Configuration(worlds[-1], {"preset": "paper", "episodes": 400_000}, seeds, _FOURFOLD)]
    design += [
        Configuration(world, options, seeds, label) for world in worlds[::-1] for label, options in columns.items()
    ]
    design += network_design(worlds, trials, full) if deep else []
    sweep = run_sweep(design, venue)
    groups = {(group.configuration.label, group.configuration.world): group for group in sweep.groups}
    others = _follower_scores(worlds, seeds) | {("A*", world): Estimate(solve(world).optimum, 0) for world in worlds}

    def result(label: str, world: World) -> Estimate:
        return others.get((label, world)) or groups[label, world].score

    report = Report(TITLE, sweep)
    report.blocks.append(
        f"M. Pisheh Var, M. Fairbank and S. Samothrakis, Computing Conference 2023. Scores are steps summed over the "
        f"exits, as mean ± standard error of {trials} trials. Two figures agree if they are within two standard errors."
    )
    _published_beside_measured(report, worlds, result)
    _budgets(report, worlds[-1], result)
    _our_learners(report, worlds, result)
    if deep:
        _networks(report, worlds, result, full)
    shown: list[Group] = [groups[label, world] for world in worlds for label in _PAPERS]
    report.figures["paths.png"] = (
        "The frozen paths of Q + memory, seed 0.",
        lambda: frozen_paths(_examples(worlds)),
    )
    report.figures["curves.png"] = (
        "Learning curves with the paper's settings.",
        lambda: learning_curves(shown),
    )
    return report


def network_design(worlds: list[World], trials: int, full: bool) -> list[Configuration]:
    budget, seeds = ({}, range(trials)) if full else ({"steps": REDUCED_STEPS}, range(min(trials, REDUCED_TRIALS)))
    return [
        Configuration(world, {"agent": agent, "memory": memory, "preset": "paper"} | budget, seeds, f"{agent} {memory}")
        for world in worlds
        for agent in NETWORKS
        for memory in ("direction", "none")
    ]


def network_core_seconds(trials: int, full: bool) -> float:
    """At most about this long on one core, going by a short timed run of each network."""
    worlds = [load_world(name) for name in MAZES]
    probes = {agent: train_to_end(worlds[3], agent=agent, preset="paper", steps=2100) for agent in NETWORKS}
    total = 0.0
    for each in network_design(worlds, trials, full):
        settings, probe = each.any_plan.settings, probes[each.options["agent"]]
        steps = min(settings.steps, settings.episodes * each.world.step_limit)
        total += len(each.seeds) * (3 + steps * probe.train_seconds / probe.progress.env_steps)
    return total


def _follower_scores(worlds: list[World], seeds: range) -> dict[tuple[str, World], Estimate]:
    """Trained on `cross` alone, then run frozen on every maze."""
    followers = [train_to_end(worlds[3], agent="wall-follower", preset="paper", seed=seed) for seed in seeds]
    scores = {world: [score(world, follower.player_for(world)).value for follower in followers] for world in worlds}
    return {("Wall follower", world): Estimate.of(values) for world, values in scores.items()}


def _examples(worlds: list[World]) -> list[Save]:
    return [train_to_end(world, preset="paper") for world in worlds]


def _verdict(measured: Estimate, published: Estimate) -> str:
    return ("agrees", "higher", "lower")[difference(measured, published)]


def _published_beside_measured(report: Report, worlds: list[World], result: Results) -> None:
    def rows() -> Iterator[tuple[object, ...]]:
        for label, figures in _PUBLISHED.items():
            differing = []
            for world, figure in zip(worlds, figures, strict=True):
                published, measured = Estimate(*figure), result(label, world)
                yield label, world.name, f"{published:.1f}", f"{measured:.1f}", _verdict(measured, published)
                if difference(measured, published):
                    differing.append(f"{world.name} ({measured.mean:,.1f} against {published.mean:,.1f})")
            agreeing = f"{label} agrees on {len(worlds) - len(differing)} of {len(worlds)} mazes"
            report.findings.append(
                f"{agreeing}; it differs on {', '.join(differing)}." if differing else f"{agreeing}."
            )

    note = "The measured A* is the exact optimum. The wall follower is trained on `cross` alone."
    report.table("Published beside measured", note, ["Agent", "Maze", "Published", "Measured", "Verdict"], rows())


def _budgets(report: Report, world: World, result: Results) -> None:
    short, long = result("Q + memory", world), result(_FOURFOLD, world)
    repository = Estimate(*_PUBLISHED["Q + memory"][-1])
    cases = [("100,000", short, "the paper", _IN_THE_PAPER_ITSELF), ("400,000", long, "the repository", repository)]
    report.table(
        "Both budgets on complex-looped",
        "The authors' program runs one episode for each of the four exits in each of its 100,000 iterations.",
        ["Episodes", "Measured", "Source", "Published", "Verdict"],
        [
            (count, f"{ours:.1f}", source, f"{theirs:.1f}", _verdict(ours, theirs))
            for count, ours, source, theirs in cases
        ],
    )
    for count, ours, source, theirs in cases:
        relation = ("agrees with", "is above", "is below")[difference(ours, theirs)]
        report.findings.append(f"After {count} episodes, {ours:.1f} {relation} {source}'s {theirs.mean:.1f}.")


def _our_learners(report: Report, worlds: list[World], result: Results) -> None:
    labels = ("Q + memory", "Q + one bit", *_OURS)
    report.table(
        "One bit, and our learners",
        "The first two have the paper's settings, and the rest their defaults.",
        ["Maze", "Optimum", *labels],
        [(w.name, solve(w).optimum, *(f"{result(label, w):.1f}" for label in labels)) for w in worlds],
    )
    worse = [w.name for w in worlds if difference(result("Q + one bit", w), result("Q + memory", w)) > 0]
    report.findings.append(f"One bit a cell does worse than four on: {', '.join(worse) or 'no maze'}.")
    for label in ("Q + memory", *_OURS):
        optimal = sum(result(label, world).mean == solve(world).optimum for world in worlds)
        report.findings.append(f"{label} is optimal in every trial on {optimal} of {len(worlds)} mazes.")


def _networks(report: Report, worlds: list[World], result: Results, full: bool) -> None:
    labels = [f"{agent} {memory}" for agent in NETWORKS for memory in ("direction", "none")]
    budget = (
        "The paper's full budget."
        if full
        else f"A reduced budget: {REDUCED_STEPS:,} steps, up to {REDUCED_TRIALS} trials."
    )
    rows = [(world.name, *(f"{result(label, world):.0f}" for label in labels)) for world in worlds]
    report.table("Networks, with and without memory", f"SB3's defaults. {budget}", ["Maze", *labels], rows)
    for agent, claim in zip(NETWORKS, ("helps", "helps", "hurts"), strict=True):
        signs = [difference(result(f"{agent} direction", w), result(f"{agent} none", w)) for w in worlds]
        found = f"Memory helps {agent.upper()} on {signs.count(-1)} mazes and hurts it on {signs.count(1)}"
        report.findings.append(f"{found}; the paper reports that it {claim}.")
