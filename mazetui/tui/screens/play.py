"""A person alone in a maze or on a lake."""

from functools import cached_property

from textual.binding import Binding

from mazetui.engine.arrays import Bytes
from mazetui.engine.game.campaign import Level
from mazetui.engine.game.play import Game, par
from mazetui.engine.game.rating import Rating
from mazetui.engine.game.rounds import Side
from mazetui.engine.solve import solve
from mazetui.engine.text import clock, counted, number
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.screens.base import key
from mazetui.tui.screens.walking import WalkingScreen
from mazetui.tui.widgets.readout import Line, badge, bold, fact, inked, muted

_GHOST = "◌"


class PlayScreen(WalkingScreen):
    ABOUT = (
        "Find the way out in as few steps as you can. Par is what a perfect search takes on average. "
        "Which exit is live is luck, so your rating judges the search: a perfect one always gets 100%."
    )
    BINDINGS = [
        key("n,enter,space", "go_on", "next round", "Go on to the next round or level"),
        key("r", "restart", "restart", "Start a new round here"),
        key("b", "compare", "side by side", "After a round: your route and the best one, side by side"),
        key("f", "toggle_fog", "fog", "Start a new round with or without fog"),
    ]

    def __init__(self, game: Game, level: Level | None = None) -> None:
        super().__init__(game.world, level)
        self.game = game

    @property
    def you(self) -> Side:
        return self.game.you

    def on_mount(self) -> None:
        self._clock = self.set_interval(1, self.draw, pause=True)

    def draw_body(self) -> None:
        world, game, episode = self.world, self.game, self.you.episode
        self._clock.resume() if episode.steps and not game.over else self._clock.pause()
        self.report(game.records)
        self.title_bar.announce(self.heading, "in fog" * game.is_foggy, [f"Round {game.round}"])
        self.board.paint(world.grid, episode.cell, self._paint)
        if self.second_board.display:
            self.second_board.paint(world.grid, episode.cell, self._paint_best)
        self.panel.show([*self._facts(), [""], *self._key(), *self.memory_facts()])
        self.draw_minimap(self.your_token())
        self.caption.show(self._finish() if game.over else [self.commentary()])

    def _facts(self) -> list[Line]:
        game, world = self.game, self.world
        lines: list[Line] = [[bold(f"Steps {self.you.episode.steps:,}")], fact("Par", number(par(world)), width=13)]
        if world.slips:
            lines[-1] = [*lines[-1], muted(" if none slips")]
        lines.append(fact("Time", clock(game.seconds), width=13))
        if world.hides_exit:
            lines.append(fact("Exits tried", f"{len(self.you.arrivals)} of {len(world.exits)}", width=13))
        if game.rating:
            lines.append(fact("Rating", inked(str(game.rating), Ink.EXIT, bold=True), width=13))
        if game.best:
            lines.append(fact("Your best", f"{Rating(game.best.efficiency)} {clock(game.best.seconds)}", width=13))
        return lines

    def _key(self) -> list[Line]:
        if self.can_compare:
            return [[inked("─── ", Ink.TRAIL), muted("your route")], [inked("••• ", Ink.GOOD), muted("the best route")]]
        ghost: list[Line] = [[badge(f" {_GHOST} ", Ink.WALL, Ink.TEXT), muted(" your best run")]] * bool(self.game.best)
        return [[badge(" @ ", Ink.YOU), muted(" you")], *self.legend(), *ghost]

    def _paint(self, canvas: Canvas) -> None:
        game = self.game
        fog = None if game.over else game.fog
        if fog:
            painters.paint_fog(canvas, fog)
        if self.can_compare and not self.second_board.display:
            best = canvas.cells[self._best_links[canvas.cells] > 0]
            canvas.shade(best, Ink.GOOD) if canvas.view.is_halved else canvas.mark(best, "•", Ink.GOOD)
        self.paint_your_marks(canvas)
        if game.ghost is not None and game.ghost < self.world.cells and (not fog or fog.seen[game.ghost]):
            canvas.badge(game.ghost, _GHOST, Ink.MUTED, flat=True)
        painters.paint_exits(canvas, self.world, self.you.arrivals, flat=self.shows_memory)
        painters.paint_walkers(canvas, [self.your_token()], flat=self.shows_memory)

    def _paint_best(self, canvas: Canvas) -> None:
        painters.paint_links(canvas, self._best_links, Ink.GOOD)
        painters.paint_exits(canvas, self.world, flat=True)
        for place, cell in enumerate(solve(self.world).order if self.world.hides_exit else (), 1):
            canvas.badge(cell, str(place), Ink.GOOD, flat=True)

    @cached_property
    def _best_links(self) -> Bytes:
        return painters.links_of(self.world.grid, solve(self.world).route(self.you.episode.trail[0]))

    def _finish(self) -> list[Line]:
        game, steps = self.game, counted(self.you.episode.steps, "step")
        if game.rating is None:
            return [[inked(f"You fell through the ice after {steps}.", Ink.BAD, bold=True), " Press n to try again."]]
        praise = "A perfect search!" if game.rating.stars == 3 else ""
        praise = "A new personal best!" if game.is_new_best and game.best else praise
        first = [
            inked(f"You found the way out in {steps}! ", Ink.GOOD, bold=True),
            inked(f"{game.rating} ", Ink.EXIT),
            praise,
        ]
        if self.second_board.display:
            return [first, [muted("Left: your route. Right: the best one.")]]
        luck = "Stars judge the search, not your luck. " * (self.world.hides_exit and game.rating.stars < 3)
        return [first, [muted(luck), f"Press n for the {self._next}."]]

    @property
    def _next(self) -> str:
        return "next level" if self.level and self.game.rating else "next round"

    def label_for(self, binding: Binding) -> str:
        return self._next if binding.action == "go_on" else binding.description

    def move(self, action: int) -> None:
        was_over = self.game.over
        self.game.move(action)
        if self.level and self.game.rating and not was_over:
            self.game.records.win_level(self.level.name, self.game.rating.stars)

    @property
    def can_go_on(self) -> bool:
        return self.game.over

    def action_go_on(self) -> None:
        self.open_next_level() if self.level and self.game.rating else self.action_restart()

    def action_restart(self) -> None:
        self.game.next_round()
        vars(self).pop("_best_links", None)
        self._split(False)

    @property
    def can_compare(self) -> bool:
        return self.game.over and not self.world.slips

    def action_compare(self) -> None:
        self._split(not self.second_board.display)

    def _split(self, split: bool) -> None:
        self.second_board.display = split
        self.query_one(".panel").display = not split
        self.draw()

    @property
    def can_toggle_fog(self) -> bool:
        return self.level is None

    def action_toggle_fog(self) -> None:
        self.game.is_foggy = not self.game.is_foggy
        self.action_restart()
