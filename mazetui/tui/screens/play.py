"""A person alone in a maze or on a lake."""

from mazetui.engine.game.play import Game, par
from mazetui.engine.game.rounds import Side
from mazetui.engine.text import counted, number
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.screens.base import key
from mazetui.tui.screens.walking import WalkingScreen
from mazetui.tui.widgets.readout import Line, badge, bold, fact, inked, muted


class PlayScreen(WalkingScreen):
    ABOUT = "Find the way out in as few steps as you can. Par is what a perfect search takes on average."
    BINDINGS = [key("n,enter,space", "next_round", "next round", "Start a new round")]

    def __init__(self, game: Game) -> None:
        super().__init__(game.world)
        self.game = game

    @property
    def you(self) -> Side:
        return self.game.you

    def draw_body(self) -> None:
        world, episode = self.world, self.you.episode
        self.title_bar.announce(world.title, "play", [f"Round {self.game.round}"])
        self.board.paint(world.grid, episode.cell, self._paint)
        facts: list[Line] = [[bold(f"Steps {episode.steps:,}")], [""], fact("Par", number(par(world)))]
        if world.hides_exit:
            facts.append(fact("Exits tried", f"{len(self.you.arrivals)} of {len(world.exits)}"))
        self.panel.show([*facts, [""], [badge(" @ ", Ink.YOU), muted(" you")], *self.legend(), *self.memory_facts()])
        self.caption.show([self._finish() if self.game.over else self.commentary()])

    def _paint(self, canvas: Canvas) -> None:
        self.paint_your_marks(canvas)
        painters.paint_exits(canvas, self.world, self.you.arrivals, flat=self.shows_memory)
        painters.paint_walkers(canvas, [self.your_token()], flat=self.shows_memory)

    def _finish(self) -> Line:
        episode = self.you.episode
        steps = counted(episode.steps, "step")
        if episode.won:
            return [
                inked(f"You found the way out in {steps}!", Ink.GOOD, bold=True),
                " Press n for the next round.",
            ]
        return [
            inked(f"You fell through the ice after {steps}.", Ink.BAD, bold=True),
            " Press n to try again.",
        ]

    def action_move(self, action: int) -> None:
        self.game.move(action)
        self.draw()

    def action_next_round(self) -> None:
        self.game.next_round()
        self.draw()
