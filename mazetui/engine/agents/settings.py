"""Settings are frozen dataclasses whose annotations carry each field's range and help.

That one description feeds the command line, the on-screen form, saves and sweeps.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec

from mazetui.engine.errors import MazetuiError, suggestion


@dataclass(frozen=True)
class NoSettings:
    pass


@dataclass(frozen=True)
class Setting:
    name: str
    annotation: Any

    @property
    def flag(self) -> str:
        return flag(self.name)

    @property
    def kind(self) -> Any:
        return get_args(self.annotation)[0]

    @property
    def meta(self) -> msgspec.Meta:
        meta: msgspec.Meta = get_args(self.annotation)[1]
        return meta

    @property
    def help(self) -> str:
        return self.meta.description or ""

    @property
    def choices(self) -> tuple[str, ...]:
        return ("true", "false") if self.kind is bool else get_args(self.kind)

    @property
    def allowed(self) -> str:
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        meta, noun = self.meta, "a whole number" if self.kind is int else "a number"
        if meta.gt is not None:
            return f"{noun} above {meta.gt:,} and at most {meta.le:,}"
        return f"{noun} from {meta.ge:,} to {meta.le:,}"

    def parse(self, value: object) -> Any:
        """Check a value, which may also be text as a person typed it, or a NumPy scalar."""
        text = str(value).strip().lower()
        try:
            typed = float(text) if self.kind in (int, float) else text
            return msgspec.convert(typed, self.annotation, strict=False)
        except msgspec.ValidationError, ValueError:
            raise MazetuiError(f"{self.flag} must be {self.allowed}, not {value!r}.") from None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@cache
def describe(settings: type) -> dict[str, Setting]:
    hints = get_type_hints(settings, include_extras=True)
    return {name: Setting(name, annotation) for name, annotation in hints.items()}


def parse(settings: type, given: Mapping[str, object], owner: str) -> dict[str, Any]:
    """The given values, checked against the fields of `settings`."""
    known = describe(settings)
    for name in given.keys() - known.keys():
        flags = [setting.flag for setting in known.values()]
        hint = suggestion(flag(name), flags, "") if len(name) > 4 else ""
        raise MazetuiError(
            f"{owner} has no setting {flag(name)}. {hint or 'It takes ' + (', '.join(flags) or 'none') + '.'}"
        )
    return {name: known[name].parse(value) for name, value in given.items()}


def shown(value: object) -> str:
    """A value as it would be typed."""
    return f"{value:.9g}" if isinstance(value, float) else str(value).lower()
