"""Figures, with matplotlib. Import this only where the `plots` extra is installed."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from mazetui.engine.curve import training_success
from mazetui.engine.files import replacing
from mazetui.engine.grid import HOLE, WALL
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.saves import Save
from mazetui.engine.score import format_score
from mazetui.engine.solve import solve
from mazetui.engine.walks import Walk
from mazetui.experiments.sweep import Group

_MOST_PANELS = 12
_MOST_LINES = 10


def write_figure(figure: Figure, path: Path) -> None:
    with replacing(path) as file, warnings.catch_warnings(action="ignore"):  # A name may hold glyphs that fonts lack.
        figure.savefig(file, format=path.suffix[1:], dpi=180)


def _panels(rows: int, cols: int, width: float, height: float) -> tuple[Figure, Any]:
    figure = Figure((width * cols, height * rows), layout="constrained")
    return figure, figure.subplots(rows, cols, squeeze=False)


def learning_curves(groups: Sequence[Group]) -> Figure:
    worlds = list(dict.fromkeys(group.configuration.world for group in groups))[:_MOST_PANELS]
    cols = min(3, len(worlds))
    figure, panels = _panels(-(-len(worlds) // cols), cols, 6, 4.4)
    for axes in panels.flat[len(worlds) :]:
        axes.remove()
    for world, axes in zip(worlds, panels.flat, strict=False):
        own = [group for group in groups if group.configuration.world is world and group.column("episodes")]
        for index, group in enumerate(own):
            episodes, mean, stderr = group.curve
            label = group.configuration.label or group.configuration.any_plan.title
            (line,) = axes.plot(episodes, mean, label=label if index < _MOST_LINES else None)
            axes.fill_between(episodes, mean - stderr, mean + stderr, color=line.get_color(), alpha=0.25, linewidth=0)
        optimum = solve(world).optimum
        axes.axhline(
            optimum, color="black", linestyle="--", linewidth=1, label=f"optimum, {format_score(world, optimum)}"
        )
        axes.set_title(world.title, parse_math=False)
        axes.set(xlabel="Episodes", ylabel=f"Frozen {'success' if world.is_lake else 'score, steps'} (mean ± s.e.)")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        if not world.is_lake:
            axes.set_yscale("log")
            axes.yaxis.set(
                major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:,.0f}", minor_formatter=NullFormatter()
            )
        axes.grid(alpha=0.25)
        axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2, fontsize="small")
    return figure


def frozen_paths(saves: Sequence[Save]) -> Figure:
    figure, panels = _panels(1, len(saves), 3, 3.2)
    for save, axes in zip(saves, panels.flat, strict=True):
        grid, walk = save.world.grid, Walk(save.world, save.player.fresh()).finish()
        rows, cols = np.divmod(walk.episode.trail, grid.cols)
        # The path drifts a little, so that the way back does not hide the way there.
        drift = np.linspace(-0.25, 0.25, len(rows))
        axes.imshow(grid.tiles == WALL, cmap="Greys", vmax=2)
        axes.plot(cols + drift, rows + drift, linewidth=1.2)
        marks = {save.world.starts[0]: "S"} | dict.fromkeys(save.world.exits, "?")
        for cell, mark in (marks | {cell: str(place) for place, cell in enumerate(walk.arrivals, 1)}).items():
            axes.text(*grid.position(cell)[::-1], mark, ha="center", va="center", weight="bold")
        axes.set(title=f"{save.world.name}: {save.score.value:,}", xticks=[], yticks=[])
    return figure


def schedules(saves: Mapping[str, Save]) -> Figure:
    """A column for each schedule: its epsilon, its strip of outcomes and its final Q-table."""
    figure = Figure((3.2 * len(saves), 6.4), layout="constrained")
    panels = figure.subplots(3, len(saves), squeeze=False, height_ratios=[2, 0.6, 4])
    for (name, save), (epsilon, strip, table) in zip(saves.items(), panels.T, strict=True):
        curve, grid = save.curve, save.world.grid
        epsilon.plot(curve["episodes"], curve["epsilon"])
        epsilon.set(title=name, ylim=(-0.03, 1.03), ylabel="Epsilon")
        span = (0, curve["episodes"][-1], 0, 1)
        strip.imshow([training_success(curve)[1:]], cmap="Greens", vmin=0, vmax=1, aspect="auto", extent=span)
        strip.set(xlabel="Episodes (dark: won)", xticks=span[:2], yticks=[])
        assert isinstance(save.player, FrozenPolicy)
        # Each cell is three by three, with an action's value at each edge.
        picture = np.full((grid.rows, 3, grid.cols, 3), np.nan)
        for action, (row, col) in enumerate([(1, 0), (2, 1), (1, 2), (0, 1)]):
            picture[:, row, :, col] = save.player.values[:, action].reshape(grid.tiles.shape)
        table.imshow(np.where(picture > 0, picture, np.nan).reshape(3 * grid.rows, -1), vmin=0, vmax=1)
        for cell in np.flatnonzero(save.world.ends).tolist():
            row, col = grid.position(cell)
            table.text(3 * col + 1, 3 * row + 1, "H" if grid.flat[cell] == HOLE else "G", ha="center", va="center")
        table.set(
            xticks=np.arange(grid.cols) * 3 - 0.5, yticks=np.arange(grid.rows) * 3 - 0.5, xlabel="Non-zero Q-values"
        )
        table.tick_params(length=0, labelleft=False, labelbottom=False)
        table.grid(True)
    return figure
