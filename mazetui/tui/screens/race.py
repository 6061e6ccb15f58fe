"""A person against a frozen player."""

from dataclasses import dataclass, replace

from textual.timer import Timer

from mazetui.engine.game.campaign import Level
from mazetui.engine.game.opponents import Opponent
from mazetui.engine.game.race import ROUNDS, Outcome, Race
from mazetui.engine.game.rounds import Side
from mazetui.engine.text import counted
from mazetui.engine.world import NO_EXIT, World
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.screens.base import key
from mazetui.tui.screens.walking import WalkingScreen
from mazetui.tui.widgets.readout import Line, Part, badge, bold, fact, inked, muted
lazy from mazetui.tui.screens.launch import race_screen

_RIVAL_TICK = 0.08
_INKS = {Outcome.WON: Ink.GOOD, Outcome.LOST: Ink.BAD, Outcome.DRAWN: Ink.MUTED}


_PACES = (0, 2, 4, 8)


@dataclass(frozen=True)
class Terms:
    rounds: int = ROUNDS
    seed: int | None = None
    #: The rival's steps a second, or 0 for turns.
    pace: int = 0


class RaceScreen(WalkingScreen):
    ABOUT = (
        "You and your rival look for the same hidden exit, and on ice you meet the same slips. By turns, fewer "
        "steps win; in real time, the first one out. You can see where the rival has looked; it cannot see you."
    )
    BINDINGS = [
        key("n,enter,space", "next_round", "next", "Go on to the next round"),
        key("u", "climb", "stronger rival", "After a match: race the next rival up the ladder"),
        key("p", "next_pace", "pace", "Before a round: choose turns, or a pace in real time"),
    ]

    def __init__(
        self, world: World, opponent: Opponent, terms: Terms | None = None, level: Level | None = None
    ) -> None:
        super().__init__(world, level)
        self.opponent, self.terms = opponent, terms or Terms()
        self.race = Race(world, opponent.player, self.terms.rounds, self.terms.seed, self.terms.pace)
        self._ticks_alone = 0
        self._rival_timer: Timer | None = None

    @property
    def you(self) -> Side:
        return self.race.you

    def draw_body(self) -> None:
        race = self.race
        self._keep_rival_walking()
        status = [f"Round {race.round} of {race.rounds}"]
        self.title_bar.announce(self.heading, f"race against {self.opponent.title}", status)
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
                fact("Pace", f"{race.pace} steps a second" if race.pace else "turn by turn", width=8),
                [""],
                *self.legend(),
                *self.memory_facts(),
            ]
        )
        self.draw_minimap(*self._tokens())
        self.caption.show(self._caption())

    def _paint(self, canvas: Canvas) -> None:
        you, rival = self.you, self.race.rival
        found = you.episode.live_exit if you.episode.won or rival.episode.won else NO_EXIT
        painters.paint_links(canvas, rival.links, Ink.RIVAL)
        self.paint_your_marks(canvas)
        painters.paint_exits(canvas, self.world, {*you.arrivals, *rival.arrivals}, found, self.shows_memory)
        painters.paint_walkers(canvas, self._tokens(), flat=self.shows_memory)

    def _tokens(self) -> list[tuple[int, str, int]]:
        return [self.your_token(), (self.race.rival.episode.cell, painters.RIVAL, Ink.RIVAL)]

    def _caption(self) -> list[Line]:
        race = self.race
        if not race.round_over:
            if self.you.episode.ended:
                return [["Your rival is still walking. Press n to skip ahead."]]
            if race.rival.episode.won:
                return [[f"Your rival got there in {counted(race.rival.episode.steps, 'step')}. Finish your own walk."]]
            waits = race.pace and not self.you.episode.steps
            return [["Your rival sets off with your first move."] if waits else self.commentary()]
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
            [badge(f" {words[race.result].format('match')} ", _INKS[race.result]), f" {self._after_match()}"],
        ]

    def _after_match(self) -> str:
        if self._has_won_level:
            return "Press n for the next level." if self.level and self.level.following else "That was the last level!"
        return f"Press n for a rematch{', or u for a stronger rival' * self.can_climb}."

    @property
    def _has_won_level(self) -> bool:
        return self.level is not None and self.race.result == Outcome.WON

    def move(self, action: int) -> None:
        self.race.move_you(action) if self.race.pace else self.race.turn(action)
        self._record_level()

    def action_run(self, action: int) -> None:
        # In real time a run would be a leap that no rival could match.
        self.action_move(action) if self.race.pace else super().action_run(action)

    def _keep_rival_walking(self) -> None:
        """The rival walks by the clock in real time, and once you have finished."""
        race, alone = self.race, self.you.episode.ended
        walks = not race.rival_done and (alone or bool(race.pace and self.you.episode.steps))
        if self._rival_timer and (not walks or (alone and not self._ticks_alone)):
            self._rival_timer.stop()
            self._rival_timer = None
        self._ticks_alone = max(1, self._ticks_alone) if alone else 0
        if walks and not self._rival_timer:
            self._rival_timer = self.set_interval(_RIVAL_TICK if alone else 1 / race.pace, self._let_rival_walk)

    def _let_rival_walk(self) -> None:
        if not self.is_active:
            return
        # Alone it speeds up, so that a rival that is lost keeps nobody waiting.
        self._ticks_alone += self.you.episode.ended
        for _ in range(min(20_000, int(1.25 ** min(60, max(0, self._ticks_alone - 15))))):
            self.race.move_rival()
        self._record_level()
        self.draw()

    def _record_level(self) -> None:
        if self.level and self._has_won_level:
            self.maze_app.records.win_level(self.level.name, self.race.outcomes.count(Outcome.WON))

    @property
    def can_next_round(self) -> bool:
        return self.you.episode.ended

    def action_next_round(self) -> None:
        if self._has_won_level:
            self.open_next_level()
            return
        self.race.next_round() if self.race.round_over else self.race.finish_rival()
        self._record_level()
        self.draw()

    @property
    def can_climb(self) -> bool:
        return bool(self.race.result and self.opponent.next_rung and not self.level)

    def action_climb(self) -> None:
        terms = replace(self.terms, pace=int(self.race.pace))
        self.open(lambda: race_screen(self.world, self.opponent.next_rung or "", terms), replacing=True)

    @property
    def can_next_pace(self) -> bool:
        return not self.you.episode.steps and not self.level

    def action_next_pace(self) -> None:
        self.race.pace = next((pace for pace in _PACES if pace > self.race.pace), 0)
        self.draw()


def _fate(side: Side) -> Part:
    episode = side.episode
    if episode.won:
        return inked(" out", Ink.GOOD)
    return inked(" fell" if episode.ended else "", Ink.BAD)
