"""Names for the array types that the engine passes around."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
NPY_MAGIC = b"\x93NUMPY"
_CACHE_LINE = 64


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def expect(arrays: Mapping[str, Array], name: str, kind: DTypeLike, shape: tuple[int, ...]) -> Array:
    """One of the arrays from a file, once it is known to have the right type and shape."""
    if name not in arrays:
        raise ValueError(f"it has no {name!r}")
    if arrays[name].dtype != kind or arrays[name].shape != shape:
        raise ValueError(f"its {name!r} has the wrong type or size")
    return arrays[name]


def aligned_zeros(shape: tuple[int, ...], kind: DTypeLike) -> Array:
    """Zeros that start on a cache line, so that no row of four values straddles two."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, raw, -raw.ctypes.data % _CACHE_LINE)
