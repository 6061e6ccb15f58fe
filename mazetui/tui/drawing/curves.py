"""Learning curves as charts."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mazetui.engine.arrays import Array
from mazetui.engine.curve import training_success
from mazetui.engine.snapshot import Snapshot
from mazetui.engine.solve import solve
from mazetui.engine.world import World
from mazetui.tui.drawing.chart import Chart, Series
from mazetui.tui.drawing.frame import Frame, Ink
from mazetui.tui.drawing.numbers import compact

RUN_INKS = (Ink.YOU, Ink.RIVAL, Ink.EXIT)
RUN_MARKERS = "abc"
_CHANGE, _RESTART = "▲", "↻"
_SHADES = "·░▒▓█"
_ROOM_FOR_A_CHART = 9
_LABELS = 4


def draw_curves(snapshots: Sequence[Snapshot], first: int, width: int, height: int) -> Frame:
    """As many charts as fit, starting from the `first`, above each run's strip of successes."""
    frame = Frame.blank(height, width)
    if not any(len(snapshot.curve) for snapshot in snapshots):
        return frame
    strips = list(snapshots) if height > 7 and any(snapshot.progress.lessons for snapshot in snapshots) else []
    room = height - len(strips)
    count = max(1, min(len(CHARTS), room // _ROOM_FOR_A_CHART))
    for place in range(count):
        top, bottom = room * place // count, room * (place + 1) // count
        frame.paste(CHARTS[(first + place) % len(CHARTS)](snapshots).draw(width, bottom - top), 0, top)
    looks = zip(RUN_MARKERS, RUN_INKS, strict=True) if strips[1:] else [("wins", Ink.TRAIL)]
    for row, (snapshot, (label, ink)) in enumerate(zip(strips, looks, strict=False), room):
        frame.write(0, row, label.rjust(_LABELS), Ink.MUTED)
        frame.write(_LABELS + 1, row, _strip(snapshot.curve, _last_episode(snapshots), width - _LABELS - 1), ink)
    return frame


def against_optimum(world: World, series: Sequence[Series], last_episode: float) -> Chart:
    optimum, worst = solve(world).optimum, world.step_limit * len(world.live_exits)
    chart = Chart(series, last_episode, (0, optimum or 1), "{:.0%}".format, target=optimum, label_width=_LABELS)
    if world.is_lake:
        return replace(chart, title="Frozen success ╌ optimum")
    span = (min(optimum, worst), max(optimum, worst))
    return replace(chart, title="Frozen score ╌ optimum", y_range=span, label=compact, logarithmic=True)


def score_chart(snapshots: Sequence[Snapshot]) -> Chart:
    series, curve = _series(snapshots, lambda curve: curve["frozen"]), snapshots[0].curve
    if len(snapshots) == 1 and not np.array_equal(curve["score"], curve["frozen"]):
        series.insert(0, Series(curve["episodes"], curve["score"], Ink.WALL, marker="·"))
    return replace(against_optimum(snapshots[0].world, series, _last_episode(snapshots)), marks=_marks(snapshots[0]))


def success_chart(snapshots: Sequence[Snapshot]) -> Chart:
    return _chart(snapshots, _series(snapshots, training_success), "Episodes won in training", (0, 1), "{:.0%}".format)


def epsilon_chart(snapshots: Sequence[Snapshot]) -> Chart:
    series = _series(snapshots, lambda curve: curve["epsilon"])
    top = max(float(np.nan_to_num(each.y).max(initial=0)) for each in series)
    return _chart(snapshots, series, "Epsilon" if top else "Epsilon (none)", (0, top or 1), "{:.2f}".format)


CHARTS = (score_chart, success_chart, epsilon_chart)


def _series(snapshots: Sequence[Snapshot], column: Callable[[Array], Array]) -> list[Series]:
    tags = RUN_MARKERS if len(snapshots) > 1 else [""]
    runs = zip(snapshots, RUN_INKS, tags, strict=False)
    return [Series(snapshot.curve["episodes"], column(snapshot.curve), ink, tag=tag) for snapshot, ink, tag in runs]


def _chart(
    snapshots: Sequence[Snapshot],
    series: list[Series],
    title: str,
    span: tuple[float, float],
    label: Callable[[float], str],
) -> Chart:
    return Chart(
        series, _last_episode(snapshots), span, label, marks=_marks(snapshots[0]), label_width=_LABELS, title=title
    )


def _marks(snapshot: Snapshot) -> list[tuple[float, str]]:
    restarts = snapshot.curve["episodes"][:-1][np.diff(snapshot.curve["attempt"]) > 0]
    return [(episode, _RESTART) for episode in restarts] + [(change.episode, _CHANGE) for change in snapshot.changes]


def _last_episode(snapshots: Sequence[Snapshot]) -> int:
    """The end of the x axis. It follows the curve's points, so that the chart rests between them."""
    return max(1, *(int(snapshot.curve["episodes"].max(initial=0)) for snapshot in snapshots))


def _strip(curve: Array, last_episode: int, width: int) -> str:
    """The whole run, darker where more episodes were won."""
    if len(curve) < 2:
        return ""
    edges = np.linspace(0, last_episode, max(0, width) + 1)
    lessons, wins = (np.diff(np.interp(edges, curve["episodes"], curve[name])) for name in ("lessons", "wins"))
    shares = np.clip(wins[lessons > 0] / lessons[lessons > 0], 0, 1)
    return "".join(_SHADES[level] for level in np.rint(shares * (len(_SHADES) - 1)).astype(int))
