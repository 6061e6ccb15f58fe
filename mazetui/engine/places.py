"""Where the shipped files and the user's own files live."""

import os
from pathlib import Path

lazy from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries `mazes` and `saves` inside the package; in a checkout they stand beside it.
_SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
SHIPPED_MAZES = _SHIPPED / "mazes"
SHIPPED_SAVES = _SHIPPED / "saves"


def home() -> Path:
    return Path(os.environ.get("MAZETUI_HOME") or user_data_path("mazetui", appauthor=False)).expanduser()


def user_saves() -> Path:
    return home() / "saves"


def user_mazes() -> Path:
    return home() / "mazes"


def autosaves() -> Path:
    return home() / "autosaves"
