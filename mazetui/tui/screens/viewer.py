"""Looking into agents: what live training, a followed run and a replayed save have in common."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mazetui.engine import catalog
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import unused, write_text
from mazetui.engine.game.opponents import Opponent
from mazetui.engine.live.judge import Verdict
from mazetui.engine.score import gap
from mazetui.engine.solve import solve
from mazetui.tui import facts
from mazetui.tui.drawing.curves import RUN_INKS, RUN_MARKERS, draw_curves
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.drawing.overlays import OVERLAYS, Scene
from mazetui.tui.microscope import microscope_lines
from mazetui.tui.screens.base import ZOOM, Page, direction_keys, key
from mazetui.tui.screens.race import RaceScreen
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.pane import Pane
from mazetui.tui.widgets.picture import Picture
from mazetui.tui.widgets.readout import Line, Readout, badge, bold, fact, inked, length, muted

#: Steps a second of a policy that is shown walking.
WALKING_SPEED = 8
_NEAR = 0.2


class Mode(Enum):
    """What the arrow keys do."""

    LOOK = auto()
    INSPECT = auto()
    TUNE = auto()
    DRIVE = auto()


class Viewer(Page):
    GESTURES = (("←↓↑→", "", "Pick a cell for the microscope; so does a click"),)
    BINDINGS = [
        *direction_keys("point", without="sd"),
        key("tab", "next_pane", "next", "Turn to the next learner"),
        key("o", "overlay(1)", "overlay", "Show the next overlay"),
        key("O", "overlay(-1)", "", "Show the overlay before", hint=False),
        key("r", "race", "race", "Race the frozen policy"),
        key("m", "microscope", "microscope", "Open the microscope: a cell's whole table"),
        key("c", "next_curve", "curve", "Show the next curve"),
        ZOOM,
        key("v", "export", "svg", "Export the view as SVG"),
    ]

    def __init__(self, labels: Sequence[str] = ("",)) -> None:
        """There is one pane for each label."""
        super().__init__()
        self.labels = labels
        self.scenes: list[Scene] = []
        self.verdicts: Sequence[Verdict] = ()
        self.mode, self.selected = Mode.LOOK, 0
        self.chosen_pane = self.first_curve = 0
        self.overlay = OVERLAYS[0]
        self.panes = [Pane(ink, self.compares) for ink in RUN_INKS[: len(labels)]]
        self.panel, self.chart, self.caption = Readout(), Picture(id="chart"), Readout(id="caption")
        self.set_class(self.compares, "-compares")

    @property
    def compares(self) -> bool:
        return len(self.labels) > 1

    @property
    def scene(self) -> Scene:
        return self.scenes[self.chosen_pane]

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="stage"):
            yield Horizontal(*self.panes, id="panes")
            yield Vertical(self.panel, self.chart, classes="panel")
        yield self.caption

    def on_mount(self) -> None:
        self.clock = self.set_interval(1 / self.maze_app.fps, self._tick)
        self._steps_owed = 0.0

    def _tick(self) -> None:
        if self.is_current:
            self._steps_owed += WALKING_SPEED / self.maze_app.fps
            steps, self._steps_owed = divmod(self._steps_owed, 1)
            self.advance(int(steps))
            self.draw()

    def advance(self, steps: int) -> None:
        """Bring `scenes` and `verdicts` up to date, with any policy on show `steps` further on."""
        raise NotImplementedError

    @property
    def is_moving(self) -> bool:
        raise NotImplementedError

    def narration(self, height: int) -> list[Line]:
        """The lines under the board. One line leaves room for the legend."""
        raise NotImplementedError

    def draw_body(self) -> None:
        self.clock.resume() if self.is_moving else self.clock.pause()
        self.set_class(self.mode in (Mode.INSPECT, Mode.TUNE), "-detail")
        for pane, scene in zip(self.panes, self.scenes, strict=False):
            pane.show(scene, self.overlay, self.selected if self.mode == Mode.INSPECT else None)
        if self.scenes:
            self._head_panes()
            self.panel.show(self.panel_lines())
            self.chart.show(partial(draw_curves, [scene.snapshot for scene in self.scenes], self.first_curve))
        self.caption.show(self._caption_lines)

    def panel_lines(self) -> list[Line]:
        scene, width = self.scene, self.panel.size.width
        world, progress, cell = scene.snapshot.world, scene.snapshot.progress, scene.walker.cell
        scores = facts.score_lines(world, self.verdicts[self.chosen_pane].score)
        if self.mode == Mode.INSPECT:
            return [
                *([*scores, [""]] if self.has_class("-tall") else []),
                *microscope_lines(scene, self.selected, width),
                [""],
            ]
        lines = [[bold(self.labels[self.chosen_pane])], *scores] if self.compares else scores
        if progress.epsilon is not None:
            lines.append(fact("Epsilon", f"{progress.epsilon:.3f}"))
        if progress.lessons:
            lines.append(facts.outcome_strip(progress, width))
        if scene.snapshot.table and not world.ends[cell]:
            lines += [[""], *facts.memory_lines(world, scene.memory, cell, scene.walker.bits.get(cell, 0))]
            lines += facts.value_lines(scene.table, scene.state(cell))
        elif scene.snapshot.table:
            lines += [[""], [muted(f"At {world.grid.label(cell)} the episode ends.")], [""], [""]]
        return [*lines, [""]]

    def _head_panes(self) -> None:
        for index, (pane, verdict) in enumerate(zip(self.panes, self.verdicts, strict=True) if self.compares else ()):
            marker = f" {RUN_MARKERS[index]} "
            tag = badge(marker, pane.ink) if index == self.chosen_pane else inked(marker, pane.ink, bold=True)
            pane.heading.show(
                [[tag, f" {self.labels[index]}"], facts.standing(self.scenes[index].snapshot, verdict.score)]
            )

    def _caption_lines(self, width: int, height: int) -> list[Line]:
        said = self.narration(height - (height > 2))
        name, legend = self.panes[self.chosen_pane].legend
        fits = height > 2 or (len(said) == 1 and length(said[0]) <= width)
        return [[bold(f"{name}  "), *(inked(*piece) for piece in legend)], *said] if fits and name else said

    def diagnosis_line(self, pane: int | None = None) -> Line:
        """The diagnosis, unless the result is so near the optimum that the stated gap says it all."""
        verdict, world = self.verdicts[self.chosen_pane if pane is None else pane], self.scene.snapshot.world
        is_near = verdict.score.finds_all and gap(world, verdict.score.value, solve(world).optimum) < _NEAR
        return [inked(verdict.diagnosis, Ink.BAD)] if verdict.diagnosis and not is_near else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        always = ("back", "help", "leave", "quit")
        return (bool(self.scenes) or action in always) and super().check_action(action, parameters)

    def enter(self, mode: Mode) -> None:
        """Switch to `mode`, or out of it if it is the present one."""
        self.mode = Mode.LOOK if mode == self.mode else mode
        self.draw()

    @property
    def can_back(self) -> bool:
        return self.mode != Mode.LOOK or super().can_back

    def action_back(self) -> None:
        super().action_back() if self.mode == Mode.LOOK else self.enter(Mode.LOOK)

    def action_microscope(self) -> None:
        self.selected = self.selected or self.scene.snapshot.world.starts[0]
        self.enter(Mode.INSPECT)

    async def action_point(self, direction: int) -> None:
        if self.mode != Mode.INSPECT:
            self.action_microscope()
            return
        self.selected = self.scene.snapshot.world.grid.beside(self.selected, direction)
        self.draw()

    def on_board_pointed(self, event: Board.Pointed) -> None:
        self.chosen_pane = [pane.board for pane in self.panes].index(event.board)
        self.mode, self.selected = Mode.INSPECT, event.cell
        self.draw()

    @property
    def can_next_pane(self) -> bool:
        return self.compares

    def action_next_pane(self) -> None:
        self.chosen_pane = (self.chosen_pane + 1) % len(self.panes)
        self.draw()

    def action_overlay(self, by: int) -> None:
        overlays = [each for each in OVERLAYS if any(each.applies(scene.snapshot) for scene in self.scenes)]
        shown = overlays.index(self.overlay) if self.overlay in overlays else 0
        self.overlay = overlays[(shown + by) % len(overlays)]
        self.draw()

    def action_next_curve(self) -> None:
        self.first_curve += 1
        self.draw()

    def action_race(self) -> None:
        snapshot = self.scene.snapshot
        name = snapshot.plan.title if snapshot.plan else "the frozen policy"
        self.open(lambda: RaceScreen(snapshot.world, Opponent(name, snapshot.mind.frozen.fresh())))

    def action_export(self) -> None:
        world = self.scene.snapshot.world
        path = unused(Path(f"{catalog.save_name(world, 'view')}.svg"))
        try:
            write_text(path, self.app.export_screenshot(title=world.title, simplify=True))
        except MazetuiError as error:
            self.tell(str(error), problem=True)
        else:
            self.tell(f"Exported {path}")
