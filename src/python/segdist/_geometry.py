"""Reads whatever holds geometry into a private copy."""

import array as arrays
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._arguments import positions
from segdist._arrow import Native, is_arrow
from segdist._features import LINE, RING, STARTS_POLYGON, Features, offsets_of, run_starts
from segdist._points import (
    ArrowLike,
    Points,
    ShapelyGeometry,
    are_geometries,
    could_be_rows,
    floats,
    is_columns,
    read_columns,
)
from segdist._systems import common_system
from segdist._tables import is_geometry, shapely, unwrap

GeometryLike: TypeAlias = ArrayLike | ArrowLike | ShapelyGeometry | Iterable["GeometryLike | None"]
OffsetsLike: TypeAlias = ArrayLike | Sequence[ArrayLike]

_EXPECTED = "Shapely geometries, GeoArrow, or (n, 2) arrays of vertices"
_LINE_ID, _RING_ID, _POLYGON_ID, COLLECTION_ID = 1, 2, 3, 7  # Shapely's; those above a polygon's have parts


def _is_vertex(column: Any) -> bool:
    """Whether one half of a tuple of columns could be a vertex."""
    return len(column) in (2, 3) if isinstance(column, list) else isinstance(column, np.ndarray) and len(column) == 2


def _vertices(value: Any, name: str) -> NDArray[np.float64]:
    """A copy of the x and y of an array whose last axis is the coordinates."""
    if is_columns(value) and all(map(_is_vertex, value)):
        raise could_be_rows(name)
    array = np.column_stack(read_columns(value, name)) if is_columns(value) else floats(value, name, _EXPECTED)
    if array.shape == (0,):
        return np.empty((0, 2))
    if array.ndim < 2 or array.shape[-1] not in (2, 3):
        raise ValueError(f"{name}: expected {_EXPECTED}, got shape {array.shape}")
    return np.array(array[..., :2], np.float64, order="C")


def _from_array(value: Any, name: str) -> Features:
    """(vertices, 2), (features, vertices, 2), (features, parts, vertices, 2), or with polygons before the parts."""
    array = _vertices(value, name)
    is_single = array.ndim == 2
    count = 1 if is_single else len(array)
    parts_each = math.prod(array.shape[1:-2])
    parts = offsets_of(np.full(count * parts_each, array.shape[-2]))
    roles = np.zeros(count * parts_each, np.uint8)
    if array.ndim > 3 and roles.size:
        roles[:: array.shape[-3]] = STARTS_POLYGON
    return Features(array.reshape(-1, 2), parts, offsets_of(np.full(count, parts_each)), roles, is_single)


def _from_levels(vertices: NDArray[np.float64], levels: list[NDArray[np.int32]], role: int = 0) -> Features:
    """GeoArrow's layout: each array of offsets marks out the items of the one before."""
    features = np.arange(len(levels[-1]), dtype=np.int32)
    for level in reversed(levels[1:]):
        features = level[features]
    roles = np.full(len(levels[0]) - 1, role, np.uint8)
    if len(levels) > 1:
        roles[run_starts(levels[1], len(roles))] |= STARTS_POLYGON
    first, end = features[0], features[-1]
    parts = levels[0][first : end + 1]
    return Features(vertices[parts[0] : parts[-1]], parts - parts[0], features - first, roles[first:end])


def _from_offsets(value: Any, offsets: Any, name: str) -> Features:
    vertices = _vertices(value, name)
    if vertices.ndim != 2:
        raise ValueError(f"{name}: expected an (n, 2) array with offsets, got shape {vertices.shape}")
    is_nested = isinstance(offsets, Sequence) and len(offsets) > 0 and np.ndim(offsets[0]) > 0
    levels = [positions(level, "offsets") for level in (offsets if is_nested else [offsets])]
    count = len(vertices)
    if count > 0 and levels[0].shape == (count,) and levels[0][-1] < count:
        raise ValueError(
            "offsets: expected where each line starts and the last ends, got what looks like an id for each vertex. "
            "Convert sorted ids with np.searchsorted(ids, np.arange(feature_count + 1))."
        )
    for level in levels:
        if level.ndim != 1 or level.size == 0 or level[-1] > count or (np.diff(level) < 0).any():
            raise ValueError(f"offsets: expected a 1-D array that never decreases, and ends at {count} or less")
        count = len(level) - 1
    return _from_levels(vertices, levels)


