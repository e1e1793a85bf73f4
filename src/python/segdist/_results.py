"""The answers. A field has an element for each query, or is a scalar for a single one; a point adds an axis of 2."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from segdist._points import BatchShape
from segdist._result import Result, refuse_bad, struct

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int32]
Booleans: TypeAlias = NDArray[np.bool_]
Pairs: TypeAlias = NDArray[np.intp]

_INSIDE, _BOUNDARY = 1, 2
_BEFORE_START, _PAST_END, _AT_WINDOW_EDGE, _FOLDED = 1, 2, 4, 8


def pairs(rows: bytearray, shape: BatchShape) -> Pairs:
    """The rows of a join as STRtree.query has them."""
    both = np.array(np.frombuffer(rows, np.int64).reshape(-1, 2).T, np.intp, order="C")
    return both if shape else both[1]


class _OfFeature(Result):
    feature: Integers

    @cached_property
    def matched(self) -> Booleans:
        """Whether anything was found."""
        return self.feature >= 0


class _OfCollision(Result):
    """The answer to a collision test, in which a bad query must not pass for a free one."""

    feature: Integers

    def _measure(self) -> Floats:
        """The field that is inf where nothing was met, and NaN for a bad query."""
        raise NotImplementedError

    def _is_bad(self) -> Booleans:
        return np.isnan(self._measure())

    def _is_found(self) -> Booleans:
        return self.feature >= 0

    @cached_property
    def clear(self) -> Booleans:
        """Whether the query was good, and met nothing within its limit."""
        return np.equal(self._measure(), np.inf)

    @cached_property
    def matched(self) -> Booleans:
        """Whether anything was met. If any query was bad this raises ValueError, and `clear` does not."""
        refuse_bad(self._is_bad(), "Test `clear`, which is false for a bad query.")
        return self._is_found()


class _OfSegment(Result):
    segment: Integers

    @cached_property
    def matched(self) -> Booleans:
        """Whether a segment was found."""
        return self.segment >= 0


class _Located(Result):
    _where: Integers

    @cached_property
    def inside(self) -> Booleans:
        """Whether the point is strictly inside `feature`."""
        return np.equal(self._where, _INSIDE)

    @cached_property
    def on_boundary(self) -> Booleans:
        """Whether the point is exactly on a ring of `feature`."""
        return np.equal(self._where, _BOUNDARY)


class _Flagged(Result):
    _flags: Integers

    def _has(self, flag: int) -> Booleans:
        is_set: Booleans = self._flags & flag != 0
        return is_set

    @cached_property
    def before_start(self) -> Booleans:
        """Whether the query lies behind an open line's start."""
        return self._has(_BEFORE_START)

    @cached_property
    def past_end(self) -> Booleans:
        """Whether the query lies ahead of an open line's end."""
        return self._has(_PAST_END)

    @cached_property
    def at_window_edge(self) -> Booleans:
        """Whether the filter cut the search short of a true foot."""
        return self._has(_AT_WINDOW_EDGE)


class _OnFrame(_Flagged):
    @cached_property
    def folded(self) -> Booleans:
        """Whether the query reaches the centre of curvature, beyond which (s, l) is not unique."""
        return self._has(_FOLDED)


@dataclass(frozen=True, eq=False)
class ClosestPoint(Result):
    """The `point` a + `t` (b - a) of a segment that is closest to p, and its `distance`."""

    point: Floats
    distance: Floats
    t: Floats
    _layout = struct("point", "distance t")


@dataclass(frozen=True, eq=False)
class LineRelation(Result):
    """A point against the infinite line from a through b.

    `foot` is that of the perpendicular, `along` its signed distance from a, and `offset` the distance to the
    line, positive on the left. `cross` is (b - a) x (p - a), and `side` is as from `segdist.side`.
    """

    foot: Floats
    along: Floats
    offset: Floats
    cross: Floats
    side: Integers
    _layout = struct("foot", "along offset cross", "side reserved")


@dataclass(frozen=True, eq=False)
class ClosestPair(Result):
    """The closest points of the segments ab and cd, their `distance`, and their places in [0, 1]."""

    on_ab: Floats
    on_cd: Floats
    distance: Floats
    t_ab: Floats
    t_cd: Floats
    _layout = struct("on_ab on_cd", "distance t_ab t_cd")


@dataclass(frozen=True, eq=False)
class Hit(_OfFeature):
    """A segment of an index, and its `point` that is nearest to the query.

    `feature` is the position in the input, and `segment` counts through that feature's parts. `t` is the
    point's place on the segment, in [0, 1]. `along` is its distance along the feature, as Shapely's
    `line_locate_point` measures it, and NaN once the feature has been edited. A query inside a solid polygon is its
    own `point`, with `distance` 0, `segment` -1, and NaN for `t` and `along`.

    Without a match, the integers are -1, `distance` is inf (NaN for a bad point), and the rest is NaN.
    """

    feature: Integers
    segment: Integers
    distance: Floats
    along: Floats
    point: Floats
    t: Floats
    _layout = struct("point", "distance t", "segment feature")


@dataclass(frozen=True, eq=False)
class Crossings(Result):
    """Each `point` where the geometry at position `query` meets a `feature`. They are sorted by query and feature."""

    query: Integers
    feature: Integers
    point: Floats
    _layout = struct("point", "", "query feature")


@dataclass(frozen=True, eq=False)
class SegmentHit(_OfCollision, Hit):
    """The `Hit` of a query that is a segment, which may be a test for a collision."""

    def _measure(self) -> Floats:
        return self.distance


