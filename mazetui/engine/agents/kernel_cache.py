"""Keeping compiled kernels on disk between runs."""

from contextlib import suppress
from typing import Any

from numba.core.caching import FunctionCache


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged or full cache costs a compilation, and nothing more."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def cached(dispatcher: Any) -> Any:
    """Like numba's `cache=True`, but no trouble with the cache is an error."""
    with suppress(RuntimeError):  # There is no writable folder for a cache.
        dispatcher._cache = _ForgivingCache(dispatcher.py_func)
    return dispatcher
