"""A sweep's results as files."""

import csv
import io
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from mazetui.engine.extras import has_extra
from mazetui.engine.files import check_writable, write_text
from mazetui.experiments.batches import Row
from mazetui.experiments.sweep import JOURNAL, RESULTS, Sweep
lazy from mazetui.experiments.figures import learning_curves, write_figure

SWEEP_FILES = ("runs.csv", "summary.csv", RESULTS, "curves.png", "curves.svg")


def claim_folder(out: str | os.PathLike[str] | None, names: Iterable[str], force: bool) -> Path | None:
    """Check before the work. Files that an earlier sweep wrote may be replaced; anyone else's may not."""
    if out is None:
        return None
    for name in names:
        check_writable(Path(out, name), force or os.path.exists(Path(out, JOURNAL)))  # noqa: PTH110
    return Path(out)


def write_sweep(sweep: Sweep, out: Path, figures: bool = True) -> None:
    write_text(out / "runs.csv", as_csv(sweep.runs))
    write_text(out / "summary.csv", as_csv(sweep.summary))
    write_text(out / RESULTS, json.dumps(sweep.to_json()))
    if not (figures and has_extra("plots")):
        return
    figure = learning_curves(sweep.groups)
    for name in SWEEP_FILES[3:]:
        write_figure(figure, out / name)


def as_csv(rows: Sequence[Row]) -> str:
    flat = [_flattened(row) for row in rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in flat for name in row)))
    writer.writeheader()
    writer.writerows(flat)
    return text.getvalue()


def _flattened(row: Row) -> Row:
    cells: Row = {}
    for name, value in row.items():
        inner = {f"{name}.{key}": each for key, each in value.items()} if isinstance(value, dict) else {name: value}
        cells |= {key: _inert(each) for key, each in inner.items()}
    return cells


def _inert(value: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(value, list):
        return json.dumps(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
