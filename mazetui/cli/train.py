"""`train`."""

import shlex
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from mazetui import api
from mazetui.cli import options, training_options
from mazetui.cli.options import WorldOptions
from mazetui.cli.output import Row, print_json, print_rows, progress_bar, score_rows
from mazetui.engine import catalog
from mazetui.engine.agents.settings import shown
from mazetui.engine.errors import MazetuiError
from mazetui.engine.saves import Save
from mazetui.engine.text import counted


@click.command()
@options.maze_argument(required=False)
@training_options.training_options
@options.world_options
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Stop then, with a save that resumes.",
)
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Where to write the result.")
@options.force
@click.option("--resume", type=click.Path(), metavar="SAVE", help="Finish an interrupted run.")
@options.as_json
def train(
    maze: str | None,
    training: dict[str, Any],
    rules: WorldOptions,
    time_limit: float | None,
    save: Path | None,
    force: bool,
    resume: str | None,
    as_json: bool,
) -> None:
    """Train an agent without a screen, then freeze and score it.

    Settings that you leave out are chosen from the size and kind of the world.

    \b
    Example:
      mazetui train cross --preset paper --save cross.npz
    """
    if resume and (maze or training or rules.given):
        raise MazetuiError("--resume takes the world and the settings from the save. Leave them out.")
    if not resume and not maze:
        raise MazetuiError("Name a maze to train on, such as 'mazetui train cross', or use --resume SAVE.")

    with _signals_caught() as caught, progress_bar("Training") as show:

        def keep_going(run: api.Run) -> bool:
            show(run.progress.fraction)
            return not caught()

        common: dict[str, Any] = {"time_limit": time_limit, "callback": keep_going}
        if resume:
            saved = api.load(resume)
            if save is None and not saved.progress.finished:
                save, force = catalog.find_save(resume), True
            result = api.resume(saved, save=save, force=force, **common)
        else:
            result = api.train(rules.load(maze or ""), save=save, force=force, **training, **common)
        if save is None and result.plan and not result.progress.finished:
            save = catalog.new_save_path(result.world, result.plan.agent.name)
            api.save(result, save)

    if as_json:
        print_json(result.to_json() | {"save": save and str(save)})
    else:
        print_rows(f"{result.title} on {result.world.title}", _rows(result, save))
    if caught() and not result.progress.finished:
        raise click.exceptions.Exit(128 + caught())


@contextmanager
def _signals_caught() -> Iterator[Callable[[], int]]:
    """Lets training end at its next slice. Yields a function that gives the signal's number, or 0."""
    caught = [0]
    before = signal.signal(signal.SIGINT, lambda number, frame: caught.append(number))
    try:
        yield lambda: caught[-1]
    finally:
        signal.signal(signal.SIGINT, before)


def _rows(result: Save, path: Path | None) -> Iterator[Row]:
    progress = result.progress
    yield from score_rows(result.world, result.score, result.diagnosis())
    work = f"{counted(progress.episodes, 'episode')}, {counted(progress.env_steps, 'step')}"
    yield "Trained", f"{work} in {result.train_seconds:.2f} s"
    if result.plan:
        settings = {"seed": result.plan.seed, **asdict(result.plan.settings)}
        yield "Settings", " ".join(f"{name.replace('_', '-')}={shown(value)}" for name, value in settings.items())
    if path:
        yield "Saved to", str(path)
    if path and not progress.finished:
        yield (
            "Unfinished",
            f"stopped at {progress.fraction:.0%}. Go on with: mazetui train --resume {shlex.quote(str(path))}",
        )
