"""The first screen: choose a world, a level or a save, and what to do with it."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, OptionList, Tab, Tabs

from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import explained
from mazetui.engine.game.opponents import Opponent
from mazetui.engine.game.play import Game, par
from mazetui.engine.game.rating import Rating
from mazetui.engine.solve import solve
from mazetui.engine.text import counted, number, printable
from mazetui.tui import menu
from mazetui.tui.drawing import painters
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Frame, Ink
from mazetui.tui.menu import Entry, LevelEntry, SaveEntry, WorldEntry
from mazetui.tui.screens import forms
from mazetui.tui.screens.base import Page, key
from mazetui.tui.screens.dialogs import Question, action_button
from mazetui.tui.screens.editor import EditorScreen
from mazetui.tui.screens.launch import level_screen
from mazetui.tui.screens.play import PlayScreen
from mazetui.tui.screens.race import RaceScreen
from mazetui.tui.screens.replay import ReplayScreen
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.readout import Line, Readout, bold, inked, muted

_TABS = ("worlds", "campaign", "saves")
# Cells times exits. Solving more would hold up moving through the list.
_MOST_WORK_FOR_A_PAR = 200_000
_BUTTONS = {"play": "Play", "race": "Race", "watch": "Watch", "edit": "Edit", "delete": "Delete"}


class HomeScreen(Page):
    ABOUT = "Choose a world and play it, race an agent on it, or watch one learn it. The campaign teaches the game."
    GESTURES = (("↑↓", "", "Choose from the list"),)
    BINDINGS = [
        Binding("down,j", "choose(1)"),
        Binding("up,k", "choose(-1)"),
        Binding("left,h,shift+tab", "turn(-1)"),
        key("right,l,tab", "turn(1)", "tab", "Go to the next tab", "←→"),
        key("p", "play", "play", "Play it; so does enter"),
        key("r", "race", "race", "Race on it, or against it"),
        key("w", "watch", "watch", "Watch an agent learn it, or replay the save"),
        key("e", "edit", "edit", "Edit it"),
        key("x,delete", "delete", "delete", "Delete the save"),
        key("g", "generate", "generate", "Make a random maze or lake"),
        key("o", "open_file", "open", "Open a file or a spec"),
        key("n", "new", "draw", "Draw a new maze"),
        key("t", "app.change_theme", "theme", "Choose a theme"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.tabs = Tabs(*(Tab(name.capitalize(), id=name) for name in _TABS))
        self.tabs.can_focus = False
        self.options, self.board, self.about = OptionList(), Board(), Readout(id="about", classes="wraps")
        self.buttons: dict[str, Button] = {action: action_button(label, action) for action, label in _BUTTONS.items()}
        self.entries: list[Entry] = []
        self.opened: list[str] = []

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="stage"):
            yield Vertical(self.tabs, self.options, id="menu")
            yield Vertical(self.board, self.about, Horizontal(*self.buttons.values(), id="actions"))

    @property
    def entry(self) -> Entry | None:
        index = self.options.highlighted
        return self.entries[index] if index is not None and index < len(self.entries) else None

    def on_tabs_tab_activated(self) -> None:
        self._list()

    def on_screen_resume(self) -> None:
        self._list(self.options.highlighted)

    def _list(self, index: int | None = None) -> None:
        tab, records = self.tabs.active, self.maze_app.records
        self.entries = (
            menu.levels(records) if tab == "campaign" else menu.saves() if tab == "saves" else menu.worlds(self.opened)
        )
        self.options.set_options(Content(entry.label) for entry in self.entries)
        open_levels = [at for at, entry in enumerate(self.entries) if isinstance(entry, LevelEntry) and entry.is_open]
        self.options.highlighted = open_levels[-1] if open_levels else min(index or 0, len(self.entries) - 1)
        self.report(self.maze_app.records)
        self.draw()

    def on_option_list_option_highlighted(self) -> None:
        self.draw()

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            self.action_watch() if isinstance(self.entry, SaveEntry) else self.action_play()

    def draw_body(self) -> None:
        self.title_bar.announce("mazetui", "play mazes, and watch agents learn them", [])
        for action, button in self.buttons.items():
            button.display = bool(self.check_action(action, ()))
        try:
            self.about.show(self._preview(self.entry) if self.entry else [])
        except MazetuiError as error:
            self.board.show(lambda width, height: Frame.blank(height, width))
            self.about.show([[inked(printable(str(error)), Ink.BAD)]])

    def _preview(self, entry: Entry) -> list[Line]:
        world = entry.world
        is_secret = isinstance(entry, LevelEntry) and (entry.level.fog or not entry.is_open)

        def paint(canvas: Canvas) -> None:
            if is_secret:
                canvas.fill(canvas.cells, Ink.FOG, "░")
            painters.paint_exits(canvas, world)
            painters.paint_walkers(canvas, [(world.starts[0], painters.YOU, Ink.YOU)])

        self.board.paint(world.grid, world.starts[0], paint)
        if isinstance(entry, SaveEntry):
            return [[entry.save.summary]]
        if isinstance(entry, LevelEntry):
            return [[world.grid.description if entry.is_open else muted("Win the level before to open this one.")]]
        size = f"{world.grid.rows}x{world.grid.cols}, {counted(len(world.exits), 'exit')}"
        if world.cells * len(world.exits) <= _MOST_WORK_FOR_A_PAR:
            solve(world).check_reachable()
            size += f", par {number(par(world))}"
        best = self.maze_app.records.best(world, fog=False)
        first_sentence = "".join(world.grid.description.partition(". ")[:2])
        return [[bold(size), inked(f"  {Rating(best.efficiency)}" if best else "", Ink.EXIT)], [muted(first_sentence)]]

    def action_choose(self, by: int) -> None:
        self.options.action_cursor_down() if by > 0 else self.options.action_cursor_up()

    def action_turn(self, by: int) -> None:
        self.tabs.active = _TABS[(_TABS.index(self.tabs.active or _TABS[0]) + by) % len(_TABS)]

    @property
    def can_play(self) -> bool:
        return isinstance(self.entry, WorldEntry) or (isinstance(self.entry, LevelEntry) and self.entry.is_open)

    def action_play(self) -> None:
        if isinstance(entry := self.entry, WorldEntry):
            self.open(lambda: PlayScreen(Game(entry.world)))
        elif isinstance(entry, LevelEntry) and entry.is_open:
            self.open(lambda: level_screen(entry.level))

    @property
    def can_race(self) -> bool:
        return isinstance(self.entry, WorldEntry | SaveEntry)

    can_watch = can_race

    def action_race(self) -> None:
        if isinstance(entry := self.entry, SaveEntry):
            self.open(lambda: RaceScreen(entry.world, Opponent(entry.save.title, entry.save.player.fresh())))
        elif entry:
            self.open(lambda: forms.race_form(self, entry.world))

    def action_watch(self) -> None:
        if isinstance(entry := self.entry, SaveEntry):
            self.open(lambda: ReplayScreen(entry.save))
        elif entry:
            self.open(lambda: forms.watch_form(self, entry.world))

    @property
    def can_edit(self) -> bool:
        return isinstance(self.entry, WorldEntry)

    def action_edit(self) -> None:
        if isinstance(entry := self.entry, WorldEntry):
            self.open(lambda: EditorScreen.of(entry.source))

    def action_new(self) -> None:
        self.open(lambda: EditorScreen.of(None))

    @property
    def can_delete(self) -> bool:
        return isinstance(self.entry, SaveEntry) and not self.entry.is_shipped

    def action_delete(self) -> None:
        if isinstance(entry := self.entry, SaveEntry):
            self.app.push_screen(Question(f"Delete {entry.label} for good?", {"Delete": partial(self._delete, entry)}))

    def _delete(self, entry: SaveEntry) -> None:
        try:
            with explained("delete", entry.path):
                entry.path.unlink(missing_ok=True)
        except MazetuiError as error:
            self.tell(str(error), problem=True)
        self._list(self.options.highlighted)

    def action_generate(self) -> None:
        self.app.push_screen(forms.generate_form(self._add))

    def action_open_file(self) -> None:
        self.app.push_screen(forms.open_form(self, self._add))

    def _add(self, source: str) -> None:
        self.opened = [source, *(other for other in self.opened if other != source)]
        self.tabs.active = _TABS[0]
        self._list()
