"""Points against segments, and segments against each other, element by element."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from segdist import _core
from segdist._arguments import limit
from segdist._features import GeometryLike, OffsetsLike, read_features
from segdist._points import PointsLike, read_together
from segdist._results import Booleans, ClosestPair, ClosestPoint, Floats, LineRelation, result


def _each(answer: Callable[..., None], dtype: DTypeLike, *extra: float, **points: PointsLike) -> NDArray[Any]:
    columns, shape = read_together(**points)
    out = np.empty(shape, dtype)
    answer(columns, out, *extra)
    return out


def distance(p: PointsLike, a: PointsLike, b: PointsLike) -> Floats:
    """The distance from p to the segment ab."""
    return _each(_core.distance, float, p=p, a=a, b=b)[()]


def distance_squared(p: PointsLike, a: PointsLike, b: PointsLike) -> Floats:
    """The square of the distance from p to the segment ab."""
    return _each(_core.distance_squared, float, p=p, a=a, b=b)[()]


def closest(p: PointsLike, a: PointsLike, b: PointsLike) -> ClosestPoint:
    """The point of the segment ab that is closest to p."""
    return result(ClosestPoint, _each(_core.closest, ClosestPoint._layout, p=p, a=a, b=b))


def side(p: PointsLike, a: PointsLike, b: PointsLike) -> NDArray[np.int8]:
    """1 where p is left of the line from a to b, -1 right of it, 0 on it, and 2 for a bad point."""
    return _each(_core.side, np.int8, p=p, a=a, b=b)[()]


def on_segment(p: PointsLike, a: PointsLike, b: PointsLike, tolerance: float = 0.0) -> Booleans:
    """Whether p is at most `tolerance` from the segment ab. False for a bad point."""
    return _each(_core.on_segment, bool, limit(tolerance, "tolerance"), p=p, a=a, b=b)[()]


def relate(p: PointsLike, a: PointsLike, b: PointsLike) -> LineRelation:
    """Where p lies against the infinite line through a and b."""
    return result(LineRelation, _each(_core.relate, LineRelation._layout, p=p, a=a, b=b))


def pair_distance(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> Floats:
    """The least distance between the segments ab and cd."""
    return _each(_core.pair_distance, float, a=a, b=b, c=c, d=d)[()]


def pair_within(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike, tolerance: float) -> Booleans:
    """Whether the segments ab and cd come within `tolerance` of each other. False for a bad point."""
    return _each(_core.pair_within, bool, limit(tolerance, "tolerance"), a=a, b=b, c=c, d=d)[()]


def pair_intersects(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> Booleans:
    """Whether the segments ab and cd cross, touch or overlap. False for a bad point."""
    return pair_within(a, b, c, d, 0.0)


def pair_closest(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> ClosestPair:
    """A point of ab and a point of cd that are as close as any."""
    return result(ClosestPair, _each(_core.pair_closest, ClosestPair._layout, a=a, b=b, c=c, d=d))


def pair_intersection(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> Floats:
    """The two ends of the piece that ab and cd share, in order from a to b, with shape (n, 2, 2).

    The ends are equal at a crossing, which is correctly rounded, and NaN if the segments do not meet.
    """
    return _each(_core.pair_intersection, [("ends", "f8", (2, 2))], a=a, b=b, c=c, d=d)["ends"]


def arc_lengths(geometry: GeometryLike, offsets: OffsetsLike | None = None) -> Floats:
    """For each vertex of the geometry, the distance along its own line or ring. Arguments are `Index`'s."""
    features = read_features(geometry, offsets).checked("geometry")
    out = np.empty(len(features.vertices))
    _core.arc_lengths(features.for_core(), out)
    return out
