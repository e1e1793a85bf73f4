"""A polyline as a frame of reference."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist import _core
from segdist._arguments import finite, limit, number, path_filter
from segdist._batch import batch
from segdist._geometry import GeometryLike, read_polyline
from segdist._points import Columns, PointsLike, points_in, read_sl
from segdist._polyline import Polyline
from segdist._result import result, room_for, room_in_chunks
from segdist._results import Frenet, Pose
from segdist._systems import Use

CLOSED, _EXTEND = 1, 2


class Path(Polyline[_core.Path]):
    """One polyline, on which s is the arc length from the first vertex and l the offset to the left.

    `vertices` is an (n, 2) array, columns, a table, a Shapely line or ring, or Shapely points. A `closed` path returns
    to its first vertex, and wraps s. With `extend`, s and l beyond an end are measured on the line of the end
    segment. A large batch may use up to `threads` threads. `crs` and `planar` are as for an `Index`, but longitude
    and latitude must be projected first.
    """

    def __init__(
        self,
        vertices: GeometryLike,
        *,
        closed: bool = False,
        extend: bool = False,
        crs: Any = None,
        planar: bool = False,
        threads: int = 1,
    ) -> None:
        if closed and extend:
            raise ValueError("expected closed or extend, not both")
        self._build(read_polyline(vertices), CLOSED if closed else _EXTEND if extend else 0, threads, crs, planar)

    def _create(self, vertices: Columns) -> _core.Path:
        return _core.Path(vertices, self._flags, self._threads)

    @property
    def length(self) -> float:
        """The arc length, with the closing segment if there is one."""
        return self._core.length()

    def project(
        self,
        points: PointsLike,
        max_distance: float = math.inf,
        *,
        window: tuple[float, float] | None = None,
        heading: float | None = None,
        max_heading_error: float | None = None,
    ) -> Frenet:
        """The nearest point of the path to each point.

        `window` keeps the part with s_min <= s <= s_max, wrapped on a closed path. `heading` keeps the segments
        that point within `max_heading_error` of it, in radians.
        """
        query = points_in(self._space, Use.MEASURES_IN_PLANE, points)
        out = room_in_chunks(Frenet, query.shape, self._core.largest_chunk)
        keep = path_filter(window, heading, max_heading_error, max_distance)
        batch(self._core.project, out.size)(query.columns, keep, out)
        return result(Frenet, out, query.labels)

    def follow(
        self,
        points: PointsLike,
        max_distance: float = math.inf,
        *,
        s_start: float,
        behind: float,
        ahead: float,
        heading: float | None = None,
        max_heading_error: float | None = None,
    ) -> Frenet:
        """Projects a trajectory without jumping between branches.

        Each point has the window from s - `behind` to s + `ahead`, where s is that of the latest match, or
        `s_start` before the first.
        """
        query = points_in(self._space, Use.MEASURES_IN_PLANE, points)
        out = room_for(Frenet, query.shape)
        window = finite(s_start, "s_start"), limit(behind, "behind"), limit(ahead, "ahead")
        self._core.follow(query.columns, *window, path_filter(None, heading, max_heading_error, max_distance), out)
        return result(Frenet, out, query.labels)

    def pose_at(self, s: ArrayLike, l: ArrayLike = 0.0) -> Pose:
        """The point `l` to the left of the path at `s`, which broadcast together.

        An s beyond the ends is wrapped on a closed path, followed on an extended one, and otherwise clamped.
        """
        columns, shape, labels = read_sl(s, l)
        out = room_for(Pose, shape)
        self._core.pose_at(columns, out)
        return result(Pose, out, labels)

    def slice(self, s_from: float, s_to: float) -> NDArray[np.float64]:
        """The part of the path between two arc lengths, as an (n, 2) array of two or more vertices.

        An open or extended path clamps both, and runs backwards if `s_to` is the lesser. A closed path wraps them and
        always runs forwards, for at most one lap. No vertex is repeated, unless the part has no length.
        """
        core, line = self._held
        length, is_closed = core.length(), self._flags == CLOSED
        if is_closed:
            s_from, s_to = finite(s_from, "s_from"), finite(s_to, "s_to")
        else:
            s_from, s_to = (min(max(s, 0), length) for s in (number(s_from, "s_from"), number(s_to, "s_to")))
        span = s_to - s_from
        is_backwards = span < 0 and not is_closed
        start = core.place_at(s_to if is_backwards else s_from)
        end = start if is_closed and span >= length else core.place_at(s_from if is_backwards else s_to)
        # Wrapping rounds, so a span that is known tells best whether the part passes the seam.
        passes_seam = is_closed and (end[2] < start[2] if span < 0 else end[2] - start[2] < span - length / 2)
        if passes_seam:
            between = np.concatenate([line.vertices[start[3] + 1 :], line.vertices[: end[3] + 1]])
        else:
            between = line.vertices[start[3] + 1 : end[3] + 1]
        vertices = np.concatenate([[start[:2]], between, [end[:2]]])
        is_new = np.append(True, (vertices[1:] != vertices[:-1]).any(axis=1))
        part = vertices[is_new] if is_new[1:].any() else vertices[:2]
        return part[::-1].copy() if is_backwards else part
