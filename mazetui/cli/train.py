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
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the run here, as it goes.")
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
                save, force = saved.path, True
            result = api.resume(saved, save=save, force=force, **common)
        else:
            result = api.train(rules.load(maze or ""), save=save, force=force, autosave=True, **training, **common)

    if as_json:
        print_json(result.to_json() | {"save": result.path and str(result.path)})
    else:
        print_rows(f"{result.title} on {result.world.title}", _rows(result))
    if caught() and not result.progress.finished:
        raise click.exceptions.Exit(128 + caught())


@contextmanager
def _signals_caught() -> Iterator[Callable[[], int]]:
    """Lets training end at its next slice. Yields a function that gives the signal's number, or 0."""
    caught, numbers = [0], [signal.SIGINT, signal.SIGTERM]
    # Under nohup a hang-up is ignored, and the run goes on.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda number, frame: caught.append(number)) for number in numbers}
    try:
        yield lambda: caught[-1]
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _rows(result: Save) -> Iterator[Row]:
    progress, path = result.progress, result.path
    yield from score_rows(result.world, result.score, result.diagnosis() if progress.finished else None)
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
