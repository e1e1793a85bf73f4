"""A polyline as a frame of reference."""

import math
from typing import Any

from numpy.typing import ArrayLike

from segdist import _core
from segdist._arguments import finite, limit, path_filter
from segdist._batch import batch
from segdist._geometry import GeometryLike, read_polyline
from segdist._points import Columns, PointsLike, points_in, read_sl
from segdist._polyline import Polyline
from segdist._result import result, room_for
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
        out = room_for(Frenet, query.shape)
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
