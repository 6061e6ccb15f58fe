"""Optional dependencies."""

from importlib.util import find_spec

from mazetui.engine.errors import MazetuiError

_MODULES = {
    "deep": ("torch", "stable_baselines3", "sb3_contrib"),
    "plots": ("matplotlib",),
    "cluster": ("distributed",),
}
_NOTES = {
    "deep": " For a torch without CUDA, first: pip install torch --index-url https://download.pytorch.org/whl/cpu"
}


def has_extra(extra: str) -> bool:
    return all(map(find_spec, _MODULES[extra]))


def require_extra(extra: str, what: str) -> None:
    if not has_extra(extra):
        how = f"In mazetui's folder, run: pip install '.[{extra}]'"
        raise MazetuiError(f"{what} needs the {extra} extra. {how}.{_NOTES.get(extra, '')}")
