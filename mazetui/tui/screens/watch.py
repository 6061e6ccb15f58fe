"""Live training, of one learner or of several side by side."""

import asyncio
import shlex
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from textual.binding import Binding
from textual.message import Message

from mazetui.engine import catalog, changes
from mazetui.engine.agents.registry import Plan
from mazetui.engine.changes import Edit
from mazetui.engine.errors import MazetuiError
from mazetui.engine.live.demo import Demo
from mazetui.engine.live.pace import MAX
from mazetui.engine.live.trainer import Status, Trainer
from mazetui.engine.save_format import write_save
from mazetui.engine.saves import Save
from mazetui.engine.snapshot import Snapshot
from mazetui.engine.training import Run, check_resumable
from mazetui.engine.world import DOWN, LEFT, RIGHT, UP, World
from mazetui.tui import narration, tuning
from mazetui.tui.drawing.curves import CHARTS, RUN_MARKERS, success_chart
from mazetui.tui.drawing.numbers import compact
from mazetui.tui.drawing.overlays import Scene
from mazetui.tui.screens.base import key
from mazetui.tui.screens.viewer import Mode, Viewer
from mazetui.tui.widgets.readout import Line, bold, muted


@dataclass(frozen=True)
class Entrant:
    """A run to watch. `start` is called on the worker."""

    world: World
    plan: Plan
    start: Callable[[], Run]
    label: str = ""

    @classmethod
    def new(cls, world: World, plan: Plan, label: str = "") -> Entrant:
        return cls(world, plan, partial(Run, world, plan), label)

    @classmethod
    def resumed(cls, save: Save) -> Entrant:
        check_resumable(save)
        assert save.plan
        return cls(save.world, save.plan, partial(Run.resume, save))


