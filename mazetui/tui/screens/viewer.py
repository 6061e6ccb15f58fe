"""Looking into an agent: what live training and a replayed save have in common."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mazetui.engine.game.race import Race
from mazetui.engine.score import Score
from mazetui.engine.solve import solve
from mazetui.tui import facts
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.curves import score_chart
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.drawing.overlays import OVERLAYS, Overlay, Scene
from mazetui.tui.screens.base import Page, key
from mazetui.tui.screens.race import RaceScreen
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.picture import Picture
from mazetui.tui.widgets.readout import Line, Readout, bold, inked

FRAMES_PER_SECOND = 10


class Viewer(Page):
    BINDINGS = [
        key("o", "next_overlay", "overlay", "Show the next overlay"),
        key("r", "race", "race", "Race the frozen policy"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.score: Score | None = None
        self.overlay_index = 0
        self.board, self.panel, self.chart = Board(), Readout(), Picture()
        self.legend, self.caption = Readout(id="legend"), Readout(id="narration")

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(self.panel, self.chart, classes="panel"), id="stage")
        yield self.legend
        yield self.caption

    def on_mount(self) -> None:
        self.timer = self.set_interval(1 / FRAMES_PER_SECOND, self.tick)

    def tick(self) -> None:
        raise NotImplementedError

    def narration(self) -> Line:
        raise NotImplementedError

    @property
    def overlay(self) -> Overlay:
        assert self.scene
        overlays = [overlay for overlay in OVERLAYS if overlay.applies(self.scene.snapshot)]
        return overlays[self.overlay_index % len(overlays)]

    def draw_body(self) -> None:
        self.caption.show([self.narration()])
        if scene := self.scene:
            snapshot, world, cell = scene.snapshot, scene.snapshot.world, scene.walker.cell
            self.board.paint(world.grid, cell, partial(self._paint, scene))
            value = self.score.value if self.score else snapshot.curve["frozen"][-1]
            lines = [*facts.score_lines(world, value, solve(world).optimum, self.score), [""]]
            lines += facts.memory_lines(world, scene.memory, cell, scene.walker.bits.get(cell, 0))
            self.panel.show([*lines, *facts.value_lines(scene.table, scene.state(cell)), [""]])
            self.chart.show(score_chart([snapshot]).draw)

    def _paint(self, scene: Scene, canvas: Canvas) -> None:
        legend = self.overlay.paint(canvas, scene)
        self.legend.show([[bold(f"{self.overlay.name}  "), *(inked(*piece) for piece in legend)]])
        walker = scene.walker
        painters.paint_exits(canvas, scene.snapshot.world, set(walker.trail), walker.live_exit, flat=True)
        painters.paint_walkers(canvas, [(walker.cell, painters.AGENT, Ink.YOU)], flat=True)

    def action_next_overlay(self) -> None:
        self.overlay_index += 1
        self.draw()

    def action_race(self) -> None:
        if self.scene:
            snapshot = self.scene.snapshot
            name = snapshot.plan.title if snapshot.plan else "the frozen policy"
            self.app.push_screen(RaceScreen(Race(snapshot.world, snapshot.mind.frozen.fresh()), name))
