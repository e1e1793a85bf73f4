"""Arrow arrays and tables, through pyarrow. Geometry is known by its GeoArrow type, never by its layout."""

import json
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segdist._systems import System, system_of

# How many lists deep the coordinates of each native type are.
_DEPTHS = {"point": 0, "multipoint": 1, "linestring": 1, "multilinestring": 2, "polygon": 2, "multipolygon": 3}
_PREFIX = "geoarrow."


@dataclass(frozen=True)
class Native:
    """A native GeoArrow array. Each of `counts` divides the items of the one before, and the first the vertices."""

    kind: str
    x: NDArray[Any]
    y: NDArray[Any]
    counts: list[NDArray[Any]]


@dataclass(frozen=True)
class Column:
    """An Arrow array with the name of its GeoArrow type, if it has one, and that type's metadata."""

    array: Any
    kind: str | None
    metadata: dict[str, Any]


def is_arrow(value: object) -> bool:
    return hasattr(value, "__arrow_c_array__") or hasattr(value, "__arrow_c_stream__")


def _column(field: Any, array: Any) -> Column:
    # An extension type that nobody has registered with pyarrow is only a note on the field.
    notes = field.metadata or {}
    name = getattr(field.type, "extension_name", None) or notes.get(b"ARROW:extension:name", b"").decode()
    if not name.startswith(_PREFIX):
        return Column(array, None, {})
    is_registered = hasattr(field.type, "__arrow_ext_serialize__")
    text = field.type.__arrow_ext_serialize__() if is_registered else notes.get(b"ARROW:extension:metadata")
    return Column(array, name.removeprefix(_PREFIX), json.loads(text or "{}"))


def table_columns(value: Any) -> tuple[list[str], list[Column], str | None]:
    """The names, the columns, and the name of the primary geometry if the table came from GeoParquet."""
    import pyarrow

    table = pyarrow.table(value)
    # A stream of separated points arrives as a table of x and y, with their type among the table's notes.
    whole = pyarrow.field("geometry", pyarrow.struct(table.schema), metadata=table.schema.metadata)
    if _column(whole, None).kind == "point":
        return [whole.name], [_column(whole, table.to_struct_array())], None
    columns = [_column(field, array) for field, array in zip(table.schema, table.columns)]
    geoparquet = json.loads((table.schema.metadata or {}).get(b"geo", "{}"))
    for position, name in enumerate(table.column_names):
        if about := geoparquet.get("columns", {}).get(name):
            # In GeoParquet a crs that is left out is longitude and latitude.
            columns[position] = Column(table.column(position), about["encoding"].lower(), {"crs": "OGC:CRS84"} | about)
    return table.column_names, columns, geoparquet.get("primary_column")


def lone_column(value: Any) -> Column | None:
    """The array that the value is, or None if it is a table."""
    import pyarrow

    if isinstance(value, (pyarrow.Array, pyarrow.ChunkedArray)):
        return _column(pyarrow.field("", value.type), value)
    if hasattr(value, "__arrow_c_array__") and not hasattr(value, "column_names"):
        schema = SimpleNamespace(__arrow_c_schema__=lambda: value.__arrow_c_array__()[0])
        return _column(pyarrow.field(schema), pyarrow.array(value))
    if hasattr(value, "to_frame"):  # a Series of polars, whose field only its table gives
        return table_columns(value.to_frame())[1][0]
    if hasattr(value, "chunks"):
        return _column(pyarrow.field(value), pyarrow.chunked_array(value))
    return None


def is_untyped_geometry(column: Column) -> bool:
    """Whether it is laid out as geometry might be."""
    from pyarrow import types

    kind = column.array.type
    return any(test(kind) for test in (types.is_nested, types.is_binary, types.is_large_binary, types.is_binary_view))


def _coordinates(array: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    """Those of a struct or of interleaved values. A null has NaN."""
    if not hasattr(array.type, "list_size"):
        fields = dict(zip((field.name for field in array.type), array.flatten()))
        return fields["x"].to_numpy(zero_copy_only=False), fields["y"].to_numpy(zero_copy_only=False)
    size = array.type.list_size
    rows = array.values.slice(array.offset * size, len(array) * size).to_numpy(zero_copy_only=False).reshape(-1, size)
    if array.null_count:
        rows = np.where(np.asarray(array.is_null())[:, None], np.nan, rows)
    return rows[:, 0], rows[:, 1]


def read_geometry(column: Column, name: str) -> tuple[Native | NDArray[Any], System | None]:
    """Native geometry as it is, and WKB or WKT as an array of Shapely's."""
    array, kind = column.array, column.kind
    if hasattr(array, "chunks"):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    array = getattr(array, "storage", array)
    geometry: Native | NDArray[Any]
    if kind in ("wkb", "wkt"):
        import shapely

        geometry = (shapely.from_wkb if kind == "wkb" else shapely.from_wkt)(array.to_numpy(zero_copy_only=False))
        has_edges = bool((shapely.get_dimensions(geometry) > 0).any())
    elif kind in _DEPTHS:
        counts: list[NDArray[Any]] = []
        for _ in range(_DEPTHS[kind]):
            counts.insert(0, array.value_lengths().fill_null(0).to_numpy())
            array = array.flatten()
        geometry, has_edges = Native(kind, *_coordinates(array), counts), not kind.endswith("point")
    else:
        raise TypeError(f"{name}: expected GeoArrow points, lines, polygons or WKB, got {_PREFIX}{kind}")
    if has_edges and (edges := column.metadata.get("edges") or "planar") != "planar":
        raise ValueError(
            f"{name}: expected edges that are straight in their coordinates, got {edges} ones. "
            "Divide the long ones, and pass the result as Shapely geometries."
        )
    return geometry, system_of(column.metadata.get("crs"))
