"""Finds the coordinates in a series, a table or an Arrow array, with their system and the labels of their rows.

pandas, polars, pyarrow and Shapely are optional. Each has been imported if any of its objects exist.
"""

import functools
import itertools
import re
import sys
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from segdist import _arrow
from segdist._labels import Labels, labels_of
from segdist._systems import LONGITUDE_AND_LATITUDE, System, system_of

# For each name of a coordinate: the pair that it belongs to, and 0 for x or 1 for y.
_AXES = {
    "x": ("x", 0),
    "y": ("x", 1),
    "easting": ("easting", 0),
    "northing": ("easting", 1),
    **dict.fromkeys(("lon", "lng", "long", "longitude"), ("lon", 0)),
    **dict.fromkeys(("lat", "latitude"), ("lon", 1)),
}
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\D)(?=\d)")
# What the names of x and y may differ by, where it is no word by itself, and whether that makes them geographic.
_STEMS = [*((lon, "lat", True) for lon in ("lon", "lng", "long")), ("longitude", "latitude", True)]
_STEMS += [("x", "y", False), ("east", "north", False)]


class Source(NamedTuple):
    """`value` is a tuple of x and y if it came from a table of coordinates."""

    value: Any
    system: System | None = None
    labels: Labels = None
    is_table: bool = False


def shapely() -> Any:
    """The module, or None."""
    return sys.modules.get("shapely")


def is_geometry(value: object) -> bool:
    return isinstance(value, getattr(shapely(), "Geometry", ()))


def _axis(name: object, anywhere: bool) -> tuple[tuple[str, ...], int] | None:
    """What a column shares with its partner, and which of the two it is. Its last word tells, or with `anywhere` any."""
    text = " ".join(map(str, name)) if isinstance(name, tuple) else str(name).strip()
    words = [text.lower()] if text.lower() in _AXES else [word.lower() for word in _WORD_BREAK.split(text) if word]
    for place in reversed(range(len(words))):
        if words[place] in _AXES and (anywhere or place == len(words) - 1):
            pair, axis = _AXES[words[place]]
            return (pair, *words[:place], *words[place + 1 :]), axis
    return None


@functools.lru_cache
def _pair_by_stems(names: tuple[Any, ...]) -> tuple[int, int, System | None] | None:
    """Of two names that differ only as x and y do, such as `ycoord` and `xcoord`, or `GPSLAT` and `GPSLON`."""
    texts = [str(column).lower() for column in names]
    for (x_stem, y_stem, is_geographic), x in itertools.product(_STEMS, (0, 1)):
        for found in re.finditer(x_stem, texts[x]):
            if texts[x][: found.start()] + y_stem + texts[x][found.end() :] == texts[1 - x]:
                return x, 1 - x, LONGITUDE_AND_LATITUDE if is_geographic else None
    return None


@functools.lru_cache
def _pair(names: tuple[Any, ...], name: str) -> tuple[int, int, System | None]:
    """The positions of the columns of x and y, and the system that their names imply."""
    axes = [_axis(column, anywhere=len(names) == 2) for column in names]
    xs, ys = ([(i, axis[0]) for i, axis in enumerate(axes) if axis and axis[1] == which] for which in (0, 1))
    pairs = [(i, j, key[0]) for i, key in xs for j, other in ys if key == other]
    if len(pairs) == 1:
        x, y, kind = pairs[0]
        return x, y, LONGITUDE_AND_LATITUDE if kind == "lon" else None
    if not pairs and len(names) == 2 and (pair := _pair_by_stems(names)):
        return pair
    is_reversed = any(axis and axis[1] != i for i, axis in enumerate(axes))
    if not pairs and len(names) == 2 and not is_reversed:
        return 0, 1, None
    found = f"several: {[(names[i], names[j]) for i, j, _ in pairs]}" if pairs else f"the columns {list(names)}"
    raise ValueError(
        f"{name}: expected a geometry column, or one pair such as x and y or lon and lat, got {found}. "
        "Select the two columns, or pass them as a tuple (x, y)."
    )


def system_of_columns(columns: tuple[Any, Any], name: str) -> System | None:
    """The system that the names of a tuple of two series imply. It raises if they say that the latitude is first."""
    names = getattr(columns[0], "name", None), getattr(columns[1], "name", None)
    if not (isinstance(names[0], str) and isinstance(names[1], str)) or (pair := _pair_by_stems(names)) is None:
        return None
    x, _, system = pair
    if system is not None and x == 1:
        raise ValueError(
            f"{name}: expected columns (x, y), got {names}. Are they swapped? "
            "Put the longitude first, or to keep this order pass their to_numpy()."
        )
    return system


def _by_name(names: Sequence[Any], column: Callable[[int], Any], labels: Labels, name: str) -> Source:
    x, y, system = _pair(tuple(names), name)
    return Source((column(x), column(y)), system, labels, is_table=True)


def _chosen(positions: list[int], names: Sequence[Any], primary: str | None, name: str) -> int:
    """Which of some geometry columns is the table's own."""
    chosen = [i for i in positions if len(positions) == 1 or names[i] == (primary or "geometry")]
    if len(chosen) != 1:
        raise ValueError(f"{name}: expected one geometry column, got {[names[i] for i in positions]}. Select one.")
    return chosen[0]


