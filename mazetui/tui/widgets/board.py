"""The map, with a camera."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from mazetui.engine.grid import Grid
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Frame
from mazetui.tui.drawing.painters import paint_terrain
from mazetui.tui.drawing.view import View, fit
from mazetui.tui.widgets.picture import Picture


class Board(Picture):
    class Pointed(Message):
        """A cell was clicked, or dragged over."""

        def __init__(self, board: Board, cell: int, button: int, dragged: bool) -> None:
            super().__init__()
            self.board, self.cell, self.button, self.dragged = board, cell, button, dragged

    class Fitted(Message):
        """The cells have a new size."""

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id, classes)
        self.view: View | None = None
        self.zoomed = False
        self._fitted_to: object = None

    def paint(self, grid: Grid, focus: int, painter: Callable[[Canvas], None]) -> None:
        """Show the terrain with `painter`'s work on top, and keep the cell `focus` on screen."""

        def draw(width: int, height: int) -> Frame:
            fitted_to = (grid.tiles.shape, grid.name, width, height, self.zoomed)
            if self.view is None or fitted_to != self._fitted_to:
                self.view, self._fitted_to = fit(grid, width, height, self.zoomed), fitted_to
                self.post_message(self.Fitted())
            self.view = self.view.following(focus)
            canvas = Canvas(self.view, self.maze_app.ascii_only)
            paint_terrain(canvas, grid)
            painter(canvas)
            return canvas.frame()

        self.show(draw)

    @property
    def can_zoom(self) -> bool:
        return self.zoomed or (self.view is not None and self.view.cell[1] < 3)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(event, dragged=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._point(event, dragged=True)

    def _point(self, event: events.MouseEvent, dragged: bool) -> None:
        if self.view and (cell := self.view.cell_at(event.x, event.y)) is not None:
            self.post_message(self.Pointed(self, cell, event.button, dragged))
