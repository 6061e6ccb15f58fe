"""What all full screens share: the two bars, help, and a `draw` that shows the present state."""

from collections.abc import Callable, Iterator
from typing import cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from mazetui.engine.errors import MazetuiError
from mazetui.engine.game.records import Records
from mazetui.engine.text import printable
from mazetui.engine.world import ACTION_NAMES
from mazetui.tui.widgets.bars import Hint, KeyBar, TitleBar
from mazetui.tui.widgets.board import Board
from mazetui.tui.widgets.readout import Readout
lazy from mazetui.tui.app import MazeApp
lazy from mazetui.tui.screens.help import HelpScreen

_SMALLEST = (60, 16)
SHIFTED_KEYS = ("shift+left,A,H", "shift+down,S,J", "shift+right,D,L", "shift+up,W,K")
_MOVE_KEYS = ("left,a,h", "down,s,j", "right,d,l", "up,w,k")


def key(keys: str, action: str, label: str, tooltip: str, shown: str | None = None, hint: bool = True) -> Binding:
    """A binding, with its word for the key bar and its sentence for the help and the command palette."""
    return Binding(keys, action, label, show=hint, key_display=shown or keys.split(",")[0], tooltip=tooltip)


ZOOM = key("z", "zoom", "zoom", "Switch between the near and the far view")


def direction_keys(action: str, without: str = "", keys: tuple[str, ...] = _MOVE_KEYS) -> list[Binding]:
    """Arrows, WASD and hjkl, each calling `action` with its direction. Letters in `without` stay free."""
    return [
        Binding(
            ",".join(k for k in names.split(",") if k not in without),
            f"{action}({direction})",
            name,
            show=False,
        )
        for direction, (name, names) in enumerate(zip(ACTION_NAMES, keys, strict=True))
    ]


def _name(binding: Binding) -> str:
    return binding.action.partition("(")[0]


class Page(Screen[None]):
    #: What the screen is for, shown at the top of its help.
    ABOUT = ""
    #: Keys that are not single bindings, as (keys, word for the key bar, sentence for the help).
    GESTURES: tuple[tuple[str, str, str], ...] = ()
    #: The actions that come first in the key bar, which has room for only a few.
    HINT_ORDER: tuple[str, ...] = ()
    VERTICAL_BREAKPOINTS = [(0, "-flat"), (_SMALLEST[1], "-short"), (32, "-tall")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_SMALLEST[0], "-wide")]
    ALLOW_SELECT = False
    BINDINGS = [
        key("escape", "back", "back", "Go back", "esc"),
        key("question_mark", "help", "help", "List the keys", "?"),
        key("q", "leave", "quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.title_bar, self.key_bar = TitleBar(), KeyBar()
        # Keys that were typed ahead can reach a screen before it is built.
        self._is_built = False

    @property
    def maze_app(self) -> MazeApp:
        return cast("MazeApp", self.app)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.compose_body()
        yield self.key_bar
        yield Readout([[f"This window is too small. It needs {_SMALLEST[0]}x{_SMALLEST[1]}."]], "too-small", "wraps")

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def draw_body(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        if not self._is_built:
            return
        self.draw_body()
        gestures: list[Hint] = [(keys, word, "") for keys, word, _ in self.GESTURES if word]
        ranks = {action: rank for rank, action in enumerate(self.HINT_ORDER)}
        shown = sorted((b for b in self.commands() if b.show), key=lambda b: ranks.get(_name(b), len(ranks)))
        hints = [(b.key_display or b.key, self.label_for(b), b.action) for b in shown]
        self.key_bar.offer(gestures + hints)

    def label_for(self, binding: Binding) -> str:
        return binding.description

    def commands(self, possible_only: bool = True) -> Iterator[Binding]:
        """The screen's own keys first, then those that it inherits."""
        for owner in type(self).__mro__[: type(self).__mro__.index(Page) + 1]:
            for binding in vars(owner).get("BINDINGS", ()):
                if binding.tooltip and (not possible_only or self.check_action(_name(binding), ())):
                    yield binding

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """An action is possible unless the screen has a `can_<action>` that is false."""
        return bool(getattr(self, f"can_{action}", True))

    def on_mount(self) -> None:
        self._is_built = True
        self.draw()

    def on_screen_resume(self) -> None:
        self.draw()

    def on_board_fitted(self) -> None:
        self.draw()

    @property
    def can_back(self) -> bool:
        stack = self.app.screen_stack
        return self in stack and stack.index(self) > 1

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    @property
    def can_zoom(self) -> bool:
        return any(board.can_zoom for board in self.walk_children(Board))

    def action_zoom(self) -> None:
        for board in self.walk_children(Board):
            board.zoomed = not board.zoomed
        self.draw()

    def action_leave(self) -> None:
        self.app.exit()

    def action_help(self) -> None:
        keys = [(keys, sentence) for keys, _, sentence in self.GESTURES]
        keys += [(binding.key_display or binding.key, binding.tooltip) for binding in self.commands(False)]
        self.app.push_screen(HelpScreen(self.ABOUT, [*keys, ("ctrl+p", "Search all commands and themes")]))

    def open(self, make: Callable[[], Screen[None]], replacing: bool = False) -> None:
        """Go to another screen, or say why that is not possible."""
        try:
            page = make()
        except MazetuiError as error:
            self.tell(str(error), problem=True)
        else:
            if self.is_active:
                self.app.switch_screen(page) if replacing else self.app.push_screen(page)

    def give_up(self, error: MazetuiError) -> None:
        """Leave a screen that cannot go on: for the one before, or else for the shell."""
        if self.app.screen_stack.index(self) > 1 and self.is_active:
            self.app.pop_screen()
            self.tell(str(error), problem=True)
        else:
            self.maze_app.fail(error)

    def report(self, records: Records) -> None:
        if records.problem:
            self.tell(records.problem, problem=True)
            records.problem = None

    def tell(self, message: str, problem: bool = False) -> None:
        self.notify(
            printable(message),
            severity="error" if problem else "information",
            markup=False,
            timeout=8 if problem else 4,
        )
