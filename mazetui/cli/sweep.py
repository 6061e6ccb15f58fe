"""`sweep` and `reproduce`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from mazetui import api
from mazetui.cli import options, training_options
from mazetui.cli.options import Command, WorldOptions
from mazetui.cli.output import print_json, print_table, progress_bar
from mazetui.engine.errors import MazetuiError
from mazetui.engine.extras import has_extra
from mazetui.engine.text import counted
from mazetui.experiments.memory_paper import network_core_seconds
from mazetui.experiments.sweep import Group, Sweep
from mazetui.experiments.workers import core_count
from mazetui.tui.drawing.ascii import for_encoding
from mazetui.tui.drawing.numbers import format_gap
lazy from mazetui.tui.drawing.chart import Series
lazy from mazetui.tui.drawing.curves import against_optimum
lazy from mazetui.tui.drawing.frame import Ink

_MOST_CHARTS = 6
_LINES = dict(zip("abcdef", ("cyan", "magenta", "yellow", "blue", "red", "white"), strict=True))


def _venue_options(command: Command) -> Command:
    return options.stacked(
        command,
        click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use.  [default: all]"),
        click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
        click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Write tables and figures here."),
        options.force,
        options.as_json,
    )


@click.command()
@options.maze_argument("mazes", nargs=-1, required=True)
@click.option("--seeds", type=click.IntRange(1), default=10, metavar="N", help="Seeds from --seed on.  [default: 10]")
@training_options.training_options
@options.listed_world_options
@_venue_options
def sweep(mazes: Sequence[str], training: dict[str, Any], rules: WorldOptions, as_json: bool, **venue: Any) -> None:
    """Train every combination of options over many seeds.

    Any training option, --success-rate and --step-limit may be a list. The same command resumes an interrupted sweep.

    \b
    Example:
      mazetui sweep cross t-shaped --memory none,direction --alpha 0.01,0.1 --seeds 10 --out results
    """
    names = [name for maze in mazes for name in ([maze] if Path(maze[:200]).exists() else maze.split(",")) if name]
    with _resumable("Sweeping") as show:
        result = api.sweep(names, on_progress=show, **rules.values, **training, **venue)
    if as_json:
        print_json(result.to_json())
    else:
        _print_sweep(result, venue["out"])
    _complain_of_failures(result)


@contextmanager
def _resumable(label: str) -> Iterator[Callable[[float], None]]:
    try:
        with progress_bar(label) as show:
            yield show
    except KeyboardInterrupt:
        click.echo("Stopped. The finished runs are kept, and the same command goes on from there.", err=True)
        raise click.exceptions.Exit(130) from None


def _print_sweep(result: Sweep, out: Path | None) -> None:
    worlds = list(dict.fromkeys(group.configuration.world for group in result.groups))
    for world in worlds[:_MOST_CHARTS]:
        _print_curves(
            [group for group in result.groups if group.configuration.world is world and group.column("episodes")]
        )
    rows = []
    for group, summary in zip(result.groups, result.summary, strict=True):
        each, style = group.configuration, ".4f" if group.configuration.world.is_lake else ",.1f"
        figures = [format(summary[name], style) if summary["runs"] else "-" for name in ("mean", "stderr", "optimum")]
        gap = "-" if summary["gap"] is None else for_encoding(format_gap(summary["gap"]))
        rows.append([each.world.title, each.label or each.any_plan.agent.title, str(summary["runs"]), *figures, gap])
    print_table(["World", "Options", "Runs", "Mean", "S.e.", "Optimum", "Gap"], rows, text_columns=2)
    resumed = f", and {counted(result.resumed, 'run')} from before" if result.resumed else ""
    click.echo(f"\n{counted(result.env_steps, 'step')} in {result.train_seconds:.2f} s{resumed}.")
    if out:
        pictures = "curves.png and curves.svg" if has_extra("plots") else "but no figures, which need the plots extra"
        click.echo(f"In {out}: summary.csv, runs.csv, results.json, {pictures}.")


def _print_curves(groups: Sequence[Group]) -> None:
    if not groups:
        return
    world, shown = groups[0].configuration.world, list(zip(_LINES, groups, strict=False))
    # Inks beyond the palette's stand for the lines' colours. Without colour, a letter ends each line.
    colours = {Ink.GOOD: "green"} | dict(enumerate(_LINES.values(), Ink.HEAT))
    series = [
        Series(x, mean, ink, stderr, tag=tag * (len(shown) > 1))
        for ink, (tag, group) in enumerate(shown, Ink.HEAT)
        for x, mean, stderr in [group.curve]
    ]
    frame = against_optimum(world, series, max(each.x[-1] for each in series)).draw(76, 12)
    click.secho(world.title, bold=True)
    for y in range(12):
        click.echo("".join(click.style(for_encoding(text), colours.get(ink)) for text, ink, _ in frame.runs(y)))
    for tag, group in shown if len(shown) > 1 else ():
        click.echo(f"  {click.style(tag, _LINES[tag])}  {group.configuration.label}")
    click.echo()


def _complain_of_failures(result: Sweep) -> None:
    if failures := [row for row in result.runs if "error" in row]:
        first = f"seed {failures[0]['seed']} on {failures[0]['maze']}: {failures[0]['error']}"
        raise MazetuiError(
            f"{counted(len(failures), 'run')} failed, and the same command tries them again. First, {first}"
        )


@click.command()
@click.argument("paper", type=click.Choice(["memory", "decay"]))
@click.option(
    "--trials", type=click.IntRange(1, 1000), default=10, metavar="N", help="Seeds for each cell.  [default: 10]"
)
@click.option("--deep", is_flag=True, help="memory: add PPO, A2C and DQN, at a reduced budget.")
@click.option("--full", is_flag=True, help="With --deep: the paper's full budget, which needs a cluster.")
@_venue_options
def reproduce(paper: str, as_json: bool, **given: Any) -> None:
    """Measure one of the two papers again, and write a report.

    \b
    Example:
      mazetui reproduce memory --out memory-report
    """
    if given["deep"] and paper == "memory":
        _estimate_time(given["trials"], given["full"], given["jobs"], given["scheduler"])
    with _resumable("Reproducing") as show:
        report = api.reproduce(paper, on_progress=show, **given)
    if as_json:
        print_json(report.to_json())
    else:
        click.echo(report.markdown + (f"\nThe report and its figures are in {given['out']}." if given["out"] else ""))
    _complain_of_failures(report.sweep)


def _estimate_time(trials: int, full: bool, jobs: int | None, scheduler: str | None) -> None:
    cores = 1 if scheduler else jobs or core_count()
    minutes = network_core_seconds(trials, full) / cores / 60
    duration = f"{minutes:.0f} minutes" if minutes < 180 else f"{minutes / 60:,.0f} hours"
    where = "of one core, shared among the cluster's" if scheduler else f"on {counted(cores, 'core')}"
    click.echo(f"The networks will take up to about {duration} {where}.", err=True)
