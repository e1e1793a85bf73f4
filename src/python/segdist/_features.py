"""Whatever holds geometry, as a private copy in the layout that the C library takes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._arguments import positions
from segdist._points import (
    Columns,
    ShapelyGeometry,
    are_geometries,
    floats,
    is_columns,
    is_geometry,
    read_points,
    shapely,
    unwrap,
)

GeometryLike: TypeAlias = ArrayLike | ShapelyGeometry | Iterable["GeometryLike | None"]
OffsetsLike: TypeAlias = ArrayLike | Sequence[ArrayLike]

_EXPECTED = "Shapely geometries or (n, 2) arrays of vertices"
_MAX_COORDINATE = 1e100
_RING, _POLYGON, _COLLECTION = 2, 3, 7  # Shapely's type ids; those above a polygon's have parts


@dataclass(frozen=True)
class Features:
    """Part i has vertices[parts[i]:parts[i + 1]], and feature j has parts features[j] to features[j + 1] - 1."""

    vertices: NDArray[np.float64]
    parts: NDArray[np.int32]
    features: NDArray[np.int32]
    is_single: bool = False  # one geometry was given, and no sequence of them

    def __len__(self) -> int:
        return len(self.features) - 1

    def for_core(self) -> tuple[Columns, NDArray[np.int32], NDArray[np.int32]]:
        return (self.vertices[:, 0], self.vertices[:, 1]), self.parts, self.features

    def checked(self, name: str) -> "Features":
        """Names the place of a bad coordinate, which the C library's status would not."""
        good = np.abs(self.vertices) <= _MAX_COORDINATE
        if not good.all():
            vertex = int(np.argmin(good)) // 2
            feature = np.searchsorted(self.parts[self.features], vertex, "right") - 1
            place = f"vertex {vertex}" if self.is_single else f"feature {feature}"
            found = tuple(self.vertices[vertex].tolist())
            raise ValueError(f"{name}: expected finite coordinates up to 1e100, got {found} in {place}")
        return self

    def closed(self) -> "Features":
        """Each part with its first vertex repeated at its end, if it was not."""
        starts, ends = self.parts[:-1], self.parts[1:]
        is_open = ends > starts
        is_open[is_open] = (self.vertices[starts[is_open]] != self.vertices[ends[is_open] - 1]).any(axis=1)
        if not is_open.any():
            return self
        vertices = np.insert(self.vertices, ends[is_open], self.vertices[starts[is_open]], axis=0)
        return Features(vertices, _offsets(ends - starts + is_open), self.features, self.is_single)


def _offsets(counts: ArrayLike) -> NDArray[np.int32]:
    offsets = np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])
    if offsets[-1] >= 2**31:
        raise ValueError("expected at most 2**31 - 1 vertices and parts")
    return offsets.astype(np.int32)


def _vertices(value: Any, name: str) -> NDArray[np.float64]:
    """A copy of the x and y of an array whose last axis is the coordinates."""
    if is_columns(value) and all(isinstance(column, np.ndarray) and len(column) == 2 for column in value):
        raise ValueError(f"{name}: expected a list of two vertices or a (2, 2) array, as this tuple could be columns")
    array = np.column_stack(read_points(value, name)[0]) if is_columns(value) else floats(value, name, _EXPECTED)
    if array.shape == (0,):
        return np.empty((0, 2))
    if array.ndim < 2 or array.shape[-1] not in (2, 3):
        raise ValueError(f"{name}: expected {_EXPECTED}, got shape {array.shape}")
    return np.array(array[..., :2], np.float64, order="C")


def _from_array(value: Any, name: str) -> Features:
    """(vertices, 2), (features, vertices, 2) or (features, parts, vertices, 2)."""
    array = _vertices(value, name)
    is_single = array.ndim == 2
    count = 1 if is_single else len(array)
    parts_each = int(np.prod(array.shape[1:-2]))
    parts = _offsets(np.full(count * parts_each, array.shape[-2]))
    return Features(array.reshape(-1, 2), parts, _offsets(np.full(count, parts_each)), is_single)


