"""A million points against an index, in one call that reads and writes NumPy's own memory."""

import ctypes
import math
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, c_char_p, c_double, c_int32, c_size_t, c_ssize_t, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

Coordinates = NDArray[np.floating[Any]]

COORDINATE_TYPES: dict[np.dtype[Any], int] = {np.dtype(np.float64): 0, np.dtype(np.float32): 1}
HIT = np.dtype([("point", "f8", 2), ("distance", "f8"), ("t", "f8"), ("segment", "i4"), ("line", "i4")])


class Points(ctypes.Structure):
    """segdist_points."""

    _fields_ = [
        ("x", c_void_p),
        ("y", c_void_p),
        ("count", c_size_t),
        ("stride", c_ssize_t),
        ("type", c_int32),
        ("reserved", c_int32),
    ]


lib = ctypes.CDLL("libsegdist.so.1")
lib.segdist_status_message.argtypes = [c_int32]
lib.segdist_status_message.restype = c_char_p
lib.segdist_index_create_lines.argtypes = [POINTER(Points), c_void_p, c_size_t, c_void_p, POINTER(c_void_p)]
lib.segdist_index_nearest_many.argtypes = [c_void_p, POINTER(Points), c_double, c_void_p]
lib.segdist_index_destroy.argtypes = [c_void_p]
lib.segdist_index_destroy.restype = None


def check(status: int) -> None:
    if status < 0:
        raise RuntimeError(lib.segdist_status_message(status).decode())


def view(points: Coordinates) -> Points:
    """Describes an (n, 2) array of any strides. The array must outlive the view."""
    if points.shape[1:] != (2,) or points.dtype not in COORDINATE_TYPES:
        raise ValueError("expected an (n, 2) array of float64 or float32")
    x = points.ctypes.data
    return Points(x, x + points.strides[1], len(points), points.strides[0], COORDINATE_TYPES[points.dtype])


@contextmanager
def index_of_lines(vertices: Coordinates, offsets: NDArray[np.int32]) -> Iterator[c_void_p]:
    offsets = np.ascontiguousarray(offsets, np.int32)
    index = c_void_p()
    check(lib.segdist_index_create_lines(view(vertices), offsets.ctypes.data, len(offsets) - 1, None, index))
    try:
        yield index
    finally:
        lib.segdist_index_destroy(index)


def nearest(index: c_void_p, points: Coordinates, max_distance: float = math.inf) -> NDArray[np.void]:
    hits = np.empty(len(points), HIT)
    check(lib.segdist_index_nearest_many(index, view(points), max_distance, hits.ctypes.data))
    return hits


def lattice(ticks: Coordinates) -> Coordinates:
    """Every (x, y) of two ticks, row by row."""
    x, y = np.meshgrid(ticks, ticks)
    return np.column_stack([x.ravel(), y.ravel()])


def main() -> None:
    # A square kilometre with a street every 10 m: first those that run east, then those that run north.
    streets_each_way = 101
    junctions = lattice(np.linspace(0, 1000, streets_each_way))
    vertices = np.concatenate([junctions, junctions[:, ::-1]])
    offsets = np.arange(0, len(vertices) + 1, streets_each_way, dtype=np.int32)
    points = lattice(np.arange(0.5, 1000))

    with index_of_lines(vertices, offsets) as index:
        hits = nearest(index, points)

    print(f"points: {len(hits)}")
    print(f"mean distance to a street: {hits['distance'].mean():.6f}")
    print(f"greatest distance: {hits['distance'].max():.6f}")
    print(f"matched to a street that runs east: {np.count_nonzero(hits['line'] < streets_each_way)}")


if __name__ == "__main__":
    main()
