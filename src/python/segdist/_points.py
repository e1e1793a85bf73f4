"""Whatever holds points, as two columns that the C library can read."""

import array as arrays
import sys
from collections.abc import Sequence
from numbers import Number
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._arrow import Native
from segdist._labels import Labels, labels_of
from segdist._systems import Space, System, Use
from segdist._tables import shapely, unwrap


class ShapelyGeometry(Protocol):
    """Stands for shapely.Geometry, which need not be installed."""

    @property
    def geom_type(self) -> str: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> object: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


ArrowLike: TypeAlias = ArrowArray | ArrowStream
PointsLike: TypeAlias = ArrayLike | ArrowLike | ShapelyGeometry | Sequence[ArrayLike | ShapelyGeometry | None]
Columns: TypeAlias = tuple[NDArray[Any], NDArray[Any]]
BatchShape: TypeAlias = tuple[int, ...]

_READ_IN_PLACE = (np.dtype(np.float64), np.dtype(np.float32))
_NUMBERS = (float, int, np.float64)
_EXPECTED = "an (n, 2) array, a tuple of two columns, a table, one pair, or Shapely or GeoArrow points"


class NotPoints(TypeError):
    """Geometry of another kind was given for points."""


class Points(NamedTuple):
    """An argument that has been read."""

    name: str
    columns: Columns
    shape: BatchShape  # of an answer for each point: () for one pair
    system: System | None = None
    labels: Labels = None

    @property
    def y(self) -> NDArray[Any]:
        return self.columns[1]


def are_geometries(array: NDArray[Any]) -> bool:
    """Whether the array holds only Shapely geometries and None."""
    return array.dtype == object and hasattr(shapely(), "Geometry") and shapely().is_valid_input(array).all()


def as_array(value: Any, name: str, expected: str) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray) and value.dtype.kind in "fiu" and np.any(value.mask):
        return np.where(value.mask, np.nan, value.data)
    try:
        # NumPy would first ask a pandas object for attributes that it lacks, and each is sought among its labels.
        return np.asarray(value if labels_of(value) is None else value.values)
    except ValueError:
        raise ValueError(f"{name}: expected {expected}, got rows of different lengths") from None


def floats(value: object, name: str, expected: str = "numbers") -> NDArray[Any]:
    """An array of float64 or float32, copied only if it is neither."""
    array = as_array(value, name, expected)
    if array.dtype in _READ_IN_PLACE:
        return array
    if array.dtype.kind in "fiu":
        return array.astype(np.float64)
    if array.dtype != object:
        raise TypeError(f"{name}: expected {expected}, got {array.dtype.type.__name__} values")
    missing = getattr(sys.modules.get("pandas"), "NA", None)
    items = [np.nan if item is None or item is missing else item for item in array.flat]
    for item in items:
        if not isinstance(item, Number) or isinstance(item, complex):
            raise TypeError(f"{name}: expected {expected}, got {type(item).__name__}")
    return np.array(items, np.float64).reshape(array.shape)


def _is_column(value: Any) -> bool:
    return isinstance(value, arrays.array) or (hasattr(value, "__array__") and np.ndim(value) == 1)


def _is_flat_list(value: object) -> bool:
    return isinstance(value, list) and (not value or value[0] is None or isinstance(value[0], Number))


def is_columns(value: object) -> bool:
    """Whether it is a tuple of x and y. That is decided by type, so two points are read like any other number."""
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and (_is_column(value[0]) or _is_flat_list(value[0]))
        and (_is_column(value[1]) or _is_flat_list(value[1]))
    )


def could_be_rows(name: str) -> ValueError:
    return ValueError(
        f"{name}: expected rows or columns, got a tuple that could be columns (x, y) or two points. "
        "Pass points as a list, and columns as np.column_stack((x, y))."
    )


def read_columns(value: tuple[Any, Any], name: str) -> Columns:
    x, y = floats(value[0], name), floats(value[1], name)
    if x.ndim != 1 or y.ndim != 1:
        raise ValueError(f"{name}: expected columns of numbers, got shapes {x.shape} and {y.shape}")
    if len(x) != len(y):
        raise ValueError(f"{name}: expected columns of one length, got {len(x)} and {len(y)}")
    return _alike(x, y)


