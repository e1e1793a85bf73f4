"""Points against segments, and segments against each other, element by element."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from segdist import _core
from segdist._arguments import limit
from segdist._geometry import GeometryLike, OffsetsLike, read_features
from segdist._points import PointsLike, Together, read_together
from segdist._result import R, refuse_bad, result, room_in_chunks
from segdist._results import Booleans, ClosestPair, ClosestPoint, Floats, LineRelation
from segdist._systems import Space, Use

_CHUNK = 4096  # so many answers stay in cache


def _read(use: Use, points: dict[str, PointsLike]) -> Together:
    """A decision may be made in degrees, where edges are straight, unless the antimeridian could change it."""
    query = read_together(None, use, **points)
    if not use.measures and any(given.system and given.system.is_geographic for given in query.sets):
        x = {given.name: given.columns[0] for given in query.sets}
        spans = [x[start] - x[end] for start, end in ("ab", "cd") if start in x]
        if any((np.abs(x[name]) >= 180).any() for name in x) or any((np.abs(span) > 180).any() for span in spans):
            Space(*query.sets).admit(Use.DECIDES_IN_PLANE)
    return query


def _each(
    answer: Callable[..., None], dtype: DTypeLike, *extra: float, use: Use = Use.MEASURES_IN_PLANE, **points: PointsLike
) -> NDArray[Any]:
    query = _read(use, points)
    out = np.empty(query.shape, dtype)
    answer(query.columns, out, *extra)
    return out


def _each_result(answer: Callable[..., None], kind: type[R], **points: PointsLike) -> R:
    query = _read(Use.MEASURES_IN_PLANE, points)
    out = room_in_chunks(kind, query.shape, lambda: _CHUNK)
    answer(query.columns, out)
    return result(kind, out, query.labels)


def _use_of(tolerance: float) -> Use:
    return Use.MEASURES_IN_PLANE if tolerance else Use.DECIDES


def distance(p: PointsLike, a: PointsLike, b: PointsLike) -> Floats:
    """The distance from p to the segment ab."""
    return _each(_core.distance, float, p=p, a=a, b=b)[()]


def distance_squared(p: PointsLike, a: PointsLike, b: PointsLike) -> Floats:
    """The square of the distance from p to the segment ab."""
    return _each(_core.distance_squared, float, p=p, a=a, b=b)[()]


def closest(p: PointsLike, a: PointsLike, b: PointsLike) -> ClosestPoint:
    """The point of the segment ab that is closest to p."""
    return _each_result(_core.closest, ClosestPoint, p=p, a=a, b=b)


def side(p: PointsLike, a: PointsLike, b: PointsLike) -> NDArray[np.int8]:
    """1 where p is left of the line from a to b, -1 right of it, 0 on it, and 2 for a bad point."""
    return _each(_core.side, np.int8, use=Use.DECIDES, p=p, a=a, b=b)[()]


def on_segment(p: PointsLike, a: PointsLike, b: PointsLike, tolerance: float = 0.0) -> Booleans:
    """Whether p is at most `tolerance` from the segment ab. False for a bad point."""
    tolerance = limit(tolerance, "tolerance")
    return _each(_core.on_segment, bool, tolerance, use=_use_of(tolerance), p=p, a=a, b=b)[()]


def relate(p: PointsLike, a: PointsLike, b: PointsLike) -> LineRelation:
    """Where p lies against the infinite line through a and b."""
    return _each_result(_core.relate, LineRelation, p=p, a=a, b=b)


def pair_distance(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> Floats:
    """The least distance between the segments ab and cd."""
    return _each(_core.pair_distance, float, a=a, b=b, c=c, d=d)[()]


def pair_within(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike, tolerance: float) -> Booleans:
    """Whether the segments ab and cd come within `tolerance` of each other. A bad point raises ValueError."""
    tolerance = limit(tolerance, "tolerance")
    answers = _each(_core.pair_within, np.int8, tolerance, use=_use_of(tolerance), a=a, b=b, c=c, d=d)
    refuse_bad(answers < 0, "Leave such rows out, or use pair_distance, which gives NaN for them.")
    return answers.view(bool)[()]


def pair_intersects(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> Booleans:
    """Whether the segments ab and cd cross, touch or overlap. A bad point raises ValueError."""
    return pair_within(a, b, c, d, 0.0)


def pair_closest(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> ClosestPair:
    """A point of ab and a point of cd that are as close as any."""
    return _each_result(_core.pair_closest, ClosestPair, a=a, b=b, c=c, d=d)


def pair_intersection(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike) -> Floats:
    """The two ends of the piece that ab and cd share, in order from a to b, with shape (n, 2, 2).

    The ends are equal at a crossing, which is correctly rounded, and NaN if the segments do not meet.
    """
    return _each(_core.pair_intersection, [("ends", "f8", (2, 2))], use=Use.DECIDES, a=a, b=b, c=c, d=d)["ends"]


def pair_clip(a: PointsLike, b: PointsLike, c: PointsLike, d: PointsLike, radius: float) -> Floats:
    """Where the part of ab that is within `radius` of cd begins and ends, from 0 at a to 1 at b, with shape (n, 2).

    Both are NaN if no part is. With cd as an eraser's move, the part is what it takes. A bad point raises ValueError.
    """
    radius = limit(radius, "radius")
    if radius > 1e100:
        raise ValueError(f"radius: expected at most 1e100, got {radius}")
    layout = [("t", "f8", (2,)), ("status", "i8")]
    parts = _each(_core.pair_clip, layout, radius, use=_use_of(radius), a=a, b=b, c=c, d=d)
    refuse_bad(parts["status"] < 0, "Leave such rows out.")
    return parts["t"].copy()


def arc_lengths(geometry: GeometryLike, offsets: OffsetsLike | None = None) -> Floats:
    """For each vertex of the geometry, the distance along its own line or ring. Arguments are `Index`'s."""
    features = read_features(geometry, offsets, table_is_line=True).checked()
    Space(features).admit(Use.MEASURES_IN_PLANE)
    out = np.empty(len(features.vertices))
    _core.arc_lengths(features.for_core(), out)
    return out
