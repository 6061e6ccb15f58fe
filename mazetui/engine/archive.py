"""A `.npz` of named arrays that is safe to take from a stranger: no pickle, bounded size, one digest."""

import hashlib
import math
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import numpy as np

from mazetui.engine.arrays import Array
from mazetui.engine.errors import MazetuiError

MOST_BYTES = 2**30
_MOST_ARRAYS = 500
_DIGEST = "sha256"
_NOT_OURS = "it was not written by mazetui. A Q-table must be a .npy file, from numpy.save('table.npy', Q)"


def write_archive(file: BinaryIO, arrays: Mapping[str, Array]) -> None:
    # As `numpy.savez_compressed`, but at the fastest level and with no dates, so equal runs give equal files.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in {**arrays, _DIGEST: _digest(arrays)}.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, version=(1, 0), allow_pickle=False)


def read_archive(path: Path) -> dict[str, Array]:
    """Raises `ValueError` with the cause if the file is not exactly what `write_archive` wrote."""
    with path.open("rb") as file:
        if not b"PK".startswith(file.read(2)):
            raise ValueError(_NOT_OURS)
        try:
            arrays = _read_members(file)
        except ValueError, MazetuiError:
            raise
        except Exception as error:  # zipfile and zlib raise a dozen kinds, depending on the byte that is wrong.
            raise ValueError("it is cut short or corrupted") from error
    if _DIGEST not in arrays:
        raise ValueError(_NOT_OURS)
    if arrays.pop(_DIGEST).tobytes() != _digest(arrays).tobytes():
        raise ValueError("its contents do not match its checksum")
    return arrays


def _read_members(file: BinaryIO) -> dict[str, Array]:
    arrays = {}
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        if "policy.pth" in archive.namelist():
            raise MazetuiError(
                f"{file.name} is a Stable-Baselines3 model, and loading one can run any code. If you trust it, load it "
                "in Python and call mazetui.freeze(lambda o: model.predict(o, deterministic=True), MAZE, save=FILE)."
            )
        if len(members) > _MOST_ARRAYS or sum(member.file_size for member in members) > MOST_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MOST_BYTES // 2**20:,} MB")
        for member in members:
            is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if not is_plain or not member.filename.endswith(".npy"):
                raise ValueError(_NOT_OURS)
            with archive.open(member) as stream:
                np.lib.format.read_magic(stream)
                shape, _, kind = np.lib.format.read_array_header_1_0(stream)
                if kind.hasobject:
                    raise ValueError("it holds pickled objects, which are never loaded")
                if math.prod(shape) * kind.itemsize != member.file_size - stream.tell():
                    raise ValueError("an array in it is not the size that it claims")
                stream.seek(0)
                arrays[member.filename.removesuffix(".npy")] = np.lib.format.read_array(stream)
    return arrays


def _digest(arrays: Mapping[str, Array]) -> Array:
    digest = hashlib.sha256()
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype.str} {list(array.shape)}".encode())
        digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return np.frombuffer(digest.digest(), np.uint8)
