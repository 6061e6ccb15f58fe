"""A frozen player, walking to each exit in turn."""

from mazetui.engine.live.demo import Demo
from mazetui.engine.live.judge import Verdict
from mazetui.engine.saves import Save
from mazetui.tui.drawing.overlays import Scene
from mazetui.tui.narration import walk_remark
from mazetui.tui.screens.base import key
from mazetui.tui.screens.viewer import Viewer
from mazetui.tui.screens.watch import Entrant, WatchScreen
from mazetui.tui.widgets.readout import Line, bold

_EPISODES_ON_ICE = 5


class ReplayScreen(Viewer):
    ABOUT = "A frozen policy walks to each exit in turn. It is never told which one is live."
    BINDINGS = [
        key("space", "pause", "pause", "Pause, go on, or play it again"),
        key("full_stop", "step", "step", "Take one step", "."),
        key("n,enter", "next_episode", "next", "Skip to the next episode"),
        key("t", "train_on", "train on", "Go on training an unfinished run"),
    ]

    def __init__(self, save: Save, verdict: Verdict | None = None) -> None:
        super().__init__()
        self.paused = False
        self.episode = 0
        self.take(save, verdict)
        self._begin(0)

    def take(self, save: Save, verdict: Verdict | None = None) -> None:
        """Show `save` from the next episode on."""
        self.save, self.snapshot = save, save.snapshot()
        self.verdicts = [verdict or Verdict(save.score, save.diagnosis())]

    @property
    def episodes(self) -> int:
        world = self.save.world
        return _EPISODES_ON_ICE if world.slips else len(world.live_exits) * len(world.starts)

    @property
    def is_over(self) -> bool:
        return self.demo.done and self.episode + 1 >= self.episodes

    @property
    def is_moving(self) -> bool:
        return not (self.paused or self.is_over)

    def advance(self, steps: int) -> None:
        if self.demo.done and not self.is_over:
            self._begin(self.episode + 1)
        else:
            self.demo.tick(steps)
            self.scenes = [Scene(self.snapshot, self.demo.walker)]

    def _begin(self, episode: int) -> None:
        world, self.episode = self.save.world, episode % self.episodes
        self.demo = Demo(world, self.save.player, world.live_exits[episode % len(world.live_exits)], self.episode)
        self.scenes = [Scene(self.snapshot, self.demo.walker)]

    def status(self) -> str:
        return f"{'Paused' if self.paused else 'Replay'} · episode {self.episode + 1} of {self.episodes}"

    def draw_body(self) -> None:
        self.title_bar.announce(self.save.world.title, self.save.title, [self.status()])
        super().draw_body()

    def narration(self, height: int) -> list[Line]:
        if self.is_over:
            return [
                self.diagnosis_line() or ["That was the last episode. Press space to see them again, or r to race."]
            ]
        stuck = self.demo.walk.over and not self.demo.walk.episode.won and self.diagnosis_line()
        return [stuck or [bold(f"Steps {self.demo.walker.steps:,}  "), walk_remark(self.scene)]]

    def action_pause(self) -> None:
        self.paused = self.is_moving
        if self.is_over:
            self._begin(0)
        self.draw()

    def action_step(self) -> None:
        self.paused = True
        self._begin(self.episode + 1) if self.demo.walk.over else self.advance(1)
        self.draw()

    @property
    def can_train_on(self) -> bool:
        return bool(self.save.learner_state)

    def action_train_on(self) -> None:
        self.open(lambda: WatchScreen([Entrant.resumed(self.save)], save_to=self.save.path), replacing=True)

    def action_next_episode(self) -> None:
        self._begin(self.episode + 1)
        self.draw()
