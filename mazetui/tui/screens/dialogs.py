"""Forms and questions."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input

from mazetui.engine.errors import MazetuiError
from mazetui.engine.text import printable
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.widgets.readout import Readout, inked, muted

#: What has been chosen or typed, by field. Fields that were left empty are absent.
Answers = Mapping[str, str]


@dataclass(frozen=True)
class Field:
    name: str
    help: str
    #: For a choice, the one to start on; for typed text, what applies if it is left empty.
    default: str = ""
    choices: Sequence[str] = ()


class Chooser(Readout, can_focus=True):
    # The app finishes a priority key before it takes the next, so keys that arrive in a burst keep their order.
    BINDINGS = [Binding("left,h", "turn(-1)", priority=True), Binding("right,l,space", "turn(1)", priority=True)]

    def __init__(self, choices: Sequence[str], value: str, changed: Callable[[], Awaitable[None]]) -> None:
        super().__init__(lambda width, height: [[muted("◀ "), self.value, muted(" ▶")]])
        self.choices, self.value = choices, value if value in choices else choices[0]
        self._changed = changed

    async def action_turn(self, by: int) -> None:
        self.value = self.choices[(self.choices.index(self.value) + by) % len(self.choices)]
        self.refresh()
        await self._changed()

    def on_click(self, event: events.Click) -> None:
        # The app does it, because a turn may wait for this widget to be replaced.
        self.app.call_later(self.action_turn, -1 if event.x < 3 else 1)


class Form(ModalScreen[None]):
    """`fields` is asked again after every choice, since one choice may decide which fields follow."""

    BINDINGS = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("enter", "submit"),
        Binding("escape", "close"),
        Binding("q", "app.quit"),
    ]

    def __init__(
        self,
        title: str,
        verb: str,
        fields: Callable[[Answers], Sequence[Field]],
        submit: Callable[[Answers], Callable[[], object]],
    ) -> None:
        """`submit` raises `MazetuiError` to keep the form open, or returns what to do once it has closed."""
        super().__init__()
        self._title, self._verb, self._fields, self._submit = title, verb, fields, submit
        self._answers: dict[str, str] = {}
        self._inputs: dict[Input | Chooser, Field] = {}

    def compose(self) -> ComposeResult:
        self._inputs, self._explanation = {}, Readout(id="explanation", classes="wraps")
        with VerticalScroll(classes="dialog", can_focus=False) as box:
            box.border_title = self._title
            for field in self._fields(self._answers):
                given = self._answers.get(field.name, "")
                entry: Input | Chooser
                if field.choices:
                    entry = Chooser(field.choices, given or field.default, self._follow_choice)
                else:
                    entry = Input(given, field.default, compact=True, select_on_focus=False)
                    entry.cursor_blink = False
                self._inputs[entry] = field
                yield Horizontal(Readout([[field.name.replace("_", " ").capitalize()]]), entry, classes="field")
            yield self._explanation
            yield _buttons({f"{self._verb} (enter)": "submit", "Cancel (esc)": "close"})

    @property
    def answers(self) -> dict[str, str]:
        """A choice that is still on its default counts as not given."""
        pairs = ((field, entry.value.strip()) for entry, field in self._inputs.items())
        return {field.name: value for field, value in pairs if value and not (field.choices and value == field.default)}

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, Input | Chooser) and event.widget in self._inputs:
            self._explanation.show([[muted(self._inputs[event.widget].help)]])

    async def _follow_choice(self) -> None:
        self._answers = self.answers
        if list(self._fields(self._answers)) != list(self._inputs.values()):
            focused = [entry.has_focus for entry in self._inputs]
            await self.recompose()
            self.set_focus(list(self._inputs)[min(focused.index(True) if any(focused) else 0, len(self._inputs) - 1)])

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if not self.is_active:
            return
        try:
            then = self._submit(self.answers)
        except MazetuiError as error:
            self._explanation.show([[inked(printable(str(error)), Ink.BAD)]])
        else:
            self.dismiss()
            then()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class Question(ModalScreen[None]):
    """Each answer's first letter is its key. Escape answers nothing."""

    def __init__(self, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._question, self._answers = question, {label[0].lower(): (label, then) for label, then in answers.items()}

    def compose(self) -> ComposeResult:
        labels = {f"{label} ({key})": f"answer('{key}')" for key, (label, _) in self._answers.items()}
        with Vertical(classes="dialog"):
            yield Readout([[""], [self._question], [""]], classes="wraps")
            yield _buttons(labels | {"Cancel (esc)": "answer('escape')"})

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" or event.key in self._answers:
            event.stop()
            self.action_answer(event.key)

    def action_answer(self, key: str) -> None:
        if self.is_active:
            self.dismiss()
            if key in self._answers:
                self._answers[key][1]()


def _buttons(actions: Mapping[str, str]) -> Horizontal:
    return Horizontal(*(action_button(label, action) for label, action in actions.items()), classes="buttons")


def action_button(label: str, action: str) -> Button:
    """For the mouse. Its key is in its label, so it never takes the focus."""
    button = Button(label, "primary", action=f"screen.{action}", compact=True)
    button.can_focus = False
    return button
