"""A frozen policy, walking to each exit in turn."""

from mazetui.engine.live.demo import Demo
from mazetui.engine.saves import Save
from mazetui.tui.drawing.overlays import Scene
from mazetui.tui.screens.base import key
from mazetui.tui.screens.viewer import Viewer
from mazetui.tui.widgets.readout import Line


class ReplayScreen(Viewer):
    ABOUT = "A frozen policy walks to each exit in turn. It is never told which one is live."
    BINDINGS = [
        key("space", "pause", "pause", "Pause or go on"),
        key("full_stop", "step", "step", "Take one step", "."),
    ]

    def __init__(self, save: Save) -> None:
        super().__init__()
        self.save, self.score, self.snapshot = save, save.score, save.snapshot()
        self.paused = False
        self.episode = -1
        self.action_step(pause=False)

    def tick(self) -> None:
        if not self.paused:
            self.action_step(pause=False)

    def narration(self) -> Line:
        return [f"Steps {self.demo.walker.steps}"]

    def draw_body(self) -> None:
        self.title_bar.announce(self.save.world.title, self.save.title, ["Replay"])
        super().draw_body()

    def action_pause(self) -> None:
        self.paused = not self.paused

    def action_step(self, pause: bool = True) -> None:
        world, self.paused = self.save.world, pause
        if self.episode < 0 or self.demo.done:
            self.episode += 1
            live_exit = world.live_exits[self.episode % len(world.live_exits)]
            self.demo: Demo = Demo(world, self.save.player, live_exit, self.episode)
        else:
            self.demo.tick()
        self.scene = Scene(self.snapshot, self.demo.walker)
        if self.is_mounted:
            self.draw()
