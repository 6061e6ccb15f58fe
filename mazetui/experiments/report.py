"""A short Markdown report, with the same findings as data."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazetui.engine.extras import has_extra
from mazetui.engine.files import write_text
from mazetui.experiments.sweep import Estimate, Sweep
from mazetui.experiments.tables import write_sweep
lazy from mazetui.experiments.figures import write_figure

REPORT = "report.md"
FIGURES = ("paths.png", "lake-4x4.png", "lake-8x8.png")


@dataclass
class Report:
    title: str
    sweep: Sweep
    #: Paragraphs, headings and tables, in Markdown.
    blocks: list[str] = field(default_factory=list)
    tables: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    findings: list[str] = field(default_factory=list)
    #: For each file, its caption and a function that draws it.
    figures: dict[str, tuple[str, Callable[[], Any]]] = field(default_factory=dict)

    def table(self, title: str, note: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        cells = [[str(cell) for cell in row] for row in rows]
        self.tables[title] = [dict(zip(headings, row, strict=True)) for row in cells]
        lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *cells)]
        self.blocks += [f"## {title}", note, "\n".join(lines)]

    @property
    def markdown(self) -> str:
        findings = "\n".join(f"- {finding}" for finding in self.findings)
        return "\n\n".join([f"# {self.title}", *self.blocks, "## Findings", findings]) + "\n"

    def to_json(self) -> dict[str, Any]:
        totals = {key: value for key, value in self.sweep.to_json().items() if key != "runs"}
        return {"title": self.title, "tables": self.tables, "findings": self.findings, **totals}

    def write(self, out: Path) -> None:
        write_sweep(self.sweep, out, figures=False)
        pictures = "\nInstall the `plots` extra for the figures.\n"
        if has_extra("plots"):
            for name, (_, draw) in self.figures.items():
                write_figure(draw(), out / name)
            pictures = "\n## Figures\n" + "".join(
                f"\n{text}\n\n![]({name})\n" for name, (text, _) in self.figures.items()
            )
        write_text(out / REPORT, self.markdown + pictures)


def difference(first: Estimate, second: Estimate) -> int:
    """1 or -1 if `first` is above or below `second` by more than two standard errors of the difference, else 0."""
    margin = 2 * math.hypot(first.stderr, second.stderr) + 1e-9
    return (first.mean > second.mean + margin) - (first.mean < second.mean - margin)
