"""Drawing mazes and lakes."""

import os
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from mazetui.engine import catalog, places, specs
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import unused, write_rescued, write_text
from mazetui.engine.formats import Hints, write_grid
from mazetui.engine.game.draft import Check, Draft, blank_grid, check
from mazetui.engine.game.play import Game
from mazetui.engine.grid import EXIT, FLOOR, GOAL, HOLE, ICE, START, WALL, Grid
from mazetui.engine.text import printable
from mazetui.engine.world import RIGHT, World
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.screens.base import SHIFTED_KEYS, ZOOM, Page, direction_keys, key
from mazetui.tui.screens.dialogs import Answers, Field, Form, Question
from mazetui.tui.screens.play import PlayScreen
from mazetui.tui.screens.watch import Entrant, WatchScreen
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.readout import Line, Readout, badge, bold, inked, muted

BRUSHES = {WALL: "wall", FLOOR: "floor", START: "start", EXIT: "candidate exit", GOAL: "goal", ICE: "ice", HOLE: "hole"}
_MARKS = {START: ("S", Ink.YOU), EXIT: ("?", Ink.EXIT), GOAL: ("★", Ink.GOOD)}
# A larger map is checked only once the painting pauses.
_CHECKED_AT_ONCE = 10_000


class EditorScreen(Page):
    ABOUT = "Ice or a hole makes the map a lake. Several candidate exits hide the real one."
    GESTURES = (
        ("←↓↑→", "", "Move the cursor; with shift, paint on the way"),
        ("1-7", "paint", "Take a brush and paint with it"),
        ("mouse", "", "The left button paints, and the right one erases"),
    )
    BINDINGS = [
        *direction_keys("point"),
        *direction_keys("stroke", keys=SHIFTED_KEYS),
        *(Binding(str(number), f"brush({tile})") for number, tile in enumerate(BRUSHES, 1)),
        key("space,enter", "dab", "", "Paint, or erase what the brush has painted", hint=False),
        key("u,ctrl+z", "undo", "undo", "Undo"),
        key("ctrl+s", "save", "save", "Save", "^s"),
        key("p", "play", "play", "Play it"),
        key("t", "train", "train", "Watch an agent learn it"),
        key("r", "resize", "resize", "Change the size"),
        key("U,ctrl+y", "redo", "redo", "Redo"),
        key("v", "save_as", "save as", "Save under another name"),
        ZOOM,
    ]

    def __init__(self, grid: Grid, path: Path | None) -> None:
        """`path` is the file that saving may replace without asking."""
        super().__init__()
        self.draft, self.path = Draft(grid), path
        # Beside the start, which a first dab should not paint over.
        self.cursor, self.brush = grid.beside(int(next(iter(grid.find(START)), 0)), RIGHT), WALL
        self.board, self.panel, self.caption = Board(), Readout(), Readout(id="caption")
        self._checked: tuple[Grid, Check] | None = None
        self._in_stroke = self._discarded = False

    @classmethod
    def of(cls, source: str | None, hints: Hints | None = None) -> EditorScreen:
        if source is None:
            return cls(blank_grid(), None)
        if catalog.is_new_file(source):
            return cls(replace(blank_grid(), name=printable(Path(source).stem)), Path(source))
        hints = hints or Hints()
        grid = catalog.load_grid(source, hints, allow_two_starts=True)
        return cls(hints.mark(grid), catalog.own_file(source, grid))

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(self.panel, classes="panel"), id="stage")
        yield self.caption

    @property
    def cursor(self) -> int:
        """Kept as a row and a column, which mean the same after a resize."""
        grid, (row, col) = self.draft.grid, self._place
        return min(row, grid.rows - 1) * grid.cols + min(col, grid.cols - 1)

    @cursor.setter
    def cursor(self, cell: int) -> None:
        self._place = self.draft.grid.position(cell)

    def draw_body(self) -> None:
        grid = self.draft.grid
        status = inked("Unsaved", Ink.EXIT) if self.draft.is_changed else muted("No changes")
        self.title_bar.announce(printable(self.path.name) if self.path else grid.name, "editor", [status])
        self.board.paint(grid, self.cursor, self._paint)
        lines: list[Line] = []
        for number, (tile, name) in enumerate(BRUSHES.items(), 1):
            label = f" {number} {chr(tile)} {name} "
            lines.append([badge(f"▸{label[1:]}", Ink.YOU) if tile == self.brush else label])
        kind = f"{'Lake' if grid.is_lake else 'Maze'}, {grid.rows}x{grid.cols}"
        self.panel.show([*lines, [""], [bold(kind)], [muted(f"Cursor at {grid.label(self.cursor)}")]])
        self.caption.show([self._verdict()])

    def _paint(self, canvas: Canvas) -> None:
        tiles = self.draft.grid.flat[canvas.cells]
        for tile, (label, ink) in _MARKS.items():
            for cell in canvas.cells[tiles == tile].tolist():
                canvas.badge(cell, label, ink, flat=True)
        painters.paint_cursor(canvas, self.cursor)

    def _verdict(self) -> Line:
        grid = self.draft.grid
        if grid.tiles.size > _CHECKED_AT_ONCE and not (self._checked and self._checked[0] is grid):
            self.set_timer(0.4, partial(self._check_if_still, grid))
            return [muted("Checking…")]
        checked = self._check()
        return (
            [inked("✓ Valid. ", Ink.GOOD), checked.message]
            if checked.world
            else [inked(f"✗ {checked.message}", Ink.BAD)]
        )

    def _check_if_still(self, grid: Grid) -> None:
        if self.draft.grid is grid:
            self._check()
            self.draw()

    def _check(self) -> Check:
        if not self._checked or self._checked[0] is not self.draft.grid:
            self._checked = (self.draft.grid, check(self.draft.grid))
        return self._checked[1]

    def _world(self) -> World:
        if not (world := self._check().world):
            raise MazetuiError(self._check().message)
        return world

    def _put(self, tile: int) -> None:
        self.draft.paint([self.cursor], tile)
        self.draw()

    def action_point(self, direction: int) -> None:
        self.cursor = self.draft.grid.beside(self.cursor, direction)
        self.draw()

    def action_stroke(self, direction: int) -> None:
        self.cursor = self.draft.grid.beside(self.cursor, direction)
        self._put(self.brush)

    def action_brush(self, tile: int) -> None:
        self.brush = tile
        self._put(tile)

    def action_dab(self) -> None:
        self._put(self.draft.ground if self.draft.grid.flat[self.cursor] == self.brush else self.brush)

    def on_board_pointed(self, event: Board.Pointed) -> None:
        grid = self.draft.grid
        # A fast drag skips cells, so the line from the last one is filled in.
        ends = np.array([grid.position(self.cursor if event.dragged else event.cell), grid.position(event.cell)])
        line = np.rint(np.linspace(ends[0], ends[1], 1 + np.ptp(ends, axis=0).max())).astype(int) @ [grid.cols, 1]
        self._in_stroke &= event.dragged
        tile = self.draft.ground if event.button == 3 else self.brush
        self._in_stroke |= self.draft.paint(line.tolist(), tile, self._in_stroke)
        self.cursor = event.cell
        self.draw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.panel and 0 <= (line := event.screen_y - self.panel.region.y) < len(BRUSHES):
            self.brush = list(BRUSHES)[line]
            self.draw()

    def action_undo(self) -> None:
        self.draft.undo()
        self.draw()

    def action_redo(self) -> None:
        self.draft.redo()
        self.draw()

    def action_play(self) -> None:
        self.open(lambda: PlayScreen(Game(self._world())))

    def action_train(self) -> None:
        self.open(lambda: WatchScreen([Entrant.new(self._world(), make_plan(self._world()))]))

    def action_resize(self) -> None:
        now = f"{self.draft.grid.rows}x{self.draft.grid.cols}"

        def submit(answers: Answers) -> Callable[[], object]:
            self.draft.resize(*specs.parse_size(answers.get("size", now)))
            return self.draw

        field = Field("size", "Rows x columns. They come and go at the bottom and the right.", now)
        self.app.push_screen(Form("Resize", "Resize", lambda answers: [field], submit))

    def action_save(self, then: Callable[[], object] = lambda: None) -> None:
        self._write(self.path, then) if self.path else self.action_save_as(then)

    def action_save_as(self, then: Callable[[], object] = lambda: None) -> None:
        offered = unused(places.user_mazes() / f"my-{catalog.file_stem(self.draft.grid.name)}.txt").stem

        def submit(answers: Answers) -> Callable[[], object]:
            name = printable(answers.get("name", offered))
            path = Path(os.path.expanduser(name)) if "/" in name or "." in name else places.user_mazes() / f"{name}.txt"  # noqa: PTH111
            write = partial(self._write, path, then)
            if path == self.path or not os.path.exists(path):  # noqa: PTH110
                return write
            return lambda: self.app.push_screen(Question(f"{path} already exists.", {"Replace": write}))

        field = Field("name", "A name, to keep it among your worlds, or a path such as ./maze.txt.", offered)
        self.app.push_screen(Form("Save", "Save", lambda answers: [field], submit))

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        grid = self.draft.grid if path == self.path else replace(self.draft.grid, name=printable(path.stem))
        try:
            write_text(path, write_grid(grid))
        except MazetuiError as error:
            self.tell(str(error), problem=True)
            return
        self.draft.grid = self.draft.saved = grid
        self.path = path
        self.tell(f"Saved to {path}")
        self.draw()
        then()

    def _leave(self, how: Callable[[], object]) -> None:
        def discard() -> None:
            self._discarded = True
            how()

        answers: dict[str, Callable[[], object]] = {"Save": partial(self.action_save, how), "Discard": discard}
        self.app.push_screen(Question("This map has unsaved changes.", answers)) if self.draft.is_changed else how()

    def action_back(self) -> None:
        self._leave(self.app.pop_screen)

    def action_leave(self) -> None:
        self._leave(self.app.exit)

    def on_unmount(self) -> None:
        """Ctrl-C and a dropped connection leave no time to ask."""
        if self.draft.is_changed and not self._discarded:
            name = f"unsaved-{catalog.file_stem(self.draft.grid.name)}.txt"
            write = partial(write_text, text=write_grid(self.draft.grid))
            try:
                path = write_rescued(places.user_mazes() / name, write)
                self.maze_app.farewells.append(
                    f"Your unsaved map was kept. Go on with: mazetui edit {shlex.quote(str(path))}"
                )
            except MazetuiError as error:
                self.maze_app.farewells += [f"{error} Here is your unsaved map:", *self.draft.grid.lines]