def _from_lone_points(x: NDArray[Any], y: NDArray[Any], levels: list[NDArray[np.int32]]) -> Features:
    """Each point is a part, but for one with a NaN, which is missing or empty."""
    vertices = np.stack((x, y), axis=1, dtype=np.float64)
    features = _from_levels(vertices, [np.arange(len(x) + 1, dtype=np.int32), *levels])
    return features.only(~(np.isnan(x) | np.isnan(y)))


def _from_native(value: Native, name: str, areas: bool) -> Features:
    is_polygon = value.kind.endswith("polygon")
    if areas and not is_polygon:
        raise TypeError(f"{name}: expected polygons, got GeoArrow {value.kind}s")
    levels = [offsets_of(counts) for counts in value.counts]
    if value.kind.endswith("point"):
        return _from_lone_points(value.x, value.y, levels)
    return _from_levels(np.stack((value.x, value.y), axis=1, dtype=np.float64), levels, RING if is_polygon else LINE)


def _split(
    pieces: NDArray[Any], owners: NDArray[np.intp], chosen: NDArray[np.bool_], splitter: Any
) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """Puts, in the place of each chosen piece, those that Shapely splits it into."""
    smaller, sources = splitter(pieces[chosen], return_index=True)
    counts = np.ones(len(pieces), np.intp)
    counts[chosen] = np.bincount(sources, minlength=np.count_nonzero(chosen))
    pieces = np.repeat(pieces, counts)
    pieces[np.repeat(chosen, counts)] = smaller
    return pieces, np.repeat(owners, counts)


def _from_shapely(geometries: NDArray[Any], name: str, areas: bool) -> Features:
    module = shapely()
    pieces = geometries.reshape(-1)
    owners = np.arange(len(pieces))
    is_collection = module.get_type_id(pieces) == COLLECTION_ID
    while ((kinds := module.get_type_id(pieces)) > _POLYGON_ID).any():
        pieces, owners = _split(pieces, owners, kinds > _POLYGON_ID, module.get_parts)
    kept = module.get_num_coordinates(pieces) > 0
    if areas:
        has_no_area = kept & (kinds < _RING_ID)
        if (refused := owners[has_no_area & ~is_collection[owners]]).size:
            found = geometries.flat[refused[0]].geom_type
            raise TypeError(f"{name}: expected polygons, got a {found} as feature {refused[0]}")
        kept &= ~has_no_area
    pieces, owners, kinds = pieces[kept], owners[kept], kinds[kept]
    starts_polygon = (kinds == _POLYGON_ID) | is_collection[owners]
    has_holes = module.get_num_interior_rings(pieces) > 0
    parts, sources = _split(pieces, np.arange(len(pieces)), has_holes, module.get_rings)
    roles = (RING * (kinds == _POLYGON_ID) + LINE * (kinds == _LINE_ID))[sources]
    roles += STARTS_POLYGON * (starts_polygon[sources] & (np.diff(sources, prepend=-1) > 0))
    return Features(
        module.get_coordinates(parts),
        offsets_of(module.get_num_coordinates(parts)),
        offsets_of(np.bincount(owners[sources], minlength=geometries.size)),
        roles.astype(np.uint8),
        geometries.ndim == 0,
    )


def _is_sequence(value: object) -> bool:
    is_scalar = getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar and not isinstance(value, (str, bytes, Mapping))


def _is_row(value: object) -> bool:
    """Whether it begins as the coordinates of a vertex do."""
    first = next(iter(value), None) if isinstance(value, (Sequence, np.ndarray)) and _is_sequence(value) else None
    is_more = _is_sequence(first) or is_geometry(first) or is_arrow(first) or isinstance(first, np.void)
    return first is not None and not is_more


