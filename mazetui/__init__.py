"""Play mazes in the terminal, watch agents learn them, and race what they learned.

The names here are the Python API; see docs/scripting.md. They load on first use, so that the
command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mazetui.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # `from mazetui import cli` asks here first, and must not load the API for nothing.
    if name not in ("api", "cli", "engine", "experiments", "gym", "tui"):
        api = import_module("mazetui.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module 'mazetui' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(import_module("mazetui.api").__all__)
