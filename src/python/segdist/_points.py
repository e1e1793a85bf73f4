"""Whatever holds points, as two columns that the C library can read."""

import sys
import warnings
from collections.abc import Sequence
from numbers import Number
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


class ShapelyGeometry(Protocol):
    """Stands for shapely.Geometry, which need not be installed."""

    @property
    def geom_type(self) -> str: ...


PointsLike: TypeAlias = ArrayLike | ShapelyGeometry | Sequence[ArrayLike | ShapelyGeometry | None]
Columns: TypeAlias = tuple[NDArray[Any], NDArray[Any]]
BatchShape: TypeAlias = tuple[int, ...]

_READ_IN_PLACE = (np.dtype(np.float64), np.dtype(np.float32))
_EXPECTED = "an (n, 2) array, a tuple of two 1-D arrays, one pair, or Shapely points"


def shapely() -> Any:
    """The module, or None. It has been imported if any of its geometries exist."""
    return sys.modules.get("shapely")


def is_geometry(value: object) -> bool:
    return isinstance(value, getattr(shapely(), "Geometry", ()))


def are_geometries(array: NDArray[Any]) -> bool:
    """Whether the array holds only Shapely geometries and None."""
    return array.dtype == object and hasattr(shapely(), "Geometry") and shapely().is_valid_input(array).all()


def unwrap(value: Any, name: str) -> Any:
    """Takes a GeoDataFrame's geometry, and warns of degrees."""
    if not hasattr(type(value), "crs"):
        return value
    if getattr(value.crs, "is_geographic", False):
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(
            f"{name}: the CRS is geographic, and degrees are not coordinates on a plane. "
            "Project the data first, as with to_crs().",
            stacklevel=level,
        )
    return getattr(value, "geometry", value)


def as_array(value: object, name: str, expected: str) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray) and value.dtype.kind in "fiu" and np.any(value.mask):
        return np.where(value.mask, np.nan, value.data)
    try:
        return np.asarray(value)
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


def is_columns(value: object) -> bool:
    """Decided by type and never by length, so that a table of two rows is read like any other."""
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and all(hasattr(column, "__array__") and np.ndim(column) == 1 for column in value)
    )


def _alike(x: NDArray[Any], y: NDArray[Any]) -> Columns:
    if x.dtype == y.dtype and x.strides == y.strides:
        return x, y
    return np.ascontiguousarray(x, np.float64), np.ascontiguousarray(y, np.float64)


def _coordinates(geometries: NDArray[Any], name: str) -> NDArray[Any]:
    others = geometries[shapely().get_type_id(geometries) > 0]
    if others.size:
        raise TypeError(f"{name}: expected {_EXPECTED}, got a {others[0].geom_type}")
    return np.asarray(shapely().bounds(geometries)[..., :2])


def read_points(value: Any, name: str = "points") -> tuple[Columns, BatchShape]:
    """The columns, and the shape of an answer for each point: () for one pair."""
    if is_columns(value):
        x, y = floats(value[0], name), floats(value[1], name)
        if len(x) != len(y):
            raise ValueError(f"{name}: expected columns of one length, got {len(x)} and {len(y)}")
        return _alike(x, y), x.shape
    if value is None:
        raise TypeError(f"{name}: expected {_EXPECTED}, got None")
    array = as_array(unwrap(value, name), name, _EXPECTED)
    if array.ndim <= 1 and are_geometries(array):
        array = _coordinates(array, name)
    array = floats(array, name, _EXPECTED)
    if array.shape == (2,):
        return (array[:1], array[1:]), ()
    if array.shape == (0,):
        return (array, array), (0,)
    if array.shape[1:] != (2,):
        raise ValueError(f"{name}: expected {_EXPECTED}, got shape {array.shape}")
    return (array[:, 0], array[:, 1]), array.shape[:1]


def common_shape(**shapes: BatchShape) -> BatchShape:
    if not any(shapes.values()):
        return ()
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        found = ", ".join(f"{shape} for {name}" for name, shape in shapes.items() if shape)
        raise ValueError(f"expected equal counts, or counts of 1, got {found}") from None


def read_together(**values: PointsLike) -> tuple[tuple[Columns, ...], BatchShape]:
    """Sets of points that go element by element."""
    read = {name: read_points(value, name) for name, value in values.items()}
    shape = common_shape(**{name: shape for name, (_, shape) in read.items()})
    return tuple(columns for columns, _ in read.values()), shape


def read_sl(s: ArrayLike, offset: ArrayLike) -> tuple[Columns, BatchShape]:
    """Arrays of s and l, of any shapes that broadcast."""
    x, y = floats(s, "s"), floats(offset, "l")
    shape = common_shape(s=x.shape, l=y.shape)
    return _alike(np.broadcast_to(x, shape).reshape(-1), np.broadcast_to(y, shape).reshape(-1)), shape
