"""The nearest of many segments."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._arguments import Accept, Search, limit, positions, positive_integer, search
from segdist._batch import batch
from segdist._features import GeometryLike, OffsetsLike, read_features
from segdist._map import Map
from segdist._pickling import (
    CHANGE,
    State,
    check_version,
    from_bytes,
    load_features,
    new_state,
    save_features,
    to_bytes,
)
from segdist._points import PointsLike, common_shape, read_points, read_together
from segdist._results import JOINED_HIT, Contact, Hit, Impact, Pairs, pairs, result, room_for
from segdist._shape import At, Shape, core_of, read_placements

_NAME = np.dtype([("feature", "i4"), ("segment", "i4")])
_WHOLE_FEATURE = np.array(-1)


class Index(Map):
    """The segments of some features, for finding the nearest. A polygon is its outline.

    `geometry` is a sequence of features, or one alone. A feature is a Shapely geometry, an (n, 2) array of a
    polyline, a list of such parts, or None. So an (n, 2, 2) array is n separate segments. With `offsets`,
    `geometry` is an (n, 2) array in GeoArrow's layout, as from `shapely.to_ragged_array`. The index keeps a
    copy. A build or a large batch may use up to `threads` threads.

    Of equally near segments, the first in the input wins; those added later follow, in the order added.

    `accept` hides segments from a query. It is a boolean for each feature, or, far slower, a function of
    (the query's position, feature, segment). That is called on the caller's thread, in any order and perhaps
    more than once, and what it raises ends the query. `any_match` stops at the first match found, which may not
    be the nearest.

    Threads may share an index. An edit waits for the queries that are running.
    """

    _region: Map | None = None

    def __init__(self, geometry: GeometryLike, offsets: OffsetsLike | None = None, *, threads: int = 1) -> None:
        self._build(read_features(geometry, offsets).checked("geometry"), None, threads)

    def _share(self, region: Map) -> None:
        self._region, self._core, self._input = region, region._core, region._input

    def _search(self, points: PointsLike, max_distance: float, ranks: tuple[int, ...], how: Search) -> Hit:
        columns, shape = read_points(points)
        out, along = room_for(Hit, shape + ranks), np.empty(shape + ranks)
        batch(self._core.search, out.size, how)(
            columns, limit(max_distance, "max_distance"), math.prod(ranks), how, out, along
        )
        return result(Hit, out, along=along)

    def nearest(self, points: PointsLike, max_distance: float = math.inf, *, accept: Accept = None) -> Hit:
        """The nearest segment to each point, if one is within `max_distance`."""
        return self._search(points, max_distance, (), search(accept))

    def search(
        self,
        points: PointsLike,
        max_distance: float = math.inf,
        *,
        k: int,
        distinct: bool = False,
        accept: Accept = None,
    ) -> Hit:
        """The `k` nearest segments to each point, nearest first, with shape (n, k). Spare slots are unmatched.

        With `distinct`, only the nearest segment of each feature counts.
        """
        return self._search(points, max_distance, (positive_integer(k, "k"),), search(accept, distinct=distinct))

    def nearest_to_segment(self, a: PointsLike, b: PointsLike, max_distance: float = math.inf) -> Hit:
        """The nearest segment to each segment ab. The hit's `point` is on the index's segment."""
        ends, shape = read_together(a=a, b=b)
        out, along = room_for(Hit, shape), np.empty(shape)
        self._core.nearest_to_segment(ends[0], ends[1], limit(max_distance, "max_distance"), out, along)
        return result(Hit, out, along=along)

    def within(self, points: PointsLike, max_distance: float) -> Pairs:
        """Every feature within `max_distance` of each point.

        As from `STRtree.query`, the answer has shape (2, pairs): the positions of the points, then the features.
        It is sorted, and has each pair once. One point alone gives only the features.
        """
        columns, shape = read_points(points)
        return pairs(self._core.within(columns, limit(max_distance, "max_distance")), shape)

    def segments_within(self, points: PointsLike, max_distance: float) -> tuple[NDArray[np.intp], Hit]:
        """Every segment within `max_distance` of each point: the position of the point, and the hit.

        They are sorted by point, feature and segment.
        """
        found = self._core.segments_within(read_points(points)[0], limit(max_distance, "max_distance"))
        rows = np.frombuffer(found, JOINED_HIT)
        return rows["query"].astype(np.intp), result(Hit, rows["hit"], along=rows["along"])

    def cast(
        self,
        start: PointsLike,
        end: PointsLike,
        radius: float = 0.0,
        *,
        accept: Accept = None,
        any_match: bool = False,
        sliding: bool = False,
    ) -> Impact:
        """The first contact of a disc that moves from `start` to `end`. A radius of 0 makes a ray.

        With `sliding`, a disc may slide along what it touches, and leave it.
        """
        if (radius := limit(radius, "radius")) == 0 and sliding:
            raise ValueError("radius: expected more than 0 with sliding")
        ends, shape = read_together(start=start, end=end)
        out, along = room_for(Impact, shape), np.empty(shape)
        how = search(accept, any_match=any_match, sliding=sliding)
        batch(self._core.cast, out.size, how)(ends[0], ends[1], radius, how, out, along)
        return result(Impact, out, along=along)

    def farthest(
        self, geometry: GeometryLike, offsets: OffsetsLike | None = None, *, tolerance: float = 0.0
    ) -> Contact:
        """The point anywhere along each feature that is farthest from the index: the directed Hausdorff distance.

        The geometry is as for the constructor. The distance may be short by `tolerance`, which saves time.
        """
        features = read_features(geometry, offsets)
        out = room_for(Contact, () if features.is_single else (len(features),))
        self._core.farthest(features.for_core(), limit(tolerance, "tolerance"), out)
        return result(Contact, out)

    def contact(
        self,
        shape: Shape,
        at: At = None,
        max_distance: float = math.inf,
        *,
        accept: Accept = None,
        any_match: bool = False,
    ) -> Contact:
        """The nearest segment to the shape, for each of the `Placements` or origins in `at`."""
        placements, counts = read_placements(at)
        out = room_for(Contact, counts)
        how = search(accept, any_match=any_match)
        batch(self._core.contact, out.size, how)(
            core_of(shape), placements, limit(max_distance, "max_distance"), how, out
        )
        return result(Contact, out)

    def select(self, shape: Shape, max_distance: float = 0.0, *, accept: Accept = None) -> Pairs:
        """Every segment within `max_distance` of the shape, sorted, with shape (2, n): features, then segments."""
        found = self._core.select(core_of(shape), limit(max_distance, "max_distance"), search(accept))
        segments, features = np.frombuffer(found, np.int32).reshape(-1, 2).T
        return np.array([features, segments], np.intp)[:, np.lexsort((segments, features))]

    def put(self, feature: ArrayLike, segment: ArrayLike, a: PointsLike, b: PointsLike) -> None:
        """Makes that segment of that feature run from a to b. Both numbers may be new, and no other changes.

        The arguments may be arrays, for many edits in order. If one is bad, none is made.
        """
        self._require_editable()
        features, segments = positions(feature, "feature"), positions(segment, "segment")
        ends, shape = read_together(a=a, b=b)
        count = math.prod(common_shape(feature=features.shape, segment=segments.shape, ends=shape))
        changes = np.empty(count, CHANGE)
        changes["feature"], changes["segment"] = features, segments
        for name, (x, y) in zip("ab", ends, strict=True):
            changes[name][:, 0], changes[name][:, 1] = x, y
        self._core.put(changes)

    def remove(self, feature: ArrayLike, segment: ArrayLike | None = None) -> int:
        """Removes that segment of that feature, or all its segments, and returns how many went.

        The arguments may be arrays. The other features and segments keep their numbers.
        """
        self._require_editable()
        features = positions(feature, "feature")
        segments = _WHOLE_FEATURE if segment is None else positions(segment, "segment")
        names = np.empty(common_shape(feature=features.shape, segment=segments.shape), _NAME)
        names["feature"], names["segment"] = features, segments
        return self._core.remove(names)

    def _require_editable(self) -> None:
        if self._region is not None:
            raise TypeError("a region's outline cannot be edited")

    def __getstate__(self) -> State:
        if self._region is not None:
            return new_state(outline_of=self._region)
        changes, edited, feature_count = self._core.edits()
        return new_state(
            threads=self._threads,
            **save_features(self._input),
            feature_count=feature_count,
            changes=to_bytes(np.frombuffer(changes, CHANGE)),
            edited=to_bytes(np.frombuffer(edited, np.int32)),
        )

    def __setstate__(self, state: State) -> None:
        check_version(state)
        if "outline_of" in state:
            self._share(state["outline_of"])
            return
        self._build(load_features(state), None, state["threads"])
        changes = from_bytes(state["changes"], CHANGE)
        is_removal = np.isnan(changes["a"][:, 0])
        self.remove(changes["feature"][is_removal], changes["segment"][is_removal])
        self._core.put(changes[~is_removal])
        self._core.mark_edited(from_bytes(state["edited"], np.int32))
        if state["feature_count"] > self.feature_count:
            self._core.mark_edited(np.array([state["feature_count"] - 1], np.int32))