JOINED_HIT = np.dtype([("hit", Hit._layout), ("along", "f8"), ("query", "i8")])


@dataclass(frozen=True, eq=False)
class Impact(_OfCollision):
    """The first contact of a cast, after `fraction` of the move: inf if there is none.

    `normal` is the unit vector from `point` towards the disc's centre, or for a ray the segment's normal on the
    side of the start. The other fields are as in a `Hit`.
    """

    feature: Integers
    segment: Integers
    fraction: Floats
    along: Floats
    point: Floats
    normal: Floats
    t: Floats
    _layout = struct("point normal", "fraction t", "segment feature")

    def _measure(self) -> Floats:
        return self.fraction


@dataclass(frozen=True, eq=False)
class Contact(_OfCollision):
    """A point `on_query`, and its nearest point `on_target`, which is on that `segment` of `feature`.

    `normal` is the unit vector from the second to the first, and (0, 0) if they meet. `query_segment` is the
    query's segment that holds `on_query`, or -1 if that is inside a solid shape. Two convex shapes that
    overlap have a negative `distance`, and a move of -distance * normal parts them. `segment` is -1 for a
    shape inside a solid polygon. Without a match, the fields are as in a `Hit`.
    """

    feature: Integers
    segment: Integers
    distance: Floats
    on_query: Floats
    on_target: Floats
    normal: Floats
    query_segment: Integers
    _layout = struct("on_query on_target normal", "distance", "segment feature query_segment reserved")

    def _measure(self) -> Floats:
        return self.distance

    def _is_found(self) -> Booleans:
        return np.less(self.distance, np.inf)  # which includes the -inf of an empty region


@dataclass(frozen=True, eq=False)
class Collision(_OfCollision):
    """The `time` at which a swept shape first comes within the margin of that `segment` of `feature`, or inf.

    It is never late. `point` is on the target, and moving the shape along `normal` parts them; that is (0, 0) only if
    they meet at time 0. A bad pose blocks its trajectory: `time` is then the last good pose's, and `feature` is -1.
    So test `clear`. `segment` is -1 for a shape inside a solid polygon.
    """

    feature: Integers
    segment: Integers
    time: Floats
    point: Floats
    normal: Floats
    _layout = struct("point normal", "time", "segment feature")

    def _measure(self) -> Floats:
        return self.time

    def _is_bad(self) -> Booleans:
        return np.less(self.feature, 0) & np.isfinite(self.time)


@dataclass(frozen=True, eq=False)
class Farthest(_OfFeature, Contact):
    """The `Contact` of a line's farthest point. It tests for no collision, so a bad line is only unmatched."""


@dataclass(frozen=True, eq=False)
class Location(_OfFeature, _Located):
    """The first `feature` that has the point inside or on its boundary, or -1."""

    feature: Integers
    _where: Integers = field(repr=False)
    _layout = struct(integers="feature _where")


@dataclass(frozen=True, eq=False)
class SignedDistance(_OfFeature, _Located):
    """The `distance` to the nearest ring, negative inside, and the unit `gradient` along which it grows.

    `feature` holds the point, or is the nearest if none does. The nearest ring may be a neighbour's:
    `segment` counts within `outline_feature`. Beyond `max_distance`, `distance` is inf or -inf, `segment` is -1,
    and both features are as from `locate`. So `matched` is true inside, however deep. In longitude and latitude
    the gradient's parts are east and north.
    """

    feature: Integers
    distance: Floats
    gradient: Floats
    outline_feature: Integers
    segment: Integers
    _where: Integers = field(repr=False)
    _layout = struct("gradient", "distance", "segment outline_feature feature _where")


@dataclass(frozen=True, eq=False)
class Frenet(_OfSegment, _Flagged):
    """A point against a path: `s` along it and `l` to its left. The other fields are as in a `Hit`."""

    s: Floats
    l: Floats
    distance: Floats
    point: Floats
    segment: Integers
    t: Floats
    _flags: Integers = field(repr=False)
    _layout = struct("point", "distance t s l", "segment _flags")


@dataclass(frozen=True, eq=False)
class Pose(Result):
    """A `point` beside a path, and the path's `heading` there, in [-pi, pi]."""

    point: Floats
    heading: Floats
    _layout = struct("point", "heading")


@dataclass(frozen=True, eq=False)
class Station(_OfSegment, _OnFrame):
    """A `position` that is `l` to the left of the frame's `point` at arc length `s`.

    `tangent` is a unit vector, `curvature` is positive in a left turn, and `curvature_rate` is per unit of s.
    `segment` is the first vertex of the piece, and `t` the share of its length. Without a match, `segment` is
    -1, `l` is inf (NaN for a bad point), and the rest is NaN.
    """

    s: Floats
    l: Floats
    position: Floats
    point: Floats
    tangent: Floats
    curvature: Floats
    curvature_rate: Floats
    segment: Integers
    t: Floats
    _flags: Integers = field(repr=False)
    _layout = struct("position point tangent", "s l curvature curvature_rate t", "segment _flags")


@dataclass(frozen=True, eq=False)
class Extent(_OnFrame):
    """The bounds of a shape's whole outline in a frame. Without a match each min is inf and each max -inf."""

    s_min: Floats
    s_max: Floats
    l_min: Floats
    l_max: Floats
    _flags: Integers = field(repr=False)
    _layout = struct("", "s_min s_max l_min l_max", "_flags reserved")

    @cached_property
    def matched(self) -> Booleans:
        """Whether the shape has an extent."""
        return self.s_min <= self.s_max
