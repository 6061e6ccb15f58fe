"""What headless commands print."""

import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click
lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress

from mazetui.engine.score import MazeScore, Score, gap
from mazetui.engine.text import counted, number, printable
from mazetui.engine.world import World

Row = tuple[str, str]
_MOST_LISTED = 12


def print_json(report: Mapping[str, Any]) -> None:
    click.echo(json.dumps(report, allow_nan=False))


def print_rows(title: str, rows: Iterable[Row]) -> None:
    rows = [(label, printable(value, 2000, keep_spaces=True)) for label, value in rows]
    width = max((len(label) for label, _ in rows), default=0)
    room = max(30, shutil.get_terminal_size().columns - width - 5) if sys.stdout.isatty() else 0
    click.secho(title, bold=True)
    for label, value in rows:
        # Wrapped for people only: a script reading a pipe gets one line a row.
        lines = textwrap.wrap(value, room, break_long_words=False, break_on_hyphens=False) if room else [value]
        click.echo(f"  {label:<{width}}  " + f"\n{'':{width + 4}}".join(lines))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int) -> None:
    """The first `text_columns` are set left, and the rest right."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        cells = (f"{cell:{'<' if at < text_columns else '>'}{widths[at]}}" for at, cell in enumerate(row))
        click.secho("  ".join(cells), bold=row is headings or None)


def listed(items: Iterable[str], separator: str = ", ") -> str:
    items = list(items)
    rest = len(items) - _MOST_LISTED
    return separator.join(items[:_MOST_LISTED]) + (f" and {rest} more" if rest > 0 else "")


def score_rows(world: World, score: Score, diagnosis: str | None) -> Iterator[Row]:
    if isinstance(score, MazeScore):
        sampled = f" +/- {score.stderr:.1f} (sampled)" if score.stderr is not None else ""
        each = f" ({listed(map(number, score.steps_per_exit), ' + ')})" if world.hides_exit else ""
        yield "Score", f"{number(score.total_steps)} steps{sampled}{each}"
        yield "Exits found", f"{score.exits_found} of {len(score.steps_per_exit)}"
        best = score.optimal_steps
        label = "Optimum" if score.exact or score.stderr is not None else "Best tour found"
        if best is None:
            yield label, "none: an exit cannot be reached"
        elif not score.finds_all:
            yield label, counted(best, "step")
        else:
            verdict = "reached" if score.is_optimal else f"gap {gap(world, score.total_steps, best):.1%}"
            yield label, f"{counted(best, 'step')} ({verdict})"
    else:
        sampled = f" +/- {score.stderr:.4f} (sampled)" if score.stderr is not None else ""
        steps = f", in {number(score.steps)} steps" if score.steps is not None and score.success == 1 else ""
        yield "Success", f"{score.success:.6f}{sampled}{steps}"
        yield "Optimum", f"{score.optimal_success:.6f}" + (" (reached)" if score.is_optimal else "")
    yield "Step limit", f"{score.step_limit:,}"
    if diagnosis:
        yield "Diagnosis", diagnosis


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A function that shows the share done, on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task(escape(label), total=1)
        yield lambda fraction: bar.update(task, completed=fraction)
