"""A smooth Frenet frame."""

import math

from numpy.typing import ArrayLike

from segdist import _core
from segdist._arguments import path_filter
from segdist._batch import batch
from segdist._features import GeometryLike
from segdist._path import CLOSED
from segdist._points import PointsLike, read_points, read_sl
from segdist._polyline import Polyline
from segdist._results import Extent, Station, result, room_for
from segdist._shape import At, Shape, core_of, read_placements


class Frame(Polyline[_core.Frame]):
    """The cubic spline through some vertices, on which (s, l) is continuous and converts back.

    The arguments are as for a `Path`. An open frame goes on straight past both ends. Too few vertices, or
    vertices that double back, raise ValueError.
    """

    _create = _core.Frame

    def __init__(self, vertices: GeometryLike, *, closed: bool = False, threads: int = 1) -> None:
        super().__init__(vertices, CLOSED if closed else 0, threads)

    @property
    def length(self) -> float:
        """The arc length of the spline."""
        return self._core.length()

    def at(self, s: ArrayLike, l: ArrayLike = 0.0) -> Station:
        """The position `l` to the left of the curve at `s`, which broadcast together."""
        columns, shape = read_sl(s, l)
        out = room_for(Station, shape)
        self._core.at(columns, out)
        return result(Station, out)

    def project(
        self,
        points: PointsLike,
        max_distance: float = math.inf,
        *,
        window: tuple[float, float] | None = None,
        heading: float | None = None,
        max_heading_error: float | None = None,
    ) -> Station:
        """The nearest point of the curve to each point. The filters are those of `Path.project`."""
        columns, shape = read_points(points)
        out = room_for(Station, shape)
        batch(self._core.project, out.size)(columns, path_filter(window, heading, max_heading_error, max_distance), out)
        return result(Station, out)

    def extent(
        self,
        shape: Shape,
        at: At = None,
        max_distance: float = math.inf,
        *,
        window: tuple[float, float] | None = None,
        heading: float | None = None,
        max_heading_error: float | None = None,
    ) -> Extent:
        """The bounds in (s, l) of the shape's whole outline, for each placement.

        The filters choose the branch on which the outline is followed.
        """
        placements, counts = read_placements(at)
        out = room_for(Extent, counts)
        keep = path_filter(window, heading, max_heading_error, max_distance)
        batch(self._core.extent, out.size)(core_of(shape), placements, keep, out)
        return result(Extent, out)
