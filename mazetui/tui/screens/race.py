"""A person against a frozen player."""

from mazetui.engine.game.race import Outcome, Race
from mazetui.engine.game.rounds import Side
from mazetui.engine.text import counted
from mazetui.engine.world import NO_EXIT
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.screens.base import key
from mazetui.tui.screens.walking import WalkingScreen
from mazetui.tui.widgets.readout import Line, Part, badge, bold, fact, inked, muted

_RIVAL_TICK = 0.08
_INKS = {Outcome.WON: Ink.GOOD, Outcome.LOST: Ink.BAD, Outcome.DRAWN: Ink.MUTED}


class RaceScreen(WalkingScreen):
    ABOUT = (
        "You and your rival look for the same hidden exit, and on ice you meet the same slips. "
        "Fewer steps win the round. You can see where the rival has looked; it cannot see you."
    )
    BINDINGS = [key("n,enter,space", "next_round", "next round", "Go on to the next round")]

    def __init__(self, race: Race, rival_name: str) -> None:
        super().__init__(race.world)
        self.race, self.rival_name = race, rival_name
        self._ticks_alone = 0

    @property
    def you(self) -> Side:
        return self.race.you

    def on_mount(self) -> None:
        self._rival_timer = self.set_interval(_RIVAL_TICK, self._let_rival_walk, pause=True)

    def draw_body(self) -> None:
        race = self.race
        self.title_bar.announce(
            self.world.title, f"race against {self.rival_name}", [f"Round {race.round} of {race.rounds}"]
        )
        focus = race.rival if self.you.episode.ended else self.you
        self.board.paint(self.world.grid, focus.episode.cell, self._paint)
        won, lost = race.outcomes.count(Outcome.WON), race.outcomes.count(Outcome.LOST)
        marks: list[Part] = [inked(f"{each.name[0]} ", _INKS[each], bold=True) for each in race.outcomes[-7:]]
        self.panel.show(
            [
                [
                    badge(" @ ", Ink.YOU),
                    " You    ",
                    bold(f"Steps {self.you.episode.steps:,}"),
                    _fate(self.you),
                ],
                [
                    badge(" & ", Ink.RIVAL),
                    " Rival  ",
                    bold(f"Steps {race.rival.episode.steps:,}"),
                    _fate(race.rival),
                ],
                [""],
                fact("Score", bold(f"You {won} : {lost} Rival"), width=8),
                fact(
                    "Rounds",
                    *marks,
                    muted("· " * min(7 - len(marks), race.rounds - len(race.outcomes))),
                    width=8,
                ),
                [""],
                *self.legend(),
                *self.memory_facts(),
            ]
        )
        self.caption.show(self._caption())

    def _paint(self, canvas: Canvas) -> None:
        you, rival = self.you, self.race.rival
        found = you.episode.live_exit if you.episode.won or rival.episode.won else NO_EXIT
        painters.paint_links(canvas, rival.links, Ink.RIVAL)
        self.paint_your_marks(canvas)
        painters.paint_exits(canvas, self.world, {*you.arrivals, *rival.arrivals}, found, self.shows_memory)
        tokens = [self.your_token(), (rival.episode.cell, painters.RIVAL, Ink.RIVAL)]
        painters.paint_walkers(canvas, tokens, flat=self.shows_memory)

    def _caption(self) -> list[Line]:
        race = self.race
        if not race.round_over:
            if self.you.episode.ended:
                return [["Your rival is still walking. Press n to skip ahead."]]
            if race.rival.episode.won:
                return [[f"Your rival got there in {counted(race.rival.episode.steps, 'step')}. Finish your own walk."]]
            return [self.commentary()]
        outcome = race.outcomes[-1]
        words = {
            Outcome.WON: "You win the {}!",
            Outcome.LOST: "Your rival wins the {}.",
            Outcome.DRAWN: "The {} is a draw.",
        }
        said = inked(words[outcome].format("round"), _INKS[outcome], bold=True)
        if race.result is None:
            return [[said, " Press n for the next round."]]
        return [
            [said],
            [badge(f" {words[race.result].format('match')} ", _INKS[race.result]), " Press n for a rematch."],
        ]

    def action_move(self, action: int) -> None:
        self.race.turn(action)
        if self.you.episode.ended and not self.race.round_over:
            self._rival_timer.resume()
        self.draw()

    def _let_rival_walk(self) -> None:
        # It speeds up, so that a rival that is lost does not keep anyone waiting.
        self._ticks_alone += 1
        for _ in range(int(1.25 ** max(0, self._ticks_alone - 15)) if self.you.episode.ended else 0):
            self.race.move_rival()
            if self.race.rival_done:
                break
        if self.race.round_over or not self.you.episode.ended:
            self._ticks_alone = 0
            self._rival_timer.pause()
        self.draw()

    @property
    def can_next_round(self) -> bool:
        return self.you.episode.ended

    def action_next_round(self) -> None:
        if self.race.round_over:
            self.race.next_round()
        else:
            self.race.finish_rival()
        self.draw()


def _fate(side: Side) -> Part:
    episode = side.episode
    if episode.won:
        return inked(" out", Ink.GOOD)
    return inked(" fell" if episode.ended else "", Ink.BAD)