def _lost_type(column: _arrow.Column, name: str) -> ValueError:
    return ValueError(
        f"{name}: expected a GeoArrow type, got plain {column.array.type}, which does not say what geometry it is. "
        "A column loses its type when it is taken out of a table, so pass table.select([name]) or the whole table."
    )


def _from_arrow_table(value: Any, name: str) -> Source:
    names, columns, primary = _arrow.table_columns(value)
    if typed := [i for i, column in enumerate(columns) if column.kind]:
        return Source(*_arrow.read_geometry(columns[_chosen(typed, names, primary, name)], name))
    if "geometry" in names and _arrow.is_untyped_geometry(column := columns[names.index("geometry")]):
        raise _lost_type(column, name)
    return _by_name(names, lambda i: columns[i].array, None, name)


def _from_arrow(value: Any, name: str) -> Source:
    if (column := _arrow.lone_column(value)) is None:
        return _from_arrow_table(value, name)
    if column.kind:
        return Source(*_arrow.read_geometry(column, name))
    if _arrow.is_untyped_geometry(column):
        raise _lost_type(column, name)
    return Source(column.array)


def _holds_geometry(column: Any) -> bool:
    kind = str(column.dtype).lower()
    if kind == "object" and shapely() is not None:
        return bool(shapely().is_geometry(np.asarray(column)).any())
    return kind == "geometry" or "geoarrow." in kind


def _holds_bytes(column: Any) -> bool:
    kind = str(column.dtype).lower()
    return "binary" in kind or (kind == "object" and any(isinstance(item, bytes) for item in column))


def _from_frame(frame: Any, name: str) -> Source:
    """A DataFrame of pandas, polars or their like."""
    names, labels = list(frame.columns), labels_of(frame)

    fetched: dict[int, Any] = {}

    def column(i: int) -> Any:
        if i not in fetched:
            fetched[i] = frame[names[i]] if names.count(names[i]) == 1 else frame.iloc[:, i]
        return fetched[i]

    # Asking for the types of all the columns takes longer than fetching two.
    kinds = [column(0).dtype, column(1).dtype] if len(names) == 2 else frame.dtypes
    candidates = [i for i, kind in enumerate(kinds) if getattr(kind, "kind", "O") == "O"]
    if geometries := [i for i in candidates if _holds_geometry(column(i))]:
        primary = getattr(frame, "active_geometry_name", None)
        return unwrap(column(_chosen(geometries, names, primary, name)), name)
    if "geometry" in names and _holds_bytes(column(names.index("geometry"))):
        raise ValueError(
            f"{name}: the column 'geometry' has plain bytes, which do not say what geometry or system they are. "
            "Read the file with GeoPandas or pyarrow, convert them with GeoSeries.from_wkb, or select two other columns."
        )
    return _by_name(names, column, labels, name)


def _from_row(names: Sequence[Any], row: Sequence[Any], name: str) -> Source:
    """One point whose two numbers have names."""
    x, y, system = _pair(tuple(names), name)
    return Source((row[x], row[y]), system)


def _is_pair(value: Any) -> bool:
    return len(value) == 2 and all(isinstance(item, Number) for item in value)


def _names_of_pair(value: Any) -> tuple[Any, ...] | None:
    """Those of a named tuple or a pandas row, if it is two numbers."""
    if isinstance(value, (float, int, list, np.ndarray)):
        return None
    names = value._fields if isinstance(value, tuple) and hasattr(value, "_fields") else labels_of(value)
    return tuple(names) if names is not None and getattr(value, "ndim", 1) == 1 and _is_pair(value) else None


def _from_sequence(rows: Sequence[Any], name: str) -> Source:
    """A list or a tuple, whose rows may have names. A tuple of two series is columns."""
    could_be_columns = isinstance(rows, tuple) and len(rows) == 2 and not isinstance(rows[0], tuple)
    if could_be_columns:
        return Source(rows, system_of_columns((rows[0], rows[1]), name))
    if not rows or (names := _names_of_pair(rows[0])) is None:
        return Source(rows)
    x, _, system = _pair(names, name)
    return Source(rows if x == 0 else [list(row)[::-1] for row in rows], system)


def unwrap(value: Any, name: str) -> Source:
    """Anything that is no series, table or Arrow array is passed through."""
    if type(value) in (list, tuple):
        return _from_sequence(value, name)
    if isinstance(value, Source):
        return value
    if value is None:
        return Source(value)
    if isinstance(value, np.ndarray):
        fields = value.dtype.names
        return _by_name(fields, lambda i: value[fields[i]], None, name) if fields else Source(value)
    if (names := _names_of_pair(value)) is not None:
        return _from_row(names, list(value), name)
    labels = labels_of(value)
    if hasattr(type(value), "crs") and hasattr(value, "geometry"):
        value = value.geometry
    elif hasattr(type(value), "dtypes") and hasattr(type(value), "columns"):
        return _from_frame(value, name)
    inner = value if labels is None else value.array
    if hasattr(type(inner), "crs"):
        return Source(value, system_of(inner.crs), labels)
    if labels is None:
        is_objects = str(getattr(value, "dtype", "")) == "Object"
        return _from_arrow(value, name) if _arrow.is_arrow(value) and not is_objects else Source(value)
    if hasattr(value.dtype, "pyarrow_dtype"):
        return _from_arrow(inner.__arrow_array__(), name)._replace(labels=labels)
    return Source(value, None, labels)
