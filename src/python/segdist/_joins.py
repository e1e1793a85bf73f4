"""Finds the rows of a join between queries and an index. The binding searches, and this chooses how."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segdist import _core, _earth, _flat_map
from segdist._arguments import Search
from segdist._batch import batch
from segdist._features import RING, Features
from segdist._geometry import features_of
from segdist._map import Map
from segdist._pickling import CHANGE
from segdist._points import Points
from segdist._queries import Queries
from segdist._result import room_for
from segdist._results import JOINED_HIT, Crossings, Hit

_UNFILTERED: Search = (0, None)
_PLACED_HIT = np.dtype([("hit", Hit._layout), ("along", "f8")])
_NEIGHBOUR = np.dtype([("query", "i8"), ("feature", "i8"), ("distance", "f8")])
# A returned distance is nearer to the true one than this share.
_DISTANCE_DOUBT = 1e-14
# A crossing, which is rounded, is within so many metres of both its edges.
_NEARLY_ON = 0.001


class Neighbours(NamedTuple):
    """Rows in the order of query and feature."""

    query: NDArray[np.int64]
    feature: NDArray[np.int64]
    distance: NDArray[np.float64]


class _Target(NamedTuple):
    """A map of the binding's, and what it was made of."""

    core: _core.Map
    features: Features

    def given(self, queries: Queries, how: Search = _UNFILTERED) -> tuple[Any, ...]:
        return self.features.for_core(), queries.for_core(), how


def _target(index: Map) -> _Target:
    return _Target(index._core, index._input)


def _planar_target(features: Features, threads: int, *, solid: bool = False) -> _Target:
    rings = features.only(features.has_role(RING)) if solid else None
    fill = None if rings is None else (rings.for_core(), rings.polygons(), 0)
    return _Target(_core.Map(features.for_core(), fill, None, False, threads), features)


def _earth_for(index: Map, queries: Queries) -> tuple[float, float, NDArray[np.float64]] | None:
    """What the binding needs in order to measure in metres, or None in the plane."""
    semi_axes, given = index._space.semi_axes, queries.geometries
    if semi_axes is None:
        return None
    return *semi_axes, np.zeros(len(queries)) if isinstance(given, Points) else _earth.steps_of(_earth.snapped(given))


def _flat_input(index: Map, queries: Features) -> Features | None:
    """The index's features in degrees as they are now, or None if they and the queries lie on the map as they are."""
    edits, _, count = index._core.edits()
    given, changes = index._input, np.frombuffer(edits, CHANGE)
    puts = np.stack([changes["a"], changes["b"]], axis=1)[~np.isnan(changes["a"][:, 0])].reshape(-1, 2)
    put_parts = np.arange(0, len(puts) + 1, 2, dtype=np.int32)
    polylines = (given.vertices, given.parts), (queries.vertices, queries.parts), (puts, put_parts)
    if all(_flat_map.is_on_map(*lines) for lines in polylines):
        return None
    return _flat_map.with_edits(given, changes, count) if len(changes) else given


def _pairs(rows: bytearray) -> NDArray[np.int64]:
    return np.frombuffer(rows, np.int64).reshape(-1, 2)


def _meeting_in_degrees(index: Map, solid: bool, given: Features, queries: Queries, how: Search) -> NDArray[np.int64]:
    """The pairs at distance 0, some perhaps twice. `given` is the queries' geometry."""
    queries = replace(queries, limits=np.zeros(1))
    if (features := _flat_input(index, given)) is None:
        return _pairs(index._core.within(_target(index).given(queries, how), None))
    accept = how[1]
    if callable(accept):
        raise ValueError(
            "accept: a function cannot filter lines or polygons that reach the antimeridian or a pole. "
            "Pass a boolean for each feature, or project the data first."
        )
    drawn = _flat_map.solids_on_map(features) if solid else _flat_map.borders_on_map(features)
    target = _planar_target(drawn, index._threads, solid=solid)
    pairs = _pairs(
        target.core.within(target.given(replace(queries, geometries=_flat_map.solids_on_map(given)), how), None)
    )
    if solid:
        return pairs
    # Only the globe knows which of the rings' edges along the map's own are borders, and crossings asks it.
    rows = crossings(index, given)
    rows = rows if accept is None else rows[accept[rows["feature"]]]
    return np.concatenate([pairs, np.column_stack([rows["query"], rows["feature"]])])


def nearest(index: Map, queries: Queries, how: Search) -> NDArray[np.void]:
    """Each query's `hit`, and its `along`."""
    found = index._core.nearest(_target(index).given(queries, how), _earth_for(index, queries))
    return np.frombuffer(found, _PLACED_HIT)


def within(index: Map, solid: bool, queries: Queries, how: Search = _UNFILTERED) -> NDArray[np.int64]:
    """The sorted pairs of a query and a feature, with shape (n, 2)."""
    earth = _earth_for(index, queries)
    if earth is None or isinstance(queries.geometries, Points):
        return _pairs(index._core.within(_target(index).given(queries, how), earth))
    meeting = _meeting_in_degrees(index, solid, queries.geometries, queries, how)
    near = _pairs(index._core.within(_target(index).given(queries.only(queries.limits > 0), how), earth))
    both = np.concatenate([meeting, near])
    keys = np.unique(both[:, 0] << 32 | both[:, 1])
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


def _search_neighbours(index: Map, queries: Queries, k: int) -> Neighbours:
    found = index._core.neighbours(_target(index).given(queries), _earth_for(index, queries), k)
    rows = np.frombuffer(found, _NEIGHBOUR)
    return Neighbours(rows["query"], rows["feature"], rows["distance"])


