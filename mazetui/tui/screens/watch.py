"""Live training."""

import asyncio
from functools import partial

from textual.message import Message

from mazetui.engine import catalog
from mazetui.engine.agents.registry import Plan
from mazetui.engine.errors import MazetuiError
from mazetui.engine.live.demo import Demo
from mazetui.engine.live.trainer import Trainer
from mazetui.engine.save_format import write_save
from mazetui.engine.training import Run
from mazetui.engine.world import World
from mazetui.tui.drawing.overlays import Scene
from mazetui.tui.screens.base import key
from mazetui.tui.screens.viewer import Viewer
from mazetui.tui.widgets.readout import Line


class WatchScreen(Viewer):
    ABOUT = "An agent learns by trial and error."
    BINDINGS = [
        key("space", "pause", "pause", "Pause or go on"),
        key("full_stop", "step", "step", "Take one step", "."),
        key("plus,equals_sign", "speed(1)", "faster", "Train faster", "+"),
        key("minus", "speed(-1)", "slower", "Train slower", "-"),
        key("s", "save", "save", "Save the run"),
    ]

    class News(Message):
        """The trainer has something that should not wait for the next frame."""

    def __init__(self, world: World, plan: Plan, speed: float | None = None) -> None:
        super().__init__()
        self.world, self.plan = world, plan
        self.trainer = Trainer([partial(Run, world, plan)], speed)
        self.demo: Demo | None = None

    def on_mount(self) -> None:
        self.trainer.start(lambda: self.post_message(self.News()))

    def on_unmount(self) -> None:
        self.trainer.stop()

    def on_watch_screen_news(self) -> None:
        if isinstance(self.trainer.error, MazetuiError):
            self.maze_app.fail(self.trainer.error)
        elif self.trainer.error:
            raise self.trainer.error
        self.tick()

    def tick(self) -> None:
        if status := self.trainer.latest():
            snapshot, self.score = status.snapshots[0], status.scores[0]
            walker = snapshot.mind.walker
            if walker is None or status.finished or not (self.trainer.pace.is_visible or self.trainer.paused):
                if self.demo is None or self.demo.done:
                    self.demo = Demo(snapshot.world, snapshot.table or snapshot.mind.current)
                self.demo.tick()
                walker = self.demo.walker
            self.scene = Scene(snapshot, walker)
        self.draw()

    def narration(self) -> Line:
        return ["" if self.scene else "Compiling the learner. This takes a few seconds, the first time only."]

    def draw_body(self) -> None:
        progress = self.scene.snapshot.progress if self.scene else None
        state = "Finished" if progress and progress.finished else "Paused" if self.trainer.paused else "Training"
        episode = f" · episode {progress.episodes:,}" if progress else ""
        self.title_bar.announce(self.world.title, self.plan.title, [state + episode])
        super().draw_body()

    def action_pause(self) -> None:
        self.trainer.pause(not self.trainer.paused)

    def action_step(self) -> None:
        self.trainer.step()

    def action_speed(self, by: int) -> None:
        self.trainer.shift_speed(by)

    async def action_save(self) -> None:
        path = catalog.new_save_path(self.world, self.plan.agent.name)
        try:
            await asyncio.wrap_future(self.trainer.send(lambda: write_save(self.trainer.runs[0].to_save(), path)))
        except MazetuiError as error:
            self.tell(str(error), problem=True)
        else:
            self.tell(f"Saved as {path.stem}")
