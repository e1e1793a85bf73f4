"""A smooth Frenet frame."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist import _core
from segdist._arguments import finite, path_filter
from segdist._batch import batch
from segdist._geometry import GeometryLike, read_polyline
from segdist._path import CLOSED
from segdist._pickling import PIECE, State, from_bytes, to_bytes
from segdist._placements import At
from segdist._points import Columns, PointsLike, points_in, read_sl
from segdist._polyline import Polyline
from segdist._result import result, room_for, room_in_chunks
from segdist._results import Extent, Station
from segdist._shape import Shape, core_of, placements_in
from segdist._systems import Use


class Frame(Polyline[_core.Frame]):
    """A cubic spline along some vertices, on which (s, l) is continuous and converts back.

    With a `tolerance`, it is the smoothest curve that the library finds within that distance of the polyline. Use
    that for lanes and logs. With none, it passes through the vertices, which must already be smooth and even.

    The other arguments are as for a `Path`. An open frame goes on straight past both ends. Too few vertices, or
    vertices that double back, raise ValueError.
    """

    __slots__ = ("_stored_curve", "_tolerance")

    def __init__(
        self,
        vertices: GeometryLike,
        *,
        tolerance: float | None = None,
        closed: bool = False,
        crs: Any = None,
        planar: bool = False,
        threads: int = 1,
    ) -> None:
        if tolerance is not None and (tolerance := finite(tolerance, "tolerance")) <= 0:
            raise ValueError(
                f"tolerance: expected more than 0, or None for a curve through the vertices, got {tolerance}"
            )
        self._tolerance = tolerance
        self._stored_curve: NDArray[np.void] | None = None  # set only while a pickle is being loaded
        self._build(read_polyline(vertices), CLOSED if closed else 0, threads, crs, planar)

    def _create(self, vertices: Columns) -> _core.Frame:
        if self._tolerance is None:
            return _core.Frame(vertices, self._flags, self._threads)
        return _core.Frame(vertices, self._flags, self._threads, self._tolerance, self._stored_curve)

    def _save(self) -> State:
        """A later release may smooth differently, so the curve itself is kept, and every stored s stays true."""
        curve = None
        if self._tolerance is not None:
            core = self._core
            rows = np.empty(core.row_count(), PIECE)
            core.store(rows)
            curve = to_bytes(rows)
        return super()._save() | {"tolerance": self._tolerance, "curve": curve}

    def _load(self, state: State) -> None:
        self._tolerance = state["tolerance"]
        self._stored_curve = None if self._tolerance is None else from_bytes(state["curve"], PIECE)
        try:
            super()._load(state)
        finally:
            self._stored_curve = None

    @property
    def tolerance(self) -> float | None:
        """How far the curve may be from the polyline, or None if it passes through the vertices."""
        return self._tolerance

    @property
    def length(self) -> float:
        """The arc length of the spline."""
        return self._core.length()

    def at(self, s: ArrayLike, l: ArrayLike = 0.0) -> Station:
        """The position `l` to the left of the curve at `s`, which broadcast together."""
        columns, shape, labels = read_sl(s, l)
        out = room_for(Station, shape)
        self._core.at(columns, out)
        return result(Station, out, labels)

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
        query = points_in(self._space, Use.MEASURES_IN_PLANE, points)
        out = room_in_chunks(Station, query.shape, self._core.largest_chunk)
        keep = path_filter(window, heading, max_heading_error, max_distance)
        batch(self._core.project, out.size)(query.columns, keep, out)
        return result(Station, out, query.labels)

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
        placed = placements_in(self._space, shape, at)
        out = room_for(Extent, placed.shape)
        keep = path_filter(window, heading, max_heading_error, max_distance)
        batch(self._core.extent, out.size)(core_of(shape), placed.columns, keep, out)
        return result(Extent, out, placed.labels)