def _nearest_features(core: _core.Map, points: Points, limit: float) -> NDArray[np.void]:
    out = room_for(Hit, points.shape)
    batch(core.search, out.size)(points.columns, limit, 1, _UNFILTERED, out, np.empty(points.shape))
    return out


def _nearest_to_many_points(index: Map, queries: Queries, points: Points) -> Neighbours:
    """Two batches are several times faster than a search for each point's ties.

    An index gives the first of the features that tie. One that has them in reverse order gives the last, so a point
    that gets the same feature from both has no tie. Only the others are searched one by one.
    """
    given, farthest = index._input, float(queries.limits.max())
    parts, features = given.parts[-1] - given.parts[::-1], given.features[-1] - given.features[::-1]
    backwards = Features(given.vertices[::-1], parts, features, given.roles[::-1])
    hits = _nearest_features(index._core, points, farthest)
    first, distance = hits["feature"].astype(np.int64), hits["distance"].copy()
    del hits
    last = _nearest_features(_planar_target(backwards, index._threads).core, points, farthest)["feature"]
    # The second index has no solids, so a point at distance 0 may be in some that it does not know.
    is_settled = (first + last == len(given) - 1) & (last >= 0) & (distance > 0)
    if len(queries.limits) > 1:
        is_settled &= distance < queries.limits * (1 - _DISTANCE_DOUBT)
    others = _search_neighbours(index, queries.only(~is_settled & (first >= 0)), 1)
    counts = np.bincount(others.query, minlength=len(first)) + is_settled
    rows = Neighbours(*(np.repeat(column, counts) for column in (np.arange(len(first)), first, distance)))
    is_other = np.repeat(~is_settled, counts)
    rows.feature[is_other], rows.distance[is_other] = others.feature, others.distance
    return rows


def _neighbours_in_degrees(index: Map, given: Features, queries: Queries, k: int) -> Neighbours:
    """Merges the features that a query meets, which are at distance 0, with the k nearest outlines."""
    meeting = _meeting_in_degrees(index, True, given, queries, _UNFILTERED)
    apart = _search_neighbours(index, queries.only(np.bincount(meeting[:, 0], minlength=len(queries)) < k), k)
    keys = np.concatenate([meeting[:, 0] << 32 | meeting[:, 1], apart.query << 32 | apart.feature])
    keys, firsts = np.unique(keys, return_index=True)
    query, distance = keys >> 32, np.concatenate([np.zeros(len(meeting)), apart.distance])[firsts]
    ranked = distance[np.lexsort((distance, query))]
    kth = np.minimum(np.searchsorted(query, query) + k, np.searchsorted(query, query, "right")) - 1
    kept = distance <= ranked[kth]
    return Neighbours(query[kept], keys[kept] & 0xFFFFFFFF, distance[kept])


def neighbours(index: Map, queries: Queries, k: int) -> Neighbours:
    """Each query's k nearest features, and all that tie with the kth. The index must be unedited."""
    k, given = min(k, max(len(index._input), 1)), queries.geometries
    if index._space.semi_axes is not None:
        return (
            _search_neighbours(index, queries, k)
            if isinstance(given, Points)
            else _neighbours_in_degrees(index, given, queries, k)
        )
    # A vertex of the second index costs about as much as it saves a point.
    repays_second_index = len(queries) > len(index._input.vertices)
    if isinstance(given, Points) and k == 1 and not queries.kinds[1].size and repays_second_index:
        return _nearest_to_many_points(index, queries, given)
    return _search_neighbours(index, queries, k)


def _crossing_rows(target: _Target, features: Points | Features) -> NDArray[np.void]:
    return np.frombuffer(target.core.crossings(target.given(Queries(features, np.zeros(1)))), Crossings._layout)


def _is_on_border(core: _core.Map, points: NDArray[np.float64], features: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Whether each point is on a border of its feature, which a ring's edge along the antimeridian may not be."""
    rows = np.frombuffer(core.segments_within((points[:, 0], points[:, 1]), _NEARLY_ON), JOINED_HIT)
    own = rows["query"][rows["hit"]["feature"] == features[rows["query"]]]
    return np.bincount(own, minlength=len(points)) > 0


def crossings(index: Map, given: Points | Features) -> NDArray[np.void]:
    """Rows of `point`, `query` and `feature`, in the order of query, feature, x and y."""
    if index._space.semi_axes is None:
        return _crossing_rows(_target(index), given)
    queries = features_of(given) if isinstance(given, Points) else given
    if (features := _flat_input(index, queries)) is None:
        return _crossing_rows(_target(index), queries)
    target = _planar_target(_flat_map.outlines_on_map(features), index._threads)
    rows = _crossing_rows(target, _flat_map.outlines_on_map(queries))
    rows = rows[np.abs(rows["point"][:, 0]) <= 180]
    x, y = rows["point"].T
    x[x == -180] = 180
    x[np.abs(y) == 90] = 0
    if (at_edge := np.flatnonzero((x == 180) | (np.abs(y) == 90))).size:
        own = Map()
        own._build(queries, index._space, 1, solid=False)
        points = rows["point"][at_edge]
        is_border = _is_on_border(index._core, points, rows["feature"][at_edge])
        rows = np.delete(rows, at_edge[~(is_border & _is_on_border(own._core, points, rows["query"][at_edge]))])
    keys = np.column_stack([rows["query"], rows["feature"], rows["point"]])
    return rows[np.unique(keys, axis=0, return_index=True)[1]]
