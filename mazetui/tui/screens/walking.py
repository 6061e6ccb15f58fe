"""What play and race share: a board, a panel and a person who moves."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mazetui.engine.game.campaign import Level
from mazetui.engine.game.rounds import Side
from mazetui.engine.grid import OFFSETS
from mazetui.engine.memory import DIRECTION
from mazetui.engine.text import counted
from mazetui.engine.world import ACTION_NAMES, World
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.drawing.minimap import draw_minimap
from mazetui.tui.facts import memory_lines
from mazetui.tui.screens.base import SHIFTED_KEYS, ZOOM, Page, direction_keys, key
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.picture import Picture
from mazetui.tui.widgets.readout import Line, Readout, badge, inked, muted
lazy from mazetui.tui.screens.launch import level_screen


class WalkingScreen(Page):
    GESTURES = (
        ("←↓↑→", "move", "Move; so do WASD and hjkl"),
        ("shift", "run", "With a move: run on to the next junction"),
    )
    BINDINGS = [
        *direction_keys("move"),
        *direction_keys("run", keys=SHIFTED_KEYS),
        key("m,o", "toggle_memory", "memory", "Show the direction bits that an agent would keep"),
        ZOOM,
    ]

    def __init__(self, world: World, level: Level | None) -> None:
        super().__init__()
        self.level = level
        self.hint = world.grid.description if level else ""
        self.world = world
        self.shows_memory = False
        self.board, self.panel, self.caption = Board(), Readout(), Readout(id="caption")
        self.minimap, self.second_board = Picture(id="minimap"), Board()
        self.second_board.display = False

    @property
    def you(self) -> Side:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, self.second_board, Vertical(self.panel, self.minimap, classes="panel"), id="stage")
        yield self.caption

    @property
    def heading(self) -> str:
        return f"Level {self.level.number}: {self.level.title}" if self.level else self.world.title

    def open_next_level(self) -> None:
        if self.level and (following := self.level.following):
            self.open(lambda: level_screen(following), replacing=True)
        elif self.can_back:
            self.action_back()

    def move(self, action: int) -> None:
        raise NotImplementedError

    def draw_minimap(self, *tokens: tuple[int, str, int]) -> None:
        self.minimap.show(partial(draw_minimap, self.world, self.board.view, self.you.episode.trail, tokens))

    def paint_your_marks(self, canvas: Canvas) -> None:
        if self.shows_memory:
            painters.paint_bits(canvas, DIRECTION, self.you.memory.bits)
        else:
            painters.paint_links(canvas, self.you.links, Ink.TRAIL)
        painters.paint_slip(canvas, self.you.episode)

    def your_token(self) -> tuple[int, str, int]:
        episode = self.you.episode
        ink = Ink.GOOD if episode.won else Ink.BAD if episode.ended else Ink.YOU
        return episode.cell, "✗" if ink == Ink.BAD else painters.YOU, ink

    def memory_facts(self) -> list[Line]:
        cell = self.you.episode.cell
        bits = self.you.memory.bits.get(cell, 0)
        return [[""], *memory_lines(self.world, DIRECTION, cell, bits)] if self.shows_memory else []

    def legend(self) -> list[Line]:
        lines: list[Line] = []
        if self.world.hides_exit:
            lines += [
                [badge(" ? ", Ink.EXIT), muted(" may be the exit")],
                [badge(" × ", Ink.MUTED), muted(" was not")],
            ]
        else:
            lines.append([badge(" ★ ", Ink.GOOD), muted(" the goal")])
        if self.world.is_lake:
            lines.append([badge(" ○ ", Ink.HOLE, Ink.MUTED), muted(" a hole")])
        return lines

    def commentary(self) -> Line:
        """A word on the last move."""
        episode, world = self.you.episode, self.world
        if episode.slipped:
            meant, went = ACTION_NAMES[episode.actions[-1]], ACTION_NAMES[episode.direction]
            return [inked("Slipped!", Ink.BAD, bold=True), f" You pushed {meant} and slid {went}."]
        if episode.steps and episode.trail[-2] == episode.cell:
            return ["Bump. A move into a wall still costs a step."]
        if self.you.arrivals.get(episode.cell) == episode.steps:
            return [f"Not this one. {counted(len(world.exits) - len(self.you.arrivals), 'candidate')} left."]
        if self.hint:
            return [self.hint]
        if world.hides_exit:
            return [muted(f"One of the {len(world.exits)} marks is the way out. Find it in as few steps as you can.")]
        slip = f" Only {world.success_rate:.0%} of moves go as meant." if world.slips else ""
        return [muted(f"Reach the goal{' and keep out of the holes' * world.is_lake}.{slip}")]

    def action_move(self, action: int) -> None:
        self.move(action)
        self.draw()

    def action_run(self, action: int) -> None:
        for each in self.you.corridor(action) if not self.you.episode.ended else ():
            self.move(each)
        self.draw()

    def on_board_pointed(self, event: Board.Pointed) -> None:
        """A click moves one step towards the pointer; the right button runs."""
        (row, col), (to_row, to_col) = map(self.world.grid.position, (self.you.episode.cell, event.cell))
        reaches = [down * (to_row - row) + across * (to_col - col) for down, across in OFFSETS]
        if max(reaches) > 0 and not event.dragged:
            (self.action_run if event.button == 3 else self.action_move)(reaches.index(max(reaches)))

    def action_toggle_memory(self) -> None:
        self.shows_memory = not self.shows_memory
        self.draw()
