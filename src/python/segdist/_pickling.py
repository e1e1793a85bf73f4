"""The format of pickles.

A handle's state is a dict with a "version". It holds only plain Python values, with arrays as little-endian
bytes, so it depends on no release of NumPy. Every later release must read every earlier version.

Version 1:
    Path, Shape, Frame  threads, flags (the C library's), vertices (float64 x, y)
    Region              threads, flags, vertices, parts and features (int32 offsets, as in Features)
    Index               threads, vertices, parts, features, feature_count, changes (CHANGE, in the order to
                        make them; NaN ends remove), edited (int32 features whose `along` is NaN)
    A region's outline  outline_of (the Region)
"""

import pickle
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from segdist._features import Features

State: TypeAlias = dict[str, Any]

VERSION = 1
CHANGE = np.dtype([("feature", "i4"), ("segment", "i4"), ("a", "f8", 2), ("b", "f8", 2)])


def to_bytes(array: NDArray[Any]) -> bytes:
    return array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()


def from_bytes(data: bytes, dtype: DTypeLike) -> NDArray[Any]:
    return np.frombuffer(data, np.dtype(dtype).newbyteorder("<")).astype(dtype)


def new_state(**fields: object) -> State:
    return {"version": VERSION, **fields}


def check_version(state: State) -> None:
    if state["version"] != VERSION:
        raise pickle.UnpicklingError(
            f"this segdist reads pickles of version {VERSION}, and this one has version {state['version']}"
        )


def save_features(features: Features) -> State:
    return {name: to_bytes(getattr(features, name)) for name in ("vertices", "parts", "features")}


def load_vertices(state: State) -> NDArray[np.float64]:
    return from_bytes(state["vertices"], np.float64).reshape(-1, 2)


def load_features(state: State) -> Features:
    offsets = from_bytes(state["parts"], np.int32), from_bytes(state["features"], np.int32)
    return Features(load_vertices(state), *offsets)