def _from_offsets(value: Any, offsets: Any, name: str) -> Features:
    """GeoArrow's layout: each array of offsets marks out the items of the one before."""
    vertices = _vertices(value, name)
    if vertices.ndim != 2:
        raise ValueError(f"{name}: expected an (n, 2) array with offsets, got shape {vertices.shape}")
    is_nested = isinstance(offsets, Sequence) and len(offsets) > 0 and np.ndim(offsets[0]) > 0
    levels = [positions(level, "offsets") for level in (offsets if is_nested else [offsets])]
    count = len(vertices)
    for level in levels:
        if level.ndim != 1 or level.size == 0 or level[-1] > count or (np.diff(level) < 0).any():
            raise ValueError(f"offsets: expected a 1-D array that never decreases, and ends at {count} or less")
        count = len(level) - 1
    features = np.arange(count + 1, dtype=np.int32)
    for level in reversed(levels[1:]):
        features = level[features]
    parts = levels[0][features[0] : features[-1] + 1]
    return Features(vertices[parts[0] : parts[-1]], parts - parts[0], features - features[0])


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
    is_collection = module.get_type_id(pieces) == _COLLECTION
    while (has_parts := module.get_type_id(pieces) > _POLYGON).any():
        pieces, owners = _split(pieces, owners, has_parts, module.get_parts)
    kept = module.get_num_coordinates(pieces) > 0
    if areas:
        has_no_area = kept & (module.get_type_id(pieces) < _RING)
        if (refused := owners[has_no_area & ~is_collection[owners]]).size:
            found = geometries.flat[refused[0]].geom_type
            raise TypeError(f"{name}: expected polygons, got a {found} as feature {refused[0]}")
        kept &= ~has_no_area
    pieces, owners = pieces[kept], owners[kept]
    pieces, owners = _split(pieces, owners, module.get_num_interior_rings(pieces) > 0, module.get_rings)
    return Features(
        module.get_coordinates(pieces),
        _offsets(module.get_num_coordinates(pieces)),
        _offsets(np.bincount(owners, minlength=geometries.size)),
        geometries.ndim == 0,
    )


def _is_sequence(value: object) -> bool:
    is_scalar = getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar and not isinstance(value, (str, bytes, Mapping))


def _is_row(value: object) -> bool:
    """Whether it begins as the coordinates of a vertex do."""
    first = next(iter(value), None) if isinstance(value, (Sequence, np.ndarray)) and _is_sequence(value) else None
    return first is not None and not _is_sequence(first) and not is_geometry(first)


def _read(value: Any, name: str, areas: bool) -> Features:
    value = unwrap(value, name)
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


def _from_items(items: NDArray[Any], name: str, areas: bool) -> Features:
    """Each item is a feature, with all the parts that are inside it. Here a tuple is rows, as from zip(a, b)."""
    vertices, part_sizes, part_counts = [np.empty((0, 2))], [], []
    for position, item in enumerate(items):
        if item is None:
            sizes = []
        elif isinstance(item, np.ndarray) and item.ndim == 2:
            vertices.append(_vertices(item, f"{name}[{position}]"))
            sizes = [len(item)]
        else:
            inner = _read(list(item) if is_columns(item) else item, f"{name}[{position}]", areas)
            vertices.append(inner.vertices)
            sizes = np.diff(inner.parts).tolist()
        part_sizes += sizes
        part_counts.append(len(sizes))
    return Features(np.concatenate(vertices), _offsets(part_sizes), _offsets(part_counts))


def read_features(
    value: GeometryLike, offsets: OffsetsLike | None = None, name: str = "geometry", areas: bool = False
) -> Features:
    """With `areas`, Shapely's points and lines are left out of a collection, and refused elsewhere."""
    return _read(value, name, areas) if offsets is None else _from_offsets(value, offsets, name)


def read_polyline(value: GeometryLike) -> NDArray[np.float64]:
    """The vertices of one line or ring, or of a sequence of points."""
    features = read_features(value, name="vertices").checked("vertices")
    sizes = np.diff(features.parts)
    if len(features.vertices) == 0:
        raise ValueError("vertices: expected at least one vertex")
    if np.count_nonzero(sizes) > 1 and sizes.max() > 1:
        raise ValueError(f"vertices: expected one line or ring, got {np.count_nonzero(sizes)} parts")
    return features.vertices
