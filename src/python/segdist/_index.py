"""The nearest of many segments."""

import math
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist import _core, _joins
from segdist._arguments import Accept, Search, limit, positions, positive_integer, search
from segdist._batch import batch
from segdist._features import Features
from segdist._geometry import GeometryLike, OffsetsLike, features_of, read_features
from segdist._map import Map
from segdist._pickling import CHANGE, State, from_bytes, load_features, save_features, to_bytes
from segdist._placements import At
from segdist._points import Points, PointsLike, common_shape, points_in, read_points, read_together
from segdist._queries import Queries, read_geometries, read_limits, shape_of
from segdist._result import result, room_for, room_in_chunks
from segdist._results import JOINED_HIT, Collision, Contact, Crossings, Farthest, Hit, Impact, Pairs, SegmentHit
from segdist._shape import Shape, core_of, inputs_of, placements_in
from segdist._systems import Space, Use
from segdist._trajectories import Along, read_margin, read_trajectories

_Index = TypeVar("_Index", bound="Index")

_NAME = np.dtype([("feature", "i4"), ("segment", "i4")])
_WHOLE_FEATURE = np.array(-1)


class Index(Map):
    """The segments of some features, for finding the nearest.

    `geometry` is a sequence of features, or one alone. A feature is a Shapely geometry, an (n, 2) array of a
    polyline, a list of such parts, or None. So an (n, 2, 2) array is n separate segments. With `offsets`,
    `geometry` is an (n, 2) array in GeoArrow's layout, as from `shapely.to_ragged_array`. The index keeps a
    copy. A build or a large batch may use up to `threads` threads.

    A Shapely or GeoArrow polygon is `solid` for `nearest`, `search`, `within`, `nearest_to_segment`, `contact` and
    `sweep`: what is inside it is at distance 0, from `segment` -1. The other queries see its rings.

    `crs` gives the system of geometry that has none. In longitude and latitude, `nearest`, `search`, `within` and
    `segments_within` are in metres, `crossings` works, and the other queries raise ValueError. With `planar` the
    numbers are measured as they are.

    Of equally near segments, the first in the input wins; those added later follow, in the order added.

    `accept` hides segments from a query. It is a boolean for each feature, and a pandas Series of them is aligned
    with the features' labels. Or it is, far slower, a function of (the query's position, feature, segment). That is
    called on the caller's thread, in any order and perhaps more than once, and what it raises ends the query.
    `any_match` stops at the first match found, which may not be the nearest.

    Threads may share an index. An edit waits for the queries that are running.
    """

    __slots__ = ("_region", "_solid")

    _region: Map | None  # whose outline this is

    def __init__(
        self,
        geometry: GeometryLike,
        offsets: OffsetsLike | None = None,
        *,
        solid: bool = True,
        crs: Any = None,
        planar: bool = False,
        threads: int = 1,
    ) -> None:
        self._own(read_features(geometry, offsets).checked(), solid, crs, planar, threads)

    @classmethod
    def from_points(
        cls: type[_Index], points: PointsLike, *, crs: Any = None, planar: bool = False, threads: int = 1
    ) -> _Index:
        """An index in which each point is a feature. It takes whatever a query takes; a missing point is empty."""
        index = cls.__new__(cls)
        index._own(features_of(read_points(points)).checked(), True, crs, planar, threads)
        return index

    def _own(self, features: Features, solid: bool, crs: Any, planar: bool, threads: int) -> None:
        self._build(features, Space(features, crs=crs, planar=planar), threads, solid=solid)
        self._region, self._solid = None, bool(solid)

    def _share(self, region: Map) -> None:
        self._region, self._solid = region, False
        self._core, self._input = region._core, region._input
        self._space, self._threads = region._space, region._threads

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # An outline that its region holds as an attribute is unpickled before the region, so it shares on first use.
            if name in ("_core", "_input", "_space", "_threads") and self._region is not None:
                self._share(self._region)
            return object.__getattribute__(self, name)

    def _how(self, accept: Accept, **flags: bool) -> Search:
        return search(accept, self._input.labels, self._core.feature_count, **flags)

    def _search(self, query: Points, max_distance: object, ranks: tuple[int, ...], how: Search) -> Hit:
        self._space.admit(Use.MEASURES, query)
        out, along = room_in_chunks(Hit, query.shape + ranks, self._core.largest_chunk), np.empty(query.shape + ranks)
        batch(self._core.search, out.size, how)(
            query.columns, limit(max_distance, "max_distance"), math.prod(ranks), how, out, along
        )
        return result(Hit, out, query.labels, self._input.labels, along=along)

    def nearest(
        self, points: PointsLike | GeometryLike, max_distance: ArrayLike = math.inf, *, accept: Accept = None
    ) -> Hit:
        """The nearest segment to each point, or to each Shapely or GeoArrow geometry of any kind.

        `max_distance` is one limit, or an array with one for each query. A polygon among the queries is solid, so a
        segment inside it is at distance 0. In longitude and latitude only points can be asked about; for other
        geometries, use `sjoin_nearest`.
        """
        given = read_geometries(points, "points")
        if isinstance(given, Points) and not hasattr(max_distance, "__len__"):
            return self._search(given, max_distance, (), self._how(accept))
        self._space.admit(Use.MEASURES if isinstance(given, Points) else Use.MEASURES_IN_PLANE, given)
        queries = Queries(given, read_limits(max_distance, given, "max_distance"))
        rows = _joins.nearest(self, queries, self._how(accept)).reshape(shape_of(given))
        return result(Hit, rows["hit"], given.labels, self._input.labels, along=rows["along"].copy())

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
        return self._search(
            read_points(points), max_distance, (positive_integer(k, "k"),), self._how(accept, distinct=distinct)
        )

    def nearest_to_segment(self, a: PointsLike, b: PointsLike, max_distance: float = math.inf) -> SegmentHit:
        """The nearest segment to each segment ab. The hit's `point` is on the index's segment."""
        ends = read_together(self._space, Use.MEASURES_IN_PLANE, a=a, b=b)
        out, along = room_for(SegmentHit, ends.shape), np.empty(ends.shape)
        starts, stops = ends.columns
        self._core.nearest_to_segment(starts, stops, limit(max_distance, "max_distance"), out, along)
        return result(SegmentHit, out, ends.labels, self._input.labels, along=along)

    def within(self, points: PointsLike | GeometryLike, max_distance: ArrayLike, *, accept: Accept = None) -> Pairs:
        """Every feature within `max_distance` of each point or geometry. The arguments are as for `nearest`.

        As from `STRtree.query`, the answer has shape (2, pairs): the positions of the queries, then the features.
        It is sorted, and has each pair once. One query alone gives only the features. A limit of 0 gives the features
        that each intersects. In longitude and latitude, geometries of every kind are measured in metres.
        """
        given = read_geometries(points, "points")
        queries = Queries(
            given if isinstance(given, Points) else given.checked(), read_limits(max_distance, given, "max_distance")
        )
        self._space.admit(Use.MEASURES if queries.limits.any() else Use.DECIDES, given)
        both = np.array(_joins.within(self, self._solid, queries, self._how(accept)).T, np.intp, order="C")
        return both if shape_of(given) else both[1]

    def crossings(self, geometries: PointsLike | GeometryLike) -> Crossings:
        """The points where each geometry meets the features. A polygon is its rings, on both sides.

        A pair has each of its points once, in the order of x and then y. Where the two run together, the overlap gives
        its two ends, and any point where it forks. One that closes on itself gives its first point.
        """
        given = read_geometries(geometries, "geometries")
        self._space.admit(Use.DECIDES, given if isinstance(given, Points) else given.checked())
        rows = _joins.crossings(self, given)
        labels = rows["query"].astype(np.intp) if given.labels is None else given.labels[rows["query"]]
        return result(Crossings, rows, labels, self._input.labels)

    def segments_within(self, points: PointsLike, max_distance: float) -> tuple[NDArray[np.intp], Hit]:
        """Every segment within `max_distance` of each point: the position of the point, and the hit.

        They are sorted by point, feature and segment.
        """
        query = points_in(self._space, Use.MEASURES, points)
        rows = np.frombuffer(self._core.segments_within(query.columns, limit(max_distance, "max_distance")), JOINED_HIT)
        places = rows["query"].astype(np.intp)
        labels = places.copy() if query.labels is None else query.labels[places]
        return places, result(Hit, rows["hit"], labels, self._input.labels, along=rows["along"].copy())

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
        ends = read_together(self._space, Use.MEASURES_IN_PLANE, start=start, end=end)
        out, along = room_in_chunks(Impact, ends.shape, self._core.largest_chunk), np.empty(ends.shape)
        how = self._how(accept, any_match=any_match, sliding=sliding)
        starts, stops = ends.columns
        batch(self._core.cast, out.size, how)(starts, stops, radius, how, out, along)
        return result(Impact, out, ends.labels, self._input.labels, along=along)

    def farthest(
        self, geometry: GeometryLike, offsets: OffsetsLike | None = None, *, tolerance: float = 0.0
    ) -> Farthest:
        """The point anywhere along each feature that is farthest from the index: the directed Hausdorff distance.

        The geometry is as for the constructor. The distance may be short by `tolerance`, which saves time.
        """
        features = read_features(geometry, offsets)
        self._space.admit(Use.MEASURES_IN_PLANE, features)
        out = room_for(Farthest, () if features.is_single else (len(features),))
        self._core.farthest(features.for_core(), limit(tolerance, "tolerance"), out)
        return result(Farthest, out, features.labels, self._input.labels)

    def contact(
        self,
        shape: Shape,
        at: At = None,
        max_distance: float = math.inf,
        *,
        accept: Accept = None,
        any_match: bool = False,
    ) -> Contact:
        """The nearest segment to the shape, for each of the `Placements` or origins in `at`.

        For a collision test, pass 0 or a margin as `max_distance`, and read `clear`: nothing is that near.
        """
        placed = placements_in(self._space, shape, at)
        out = room_for(Contact, placed.shape)
        how = self._how(accept, any_match=any_match)
        batch(self._core.contact, out.size, how)(
            core_of(shape), placed.columns, limit(max_distance, "max_distance"), how, out
        )
        return result(Contact, out, placed.labels, self._input.labels)

    def sweep(
        self,
        shape: Shape,
        along: Along,
        margin: float = 0.0,
        *,
        accept: Accept = None,
        poses_only: bool = False,
        sliding: bool = False,
    ) -> Collision:
        """For each trajectory, when the shape first comes within `margin` of a segment.

        `along` is `Trajectories`, or `Placements` or origins in any of their forms. Between two poses the shape turns
        steadily about one fixed point, as a car does, or moves straight. With `poses_only`, only the poses are tested,
        exactly. A `sliding` shape may slide along what it has stopped at, and leave it, but must not turn.
        """
        swept, margin = read_trajectories(along), read_margin(margin)
        if sliding and (margin == 0 or poses_only):
            raise ValueError("sliding: expected a positive margin, and no poses_only")
        self._space.admit(Use.MEASURES_IN_PLANE, *inputs_of(shape), *swept.inputs)
        out = room_for(Collision, swept.shape)
        how = self._how(accept, poses_only=poses_only, sliding=sliding)
        batch(_core.index_sweep, out.size, how)(self._core, core_of(shape), swept.for_core, margin, how, out)
        return result(Collision, out, None, self._input.labels)

    def select(self, shape: Shape, max_distance: float = 0.0, *, accept: Accept = None) -> Pairs:
        """Every segment within `max_distance` of the shape, sorted, with shape (2, n): features, then segments."""
        max_distance = limit(max_distance, "max_distance")
        placements_in(self._space, shape, None, Use.MEASURES_IN_PLANE if max_distance else Use.DECIDES_IN_PLANE)
        found = self._core.select(core_of(shape), max_distance, self._how(accept))
        segments, features = np.frombuffer(found, np.int32).reshape(-1, 2).T
        return np.array([features, segments], np.intp)[:, np.lexsort((segments, features))]

    def put(self, feature: ArrayLike, segment: ArrayLike, a: PointsLike, b: PointsLike) -> None:
        """Makes that segment of that feature run from a to b. Both numbers may be new, and no other changes.

        The arguments may be arrays, for many edits in order. If one is bad, none is made. A solid polygon cannot
        be edited so.
        """
        self._require_editable()
        features, segments = positions(feature, "feature"), positions(segment, "segment")
        ends = read_together(self._space, Use.DECIDES, a=a, b=b)
        count = math.prod(common_shape(feature=features.shape, segment=segments.shape, ends=ends.shape))
        changes = np.empty(count, CHANGE)
        changes["feature"], changes["segment"] = features, segments
        for name, (x, y) in zip("ab", ends.columns, strict=True):
            changes[name][:, 0], changes[name][:, 1] = x, y
        self._put(changes)

    def _put(self, changes: NDArray[np.void]) -> None:
        self._core.put(changes)
        if self._space.system is not None:
            self._space.include(np.append(changes["a"][:, 1], changes["b"][:, 1]))

    def remove(self, feature: ArrayLike, segment: ArrayLike | None = None) -> int:
        """Removes that segment of that feature, or all its segments, and returns how many went.

        The arguments may be arrays. The other features and segments keep their numbers. A solid polygon can only be
        removed whole.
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

    def _save(self) -> State:
        if self._region is not None:
            return {"outline_of": self._region}
        changes, edited, feature_count = self._core.edits()
        return {
            **save_features(self._input),
            "solid": self._solid,
            "feature_count": feature_count,
            "changes": to_bytes(np.frombuffer(changes, CHANGE)),
            "edited": to_bytes(np.frombuffer(edited, np.int32)),
        }

    def _load(self, state: State) -> None:
        if "outline_of" in state:
            self._region = state["outline_of"]
            return
        self._own(load_features(state), state["solid"], state["crs"], state["planar"], state["threads"])
        # This comes first, since a polygon that was removed must no longer be solid when its segments go.
        self._core.mark_edited(from_bytes(state["edited"], np.int32))
        changes = from_bytes(state["changes"], CHANGE)
        is_removal = np.isnan(changes["a"][:, 0])
        Index.remove(self, changes["feature"][is_removal], changes["segment"][is_removal])
        self._put(changes[~is_removal])
        if state["feature_count"] > self.feature_count:
            self._core.mark_edited(np.array([state["feature_count"] - 1], np.int32))
