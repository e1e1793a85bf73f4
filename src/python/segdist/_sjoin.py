"""Spatial joins of two GeoDataFrames, with the rows, columns and labels that GeoPandas gives."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist import _joins
from segdist._arguments import positive_integer
from segdist._features import RING
from segdist._geometry import COLLECTION_ID, features_of
from segdist._map import Map
from segdist._points import Points
from segdist._queries import Geometries, Kinds, Queries, read_geometries, read_limits
from segdist._systems import Space, Use
from segdist._tables import shapely

_Positions = NDArray[np.int64]
# A region costs more than a join the other way round if its rings have over so many vertices for each of the queries'.
_RING_VERTICES_A_QUERY = 4


def _check_frames(left: Any, right: Any, how: str) -> None:
    for name, frame in (("left", left), ("right", right)):
        if not hasattr(type(frame), "active_geometry_name"):
            raise TypeError(f"{name}: expected a GeoDataFrame, got {type(frame).__name__}")
    if how not in ("inner", "left"):
        raise ValueError(f"how: expected 'inner' or 'left', got {how!r}. For a right join, swap the two tables.")


def _read(table: Any, name: str) -> Geometries:
    given = read_geometries(table, name)
    if not isinstance(given, Points):
        return given.checked()
    # Either table may become the index, and what is refused must not depend on which.
    if any(np.fmax.reduce(np.abs(column), initial=0) > 1e100 for column in given.columns):
        features_of(given).checked()
    return given


def _space_of(queries: Queries, right: Geometries, planar: bool) -> Space:
    space = Space(right, planar=planar)
    space.admit(Use.MEASURES if queries.limits.any() else Use.DECIDES, queries.geometries)
    return space


def _indexed(given: Geometries, space: Space, threads: int, *, solid: bool = True) -> Map:
    index = Map()
    index._build(features_of(given) if isinstance(given, Points) else given, space, threads, solid=solid)
    return index


def _cost_to_index(given: Geometries) -> int:
    """In vertices of lines. A polygon's cost five times as much, since it needs a region too."""
    if isinstance(given, Points):
        return len(given.y)
    return int(np.diff(given.parts) @ np.where(given.has_role(RING), 5, 1))


def _pairs_within(queries: Queries, right: Geometries, space: Space, threads: int) -> tuple[_Positions, _Positions]:
    """With one limit in the plane either side can be the index, so it is the one that is cheaper to build."""
    left, is_symmetric = queries.geometries, len(queries.limits) == 1 and space.semi_axes is None
    if not is_symmetric or _cost_to_index(right) <= _cost_to_index(left):
        query, feature = _joins.within(_indexed(right, space, threads), True, queries).T
        return query, feature
    swapped = Queries(right, queries.limits, queries.kinds[::-1])
    feature, query = _joins.within(_indexed(left, space, threads), True, swapped).T
    keys = np.sort(query << 32 | feature)
    return keys >> 32, keys & 0xFFFFFFFF


def _neighbours(queries: Queries, right: Geometries, space: Space, threads: int, k: int) -> _joins.Neighbours:
    """A few queries do not repay a region of large polygons.

    A join the other way round then finds what each query meets, and one that meets nothing is nearest to an outline.
    """
    ring_vertices = 0 if isinstance(right, Points) else int(np.diff(right.parts) @ right.has_role(RING))
    is_few = _cost_to_index(queries.geometries) * _RING_VERTICES_A_QUERY < ring_vertices
    if k > 1 or space.semi_axes is not None or not is_few:
        return _joins.neighbours(_indexed(right, space, threads), queries, k)
    query, feature = _pairs_within(replace(queries, limits=np.zeros(1)), right, space, threads)
    others = queries.only(np.bincount(query, minlength=len(queries)) == 0)
    apart = _joins.neighbours(_indexed(right, space, threads, solid=False), others, 1)
    places = np.searchsorted(apart.query, query)
    return _joins.Neighbours(
        np.insert(apart.query, places, query),
        np.insert(apart.feature, places, feature),
        np.insert(apart.distance, places, 0),
    )


def _without_empty_parts(geometry: Any) -> Any:
    if not hasattr(geometry, "geoms"):
        return geometry
    return type(geometry)([_without_empty_parts(part) for part in geometry.geoms if not part.is_empty])


