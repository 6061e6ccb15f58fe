"""One agent on its board, under an overlay."""

from textual.app import ComposeResult
from textual.containers import Vertical

from mazetui.tui.drawing import painters, sprites
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.overlays import OVERLAYS, Legend, Overlay, Scene
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.readout import Readout


class Pane(Vertical):
    def __init__(self, ink: int, headed: bool) -> None:
        super().__init__()
        self.ink = ink
        self.heading, self.board = Readout(classes="heading"), Board()
        self.heading.display = headed
        #: The name and the legend of what was painted last.
        self.legend: tuple[str, Legend] = ("", [])

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.board

    def show(self, scene: Scene, wanted: Overlay, selected: int | None) -> None:
        """Paints the `wanted` overlay, or the next one that this agent has the data for."""
        index = OVERLAYS.index(wanted)
        overlay = next(each for each in OVERLAYS[index:] + OVERLAYS if each.applies(scene.snapshot))
        world, walker = scene.snapshot.world, scene.walker

        def paint(canvas: Canvas) -> None:
            self.legend = (overlay.name, overlay.paint(canvas, scene))
            if not overlay.paints_exits:
                painters.paint_exits(canvas, world, set(walker.trail), walker.live_exit, flat=True)
            if overlay.hides_walker:
                canvas.stamp(walker.cell, sprites.corners(canvas.size), 0, self.ink)
            else:
                painters.paint_walkers(canvas, [(walker.cell, painters.AGENT, self.ink)], flat=True)
            if selected is not None:
                painters.paint_cursor(canvas, selected)

        self.board.paint(world.grid, walker.cell if selected is None else selected, paint)
