"""Learning curves as charts."""

from collections.abc import Sequence

from mazetui.engine.snapshot import Snapshot
from mazetui.engine.solve import solve
from mazetui.tui.drawing.chart import Chart, Series
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.drawing.numbers import compact

RUN_INKS = (Ink.YOU, Ink.RIVAL, Ink.EXIT)


def score_chart(snapshots: Sequence[Snapshot]) -> Chart:
    world = snapshots[0].world
    optimum = solve(world).optimum
    series = [Series(s.curve["episodes"], s.curve["frozen"], ink) for s, ink in zip(snapshots, RUN_INKS, strict=False)]
    end = max(1, *(snapshot.progress.episodes for snapshot in snapshots))
    if world.is_lake:
        return Chart(series, end, (0, optimum or 1), "{:.0%}".format, target=optimum)
    worst = world.step_limit * len(world.live_exits)
    return Chart(series, end, (min(optimum, worst), max(optimum, worst)), compact, True, optimum)
