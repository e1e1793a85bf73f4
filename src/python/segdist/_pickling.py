"""The format of pickles.

A handle's state is a dict with a "version". It holds only plain Python values, with arrays as little-endian
bytes, so it depends on no release of NumPy. Every later release must read every earlier version.

Version 2:
    Every handle        threads, crs (text for pyproj, or None), planar, attributes and slots (dicts of the user's)
    Path, Shape, Frame  flags (the C library's), vertices (float64 x, y)
    Frame               also tolerance and curve (PIECE, as src/api/frame_stored.h describes), both None if it
                        interpolates
    Region              flags, vertices, parts and features (int32 offsets, as in Features), roles (uint8, for each
                        part), labels (a range, a list or None)
    Index               vertices, parts, features, roles, labels, solid, feature_count, changes (CHANGE, in the order
                        to make them; NaN ends remove), edited (int32 features whose `along` is NaN)
    A region's outline  outline_of (the Region)

Version 1 had no crs, planar, attributes, slots, roles, labels, solid, tolerance or curve.
"""

import pickle
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from segdist._features import RING, Features
from segdist._labels import plain

State: TypeAlias = dict[str, Any]

VERSION = 2
CHANGE = np.dtype([("feature", "i4"), ("segment", "i4"), ("a", "f8", 2), ("b", "f8", 2)])
PIECE = np.dtype([("start", "f8", 2), ("b", "f8", 2), ("c", "f8", 2), ("d", "f8", 2), ("segment", "f8")])


def to_bytes(array: NDArray[Any]) -> bytes:
    return array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()


def from_bytes(data: bytes, dtype: DTypeLike) -> NDArray[Any]:
    return np.frombuffer(data, np.dtype(dtype).newbyteorder("<")).astype(dtype)


def migrated(state: State) -> State:
    """The state as the present version has it."""
    if state["version"] == 1:
        # Its numbers were measured as they are, no polygon was solid, and a feature's rings were filled together.
        added: State = {"crs": None, "planar": True, "attributes": {}, "slots": {}, "labels": None, "solid": False}
        added |= {"tolerance": None, "curve": None}
        if "parts" in state:
            role = RING if "flags" in state else 0
            added["roles"] = bytes([role]) * (len(from_bytes(state["parts"], np.int32)) - 1)
        state = state | added | {"version": 2}
    if state["version"] != VERSION:
        raise pickle.UnpicklingError(
            f"this segdist reads pickles up to version {VERSION}, and this one has version {state['version']}"
        )
    return state


def save_features(features: Features) -> State:
    arrays = {name: to_bytes(getattr(features, name)) for name in ("vertices", "parts", "features", "roles")}
    return arrays | {"labels": plain(features.labels)}


def load_vertices(state: State) -> NDArray[np.float64]:
    return from_bytes(state["vertices"], np.float64).reshape(-1, 2)


def load_features(state: State) -> Features:
    vertices, roles = load_vertices(state), from_bytes(state["roles"], np.uint8)
    parts, features = from_bytes(state["parts"], np.int32), from_bytes(state["features"], np.int32)
    if (parts[-1:].tolist(), features[-1:].tolist(), len(parts)) != ([len(vertices)], [len(roles)], len(roles) + 1):
        raise ValueError("the pickle is damaged: its offsets do not match its vertices")
    return Features(vertices, parts, features, roles, labels=state["labels"])