class WatchScreen(Viewer):
    HINT_ORDER = ("back", "toggle_wall", "move_exit", "pause", "next_pane", "step", "speed", "overlay", "race", "save")
    ABOUT = "An agent learns by trial and error. Its frozen policy is scored exactly, beside the best possible score."
    BINDINGS = [
        Binding("s", f"steer({DOWN})", show=False),
        Binding("d", f"steer({RIGHT})", show=False),
        key("x", "toggle_wall", "wall", "In the microscope: add or remove a wall (on a lake, a hole)"),
        key("e", "move_exit", "exit here", "In the microscope: move the nearest exit here"),
        key("space", "pause", "pause", "Pause or go on"),
        key("full_stop", "step", "step", "Take one step, and show its update", "."),
        key("plus,equals_sign", "speed(1)", "speed", "Train faster, with +", "+/-"),
        key("minus", "speed(-1)", "", "Train slower", "-", hint=False),
        key("s", "save", "save", "Save the run"),
        key("t", "tune", "tune", "Change the learning rate, discount, epsilon or slip"),
        key("d", "drive", "drive", "Take the controls, while it learns from your moves"),
        key("left_square_bracket", "travel(-1)", "rewind", "Rewind", "["),
        key("right_square_bracket", "travel(1)", "forward", "Go forward again after a rewind", "]"),
    ]

    class News(Message):
        """The trainer has something that should not wait for the next frame."""

    def __init__(self, entrants: Sequence[Entrant], speed: float | None = None, save_to: Path | None = None) -> None:
        super().__init__([entrant.label for entrant in entrants])
        self.entrants = entrants
        self.trainer = Trainer([entrant.start for entrant in entrants], speed, save_to, self.labels)
        self.status: Status | None = None
        self.slider = 0
        if self.compares and entrants[0].world.is_lake and not entrants[0].world.slips:
            # On plain ice every frozen policy soon wins, and the difference is in the training.
            self.first_curve = CHARTS.index(success_chart)
        #: The greedy policies on show, each with whether it is the final one.
        self._demos: dict[int, tuple[Demo, bool]] = {}

    def on_mount(self) -> None:
        self.trainer.start(lambda: self.post_message(self.News()))

    def on_unmount(self) -> None:
        error = self.trainer.error
        self.trainer.stop()
        farewells = self.maze_app.farewells
        for keeper, label in zip(self.trainer.keepers, self.labels, strict=False):
            how = "See it again with: mazetui watch" if keeper.run.finished else "Go on with: mazetui watch --resume"
            if keeper.has_written:
                farewells.append(
                    f"The run{f' with {label}' * bool(label)} is saved. {how} {shlex.quote(str(keeper.path))}"
                )
        if isinstance(self.trainer.error, MazetuiError) and not error:
            self.maze_app.failure = self.trainer.error

    def on_watch_screen_news(self) -> None:
        if isinstance(self.trainer.error, MazetuiError):
            self.give_up(self.trainer.error)
        elif self.trainer.error:
            raise self.trainer.error
        self.advance(0)
        self.draw()

    @property
    def is_moving(self) -> bool:
        if self.status is None or self.trainer.paused:
            return False
        return not self.status.finished or not all(final and demo.done for demo, final in self._demos.values())

    def advance(self, steps: int) -> None:
        if status := self.trainer.latest():
            self.status, self.verdicts = status, status.verdicts
            self.scenes = [self._scene(index, snapshot, steps) for index, snapshot in enumerate(status.snapshots)]

    def _scene(self, index: int, snapshot: Snapshot, steps: int) -> Scene:
        """The learner itself while the eye can follow it, and otherwise its greedy policy."""
        assert self.status
        finished, walker = snapshot.progress.finished, snapshot.mind.walker
        if walker and not finished and (self.trainer.pace.is_visible or self.status.reports[index]):
            self._demos.pop(index, None)
            return Scene(snapshot, walker)
        demo, final = self._demos.get(index, (None, False))
        stale = demo and (demo.walk.episode.world is not snapshot.world or final != finished)
        if demo is None or stale or (demo.done and not final):
            seed = snapshot.progress.episodes
            demo = Demo(snapshot.world, snapshot.mind.frozen if finished else snapshot.mind.current, seed=seed)
            self._demos[index] = (demo, finished)
        else:
            demo.tick(steps)
        return Scene(snapshot, demo.walker)

    def draw_body(self) -> None:
        first = self.scene.snapshot if self.scenes else self.entrants[0]
        assert first.plan
        self.title_bar.announce(first.world.title, "side by side" if self.compares else first.plan.title, self._state())
        self.set_class(bool(self.status and any(self.status.reports)), "-stepping")
        super().draw_body()

    def _state(self) -> Line:
        if self.status is None:
            return ["Starting"]
        speed, episode = self.trainer.pace.speed, f" · episode {self.scene.snapshot.progress.episodes:,}"
        if self.status.finished:
            return [bold("Finished"), episode]
        if self.trainer.paused:
            return [bold("Paused"), episode]
        rate = self.status.steps_per_second if speed == MAX else speed or 0
        return ["auto" if speed is None else f"{'max, ' * (speed == MAX)}{compact(rate)}/s", episode]

    def panel_lines(self) -> list[Line]:
        lines = super().panel_lines()
        if self.mode != Mode.TUNE:
            return lines
        return [*lines[: lines.index([""]) + 1], *tuning.slider_lines(self.scene.snapshot, self.slider), [""]]

    def narration(self, height: int) -> list[Line]:
        if self.status is None:
            return [[muted("Getting the learner ready. The first time, compiling takes a few seconds.")]]
        if report := self.status.reports[self.chosen_pane]:
            return narration.step_lines(self.scene, report, max(2, height))
        if self.mode == Mode.DRIVE:
            return [["You have the controls: it learns from each move that you make."]]
        if self.mode == Mode.TUNE:
            return [["↑↓ choose a setting, ←→ change it. ▲ marks each change on the curve."]]
        if self.status.moment:
            return [["Rewound to moment {} of {}. [ and ] scrub; space goes on from here.".format(*self.status.moment)]]
        walking = self.chosen_pane in self._demos
        story = narration.training_story(self.scene, self.verdicts[self.chosen_pane].score, walking)
        return [self.diagnosis_line() or self._a_rivals_diagnosis() or story]

    def _a_rivals_diagnosis(self) -> Line:
        """Once all is over, why another learner did worse."""
        if not (self.status and self.status.finished and self.scene.walker.over):
            return []
        lines = ((marker, self.diagnosis_line(pane)) for pane, marker in enumerate(RUN_MARKERS[: len(self.panes)]))
        return next(([bold(f"{marker}: "), *line] for marker, line in lines if line), [])

    def label_for(self, binding: Binding) -> str:
        if binding.action == "pause" and self.status:
            return "replay" if self.status.finished else "go on" if self.trainer.paused else "pause"
        return binding.description

    async def _ask[Result](self, future: Future[Result]) -> Result | None:
        """The worker's answer, or None once the user has been told why there is none."""
        try:
            return await asyncio.wrap_future(future)
        except MazetuiError as error:
            self.tell(str(error), problem=True)
            return None

    def action_pause(self) -> None:
        if self.status and self.status.finished and not self.is_moving:
            self._demos.clear()
        self.trainer.pause(self.is_moving)
        self.mode = Mode.LOOK if self.mode == Mode.DRIVE else self.mode
        self.draw()

    @property
    def can_step(self) -> bool:
        return self.status is not None and not self.status.finished

    can_speed = can_step

    def action_step(self) -> None:
        self.trainer.step()

    def action_speed(self, by: int) -> None:
        self.trainer.shift_speed(by)
        self.draw()

    async def action_save(self) -> None:
        def save(run: Run) -> str:
            path = catalog.new_save_path(run.world, run.plan.agent.name)
            write_save(run.to_save(), path)
            return path.stem

        if name := await self._ask(self.trainer.send(partial(save, self.trainer.runs[self.chosen_pane]))):
            self.tell(f"Saved as {name}")

    @property
    def can_travel(self) -> bool:
        return self.trainer.history.enabled

    def action_travel(self, by: int) -> None:
        self._demos.clear()
        self.trainer.travel(by)

    @property
    def changes_live(self) -> bool:
        return all(entrant.plan.agent.changes_live for entrant in self.entrants)

    @property
    def can_tune(self) -> bool:
        return self.changes_live and bool(tuning.sliders_for(self.scene.snapshot))

    @property
    def can_drive(self) -> bool:
        return self.changes_live and self.can_step

    def action_tune(self) -> None:
        self.enter(Mode.TUNE)

    def action_drive(self) -> None:
        self.trainer.pause(True)
        self.enter(Mode.DRIVE)

    @property
    def can_steer(self) -> bool:
        return self.mode == Mode.DRIVE

    async def action_steer(self, direction: int) -> None:
        await self._ask(self.trainer.step(direction))

    async def action_point(self, direction: int) -> None:
        sliders = tuning.sliders_for(self.scene.snapshot)
        if self.mode == Mode.DRIVE:
            await self.action_steer(direction)
        elif self.mode != Mode.TUNE:
            await super().action_point(direction)
        elif sliders and direction in (UP, DOWN):
            self.slider = (self.slider + (1 if direction == DOWN else -1)) % len(sliders)
            self.draw()
        elif sliders and direction in (LEFT, RIGHT):
            slider = sliders[self.slider % len(sliders)]
            await self._ask(self.trainer.change(partial(slider.moved, by=1 if direction == RIGHT else -1)))

    @property
    def can_toggle_wall(self) -> bool:
        return self.mode == Mode.INSPECT and self.changes_live

    can_move_exit = can_toggle_wall

    async def action_toggle_wall(self) -> None:
        await self._edit_map(changes.toggle_wall)

    async def action_move_exit(self) -> None:
        await self._edit_map(changes.move_exit)

    async def _edit_map(self, edit: Callable[[World, Plan, int], Edit]) -> None:
        cell = self.selected
        if done := await self._ask(self.trainer.change(lambda run: edit(run.world, run.plan, cell))):
            self.tell(f"{done.capitalize()}.")
