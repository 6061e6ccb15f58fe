"""Names for the array types that the engine passes around."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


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