def _are_equal(first: NDArray[Any], second: NDArray[Any]) -> Any:
    """Shapely's `equals`, which in GEOS 3.14 can crash on a collection that has an empty polygon."""
    module = shapely()
    both = np.stack([first, second])
    has_parts = (module.get_num_geometries(both) > 1) | (module.get_type_id(both) == COLLECTION_ID)
    both[has_parts] = np.frompyfunc(_without_empty_parts, 1, 1)(both[has_parts])
    return module.equals(*both)


def _in_one_turn(geometries: NDArray[Any]) -> NDArray[Any]:
    """Each geometry, or each of its points, moved by whole turns to start in [-180, 180). A pole's longitude is 0."""
    module = shapely()
    boxes = module.bounds(geometries)
    is_at_edge = (np.abs(boxes) >= (180, 90, 180, 90)).any(axis=1)
    moved, wests = geometries[is_at_edge], boxes[is_at_edge, 0]
    xy, holders = module.get_coordinates(moved, return_index=True)
    is_point = module.get_dimensions(moved)[holders] == 0
    xy[:, 0] -= 360 * ((np.where(is_point, xy[:, 0], wests[holders]) + 180) // 360)
    xy[is_point & (np.abs(xy[:, 1]) == 90), 0] = 0
    geometries = geometries.copy()
    geometries[is_at_edge] = module.set_coordinates(moved, xy)
    return geometries


def _kinds(left: Any, right: Any, space: Space) -> tuple[Kinds, Kinds]:
    """Numbers the geometries of both tables, so that two have the same number if they are the same set of points."""
    module = shapely()
    geometries = np.concatenate([np.asarray(left.geometry), np.asarray(right.geometry)])
    if space.semi_axes is not None:
        geometries = _in_one_turn(geometries)
    boxes = module.bounds(geometries)
    kinds = np.arange(len(geometries), dtype=np.int32)
    # Only geometries with the same box can be equal. Each round compares them with the first that has no number yet.
    waiting = np.lexsort(boxes.T)
    while waiting.size:
        is_first = np.append(True, (boxes[waiting[1:]] != boxes[waiting[:-1]]).any(axis=1))
        others, firsts = waiting[~is_first], waiting[is_first][np.cumsum(is_first)[~is_first] - 1]
        is_equal = (boxes[others, :2] == boxes[others, 2:]).all(axis=1)
        for test in (module.equals_exact, _are_equal):
            is_equal[~is_equal] = test(geometries[others[~is_equal]], geometries[firsts[~is_equal]])
        kinds[others[is_equal]] = firsts[is_equal]
        waiting = others[~is_equal]
    return kinds[: len(left)], kinds[len(left) :]


def _index_names(frame: Any, suffix: str, other: Any) -> list[Hashable]:
    """What each level of the index is called as a column."""
    is_numbered = hasattr(frame.index, "levels") or "index" in frame.columns
    names = []
    for level, name in enumerate(frame.index.names):
        if name is None:
            name = f"index_{suffix}{level if is_numbered else ''}"
            if name in frame.columns or name in other.columns:
                raise ValueError(f"{name!r} cannot be a column of either table; rename it, or pass another suffix")
        names.append(name)
    return names


def _suffixed(names: list[Hashable], clashes: set[Hashable], suffix: str | None) -> list[Hashable]:
    return [f"{name}_{suffix}" if name in clashes and suffix is not None else name for name in names]


def _with_unmatched(count: int, query: _Positions, *columns: tuple[NDArray[Any], float]) -> list[NDArray[Any]]:
    """Inserts a row for each query that has none. Each column comes with its value for those."""
    unmatched = np.flatnonzero(np.bincount(query, minlength=count) == 0)
    places = np.searchsorted(query, unmatched)
    return [np.insert(query, places, unmatched), *(np.insert(column, places, fill) for column, fill in columns)]


def _joined(left: Any, right: Any, query: _Positions, feature: _Positions, lsuffix: str, rsuffix: str) -> Any:
    """A feature of -1 gives missing values."""
    import pandas

    right = pandas.DataFrame(right).drop(columns=right.active_geometry_name)
    left_levels = _index_names(left, lsuffix, right)
    right = right.reset_index(names=_index_names(right, rsuffix, left))
    clashes = {*left_levels, *left.columns} & {*right.columns}
    if clashes and not lsuffix and not rsuffix:
        raise ValueError(f"both tables have the columns {sorted(map(str, clashes))}, and there is no suffix")

    rows = pandas.RangeIndex(len(query))
    is_one_each = len(query) == len(left) and np.array_equal(query, rows)
    own = left.copy(deep=False) if is_one_each else left.take(query)
    levels = _suffixed(left_levels, clashes, lsuffix)
    labels = own.index.set_names([None if old is None else new for old, new in zip(left.index.names, levels)])
    theirs = right.reindex(feature) if feature.min(initial=0) < 0 else right.take(feature)
    own.index = theirs.index = rows
    if clashes:
        own.columns = _suffixed(list(own.columns), clashes - {left.active_geometry_name}, lsuffix)
        theirs.columns = _suffixed(list(theirs.columns), clashes, rsuffix)
    joined = pandas.concat([own, theirs], axis=1)
    joined.index = labels if labels.nlevels > 1 else labels.get_level_values(0)
    return joined


def sjoin(
    left: Any,
    right: Any,
    how: str = "inner",
    predicate: str = "intersects",
    lsuffix: str = "left",
    rsuffix: str = "right",
    distance: ArrayLike | None = None,
    *,
    planar: bool = False,
    threads: int = 1,
) -> Any:
    """Joins each row of one GeoDataFrame to the rows of another that it meets or is near, as `geopandas.sjoin` does.

    `how` is "inner" or "left". `predicate` is "intersects", or "dwithin" with a `distance`, which may be an array with
    one for each left row. Polygons are solid, and every decision in the plane is exact. Rows are in the order of the
    left table, and then of the right.

    In longitude and latitude, `distance` is in metres. With `planar` the numbers are measured as they are. The join
    may use up to `threads` threads.
    """
    _check_frames(left, right, how)
    if predicate not in ("intersects", "dwithin"):
        raise ValueError(
            f"predicate: expected 'intersects' or 'dwithin', got {predicate!r}. "
            "For points within polygons, use Region.locate_all(points, boundary=False)."
        )
    if (distance is None) != (predicate == "intersects"):
        raise ValueError("distance: expected one with the predicate 'dwithin', and none with 'intersects'")
    given, targets = _read(left, "left"), _read(right, "right")
    queries = Queries(given, read_limits(0 if distance is None else distance, given, "distance"))
    query, feature = _pairs_within(queries, targets, _space_of(queries, targets, planar), threads)
    if how == "left":
        query, feature = _with_unmatched(len(left), query, (feature, -1))
    return _joined(left, right, query, feature, lsuffix, rsuffix)


def sjoin_nearest(
    left: Any,
    right: Any,
    how: str = "inner",
    max_distance: ArrayLike | None = None,
    lsuffix: str = "left",
    rsuffix: str = "right",
    distance_col: str | None = None,
    exclusive: bool = False,
    *,
    k: int = 1,
    planar: bool = False,
    threads: int = 1,
) -> Any:
    """Joins each row of one GeoDataFrame to the nearest rows of another, as `geopandas.sjoin_nearest` does.

    A left row gets its `k` nearest within `max_distance`, and all that tie with the kth. The limit may be an array with
    one for each left row. With `exclusive`, a geometry never matches one that is the same set of points.
    `distance_col` names a column for the distances. The rest is as for `sjoin`.
    """
    _check_frames(left, right, how)
    k = positive_integer(k, "k")
    given, targets = _read(left, "left"), _read(right, "right")
    queries = Queries(given, read_limits(math.inf if max_distance is None else max_distance, given, "max_distance"))
    space = _space_of(queries, targets, planar)
    if exclusive:
        queries = Queries(queries.geometries, queries.limits, _kinds(left, right, space))
    query, feature, distance = _neighbours(queries, targets, space, threads, k)
    if how == "left":
        query, feature, distance = _with_unmatched(len(left), query, (feature, -1), (distance, math.nan))
    joined = _joined(left, right, query, feature, lsuffix, rsuffix)
    if distance_col is not None:
        joined[distance_col] = distance
    return joined