def _alike(x: NDArray[Any], y: NDArray[Any]) -> Columns:
    if x.dtype == y.dtype and x.strides == y.strides:
        return x, y
    return np.ascontiguousarray(x, np.float64), np.ascontiguousarray(y, np.float64)


def _coordinates(geometries: NDArray[Any], name: str) -> NDArray[Any]:
    others = geometries[shapely().get_type_id(geometries) > 0]
    if others.size:
        raise NotPoints(f"{name}: expected {_EXPECTED}, got a {others[0].geom_type}")
    return np.asarray(shapely().bounds(geometries)[..., :2])


def _read(value: Any, name: str) -> tuple[Columns, BatchShape]:
    if isinstance(value, Native):
        if value.kind != "point":
            raise NotPoints(f"{name}: expected {_EXPECTED}, got GeoArrow {value.kind}s")
        value = value.x, value.y
    if is_columns(value):
        if len(value[0]) == 2 and any(isinstance(column, list) for column in value):
            raise could_be_rows(name)
        columns = read_columns(value, name)
        return columns, columns[0].shape
    if value is None:
        raise TypeError(f"{name}: expected {_EXPECTED}, got None")
    array = as_array(value, name, _EXPECTED)
    if array.ndim <= 1 and are_geometries(array):
        array = _coordinates(array, name)
    return _split(floats(array, name, _EXPECTED), name)


def _split(array: NDArray[Any], name: str) -> tuple[Columns, BatchShape]:
    if array.shape == (2,):
        return (array[:1], array[1:]), ()
    if array.shape == (0,):
        return (array, array), (0,)
    if array.shape[1:] != (2,):
        raise ValueError(f"{name}: expected {_EXPECTED}, got shape {array.shape}")
    return (array[:, 0], array[:, 1]), array.shape[:1]


def read_points(value: Any, name: str = "points") -> Points:
    """The caller must have a Space admit them."""
    # The commonest input skips the search for tables and geometries, which takes as long as a small query.
    if type(value) is tuple and len(value) == 2 and type(value[0]) in _NUMBERS and type(value[1]) in _NUMBERS:
        value = np.array(value, np.float64)
    if type(value) is np.ndarray and value.dtype in _READ_IN_PLACE:
        return Points(name, *_split(value, name))
    inner, system, labels, _ = unwrap(value, name)
    columns, shape = _read(inner, name)
    if labels is None and shape and is_columns(inner):
        labels = labels_of(inner[0])
    return Points(name, columns, shape, system, labels)


def points_in(space: Space, use: Use, value: Any, name: str = "points") -> Points:
    """The points of a handle's query."""
    points = read_points(value, name)
    space.admit(use, points)
    return points


def common_shape(**shapes: BatchShape) -> BatchShape:
    if len(distinct := set(shapes.values()) - {()}) <= 1:
        return distinct.pop() if distinct else ()
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        found = ", ".join(f"{shape} for {name}" for name, shape in shapes.items() if shape)
        raise ValueError(f"expected equal counts, or counts of 1, got {found}") from None


class Together(NamedTuple):
    """Sets of points that go element by element."""

    sets: list[Points]
    shape: BatchShape

    @property
    def columns(self) -> tuple[Columns, ...]:
        return tuple([points.columns for points in self.sets])

    @property
    def labels(self) -> Labels:
        """The first that there are for every element."""
        for points in self.sets:
            if points.labels is not None and points.shape == self.shape:
                return points.labels
        return None


def read_together(space: Space | None, use: Use, **values: PointsLike) -> Together:
    """With no space, the points are those of a function, and need only agree with each other."""
    sets = [read_points(value, name) for name, value in values.items()]
    if space is not None:
        space.admit(use, *sets)
    elif [points for points in sets if points.system is not None]:
        Space(*sets).admit(use, *sets)
    return Together(sets, common_shape(**{points.name: points.shape for points in sets if points.shape}))


def read_sl(s: ArrayLike, offset: ArrayLike) -> tuple[Columns, BatchShape, Labels]:
    """Arrays of s and l, of any shapes that broadcast."""
    x, y = floats(s, "s"), floats(offset, "l")
    shape = common_shape(s=x.shape, l=y.shape)
    columns = _alike(np.broadcast_to(x, shape).reshape(-1), np.broadcast_to(y, shape).reshape(-1))
    return columns, shape, labels_of(s) if x.shape == shape else None
