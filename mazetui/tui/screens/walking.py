"""What play and race share: a board, a panel and a person who moves."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mazetui.engine.game.rounds import Side
from mazetui.engine.memory import DIRECTION
from mazetui.engine.text import counted
from mazetui.engine.world import ACTION_NAMES, World
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.facts import memory_lines
from mazetui.tui.screens.base import Page, direction_keys, key
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.readout import Line, Readout, badge, inked, muted


class WalkingScreen(Page):
    GESTURES = (("←↓↑→", "move", "Move; so do WASD and hjkl"),)
    BINDINGS = [
        *direction_keys("move"),
        key("m,o", "toggle_memory", "memory", "Show the direction bits that an agent would keep"),
        key("z", "zoom", "zoom", "Switch between the near and the far view"),
    ]

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        self.shows_memory = False
        self.board, self.panel, self.caption = Board(), Readout(), Readout(id="caption")

    @property
    def you(self) -> Side:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(self.panel, classes="panel"), id="stage")
        yield self.caption

    def paint_your_marks(self, canvas: Canvas) -> None:
        if self.shows_memory:
            painters.paint_bits(canvas, DIRECTION, self.you.memory.bits)
        else:
            painters.paint_links(canvas, self.you.links, Ink.TRAIL)

    def your_token(self) -> tuple[int, str, int]:
        episode = self.you.episode
        ink = Ink.GOOD if episode.won else Ink.BAD if episode.ended else Ink.YOU
        return episode.cell, painters.YOU, ink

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
        if world.hides_exit:
            return [muted(f"One of the {len(world.exits)} marks is the way out. Find it in as few steps as you can.")]
        slip = f" Only {world.success_rate:.0%} of moves go as meant." if world.slips else ""
        return [muted(f"Reach the goal{' and keep out of the holes' * world.is_lake}.{slip}")]

    def action_toggle_memory(self) -> None:
        self.shows_memory = not self.shows_memory
        self.draw()

    @property
    def can_zoom(self) -> bool:
        return self.board.can_zoom

    def action_zoom(self) -> None:
        self.board.zoom()
        self.draw()