def _read(value: Any, name: str, areas: bool) -> Features:
    if isinstance(value, Native):
        return _from_native(value, name, areas)
    if is_geometry(value):
        return _from_shapely(np.asarray(value), name, areas)
    if hasattr(value, "__array__"):
        value = np.asanyarray(value)
    if is_columns(value) or (isinstance(value, np.ndarray) and (value.dtype != object or value.ndim > 1)):
        return _from_array(value, name)
    if not _is_sequence(value):
        raise TypeError(f"{name}: expected {_EXPECTED}, got {type(value).__name__}")
    items = value if isinstance(value, np.ndarray) else np.fromiter(value, object)
    if are_geometries(items):
        return _from_shapely(items, name, areas)
    if len(items) > 0 and (_is_row(items[0]) or _is_row(items)):
        return _from_array(list(items), name)
    return _from_items(items, name, areas)


def _from_item(item: Any, name: str, areas: bool) -> Features:
    """Here a tuple is rows, as from zip(a, b), unless it is a line's `xy`."""
    is_rows = is_columns(item) and not isinstance(item[0], arrays.array)
    source = unwrap(list(item) if is_rows else item, name)
    inner = _read(_from_table(source.value, name) if source.is_table else source.value, name, areas)
    if not inner.is_single:
        inner.roles[:1] |= STARTS_POLYGON
    return inner if source.system is None else replace(inner, system=source.system)


def _from_items(items: NDArray[Any], name: str, areas: bool) -> Features:
    """Each item is a feature, with all the parts that are inside it."""
    vertices, part_sizes, part_counts, roles, system = [np.empty((0, 2))], [], [], [], None
    for position, item in enumerate(items):
        if item is None:
            sizes = []
        elif isinstance(item, np.ndarray) and item.ndim == 2:
            vertices.append(_vertices(item, f"{name}[{position}]"))
            sizes = [len(item)]
            roles.append(0)
        else:
            inner = _from_item(item, f"{name}[{position}]", areas)
            system = common_system(system, inner.system, f"{name}[{position}]")
            vertices.append(inner.vertices)
            sizes = np.diff(inner.parts).tolist()
            roles += inner.roles.tolist()
        part_sizes += sizes
        part_counts.append(len(sizes))
    offsets = offsets_of(part_sizes), offsets_of(part_counts)
    return Features(np.concatenate(vertices), *offsets, np.array(roles, np.uint8), system=system)


def _from_table(columns: tuple[Any, Any], name: str) -> NDArray[Any]:
    return np.column_stack(read_columns(columns, name))


def read_features(
    value: GeometryLike,
    offsets: OffsetsLike | None = None,
    name: str = "geometry",
    *,
    areas: bool = False,
    table_is_line: bool = False,
) -> Features:
    """The caller must have a Space admit them.

    With `areas` every part is a ring, and points and lines are left out of a collection and refused elsewhere.
    """
    inner, system, labels, is_table = unwrap(value, name)
    if is_table:
        if offsets is None and not (areas or table_is_line):
            raise ValueError(
                f"{name}: a table of coordinates could be separate points or one line. "
                "For points use Index.from_points(table), and for a line pass [table]."
            )
        inner = _from_table(inner, name)
    features = _read(inner, name, areas) if offsets is None else _from_offsets(inner, offsets, name)
    return replace(
        features,
        roles=features.roles | np.uint8(RING) if areas else features.roles,
        system=system or features.system,
        labels=labels if offsets is None and not features.is_single else None,
        name=name,
    ).closed()


def features_of(points: Points) -> Features:
    """Each point as a feature."""
    return replace(_from_lone_points(*points.columns, []), system=points.system, labels=points.labels, name=points.name)


def read_polyline(value: GeometryLike) -> Features:
    """One line or ring, or a sequence of points."""
    features = read_features(value, name="vertices", table_is_line=True).checked()
    sizes = np.diff(features.parts)
    if len(features.vertices) == 0:
        raise ValueError("vertices: expected at least one vertex")
    if np.count_nonzero(sizes) > 1 and sizes.max() > 1:
        raise ValueError(f"vertices: expected one line or ring, got {np.count_nonzero(sizes)} parts")
    return features
