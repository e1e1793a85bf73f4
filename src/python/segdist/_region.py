"""Polygons with holes."""

import math

from segdist._arguments import limit
from segdist._batch import batch
from segdist._features import GeometryLike, OffsetsLike, read_features
from segdist._index import Index
from segdist._map import Map
from segdist._pickling import State, check_version, load_features, new_state, save_features
from segdist._points import PointsLike, read_points
from segdist._results import Location, Pairs, SignedDistance, pairs, result, room_for

_NONZERO = 1


class Region(Map):
    """Polygons, for finding which holds a point and how deep.

    The arguments are as for an `Index`: a feature is a Shapely polygon, multipolygon or ring, an array of one
    ring, or a list of rings. Only the polygons of a GeometryCollection count. Rings are closed for you, and no
    geometry is invalid. All of a feature's rings are filled together: even-odd, or by winding with `nonzero`.
    """

    def __init__(
        self,
        geometry: GeometryLike,
        offsets: OffsetsLike | None = None,
        *,
        nonzero: bool = False,
        threads: int = 1,
    ) -> None:
        self._flags = _NONZERO if nonzero else 0
        # Closed here, a ring has a vertex at the end of its last segment, from which `along` is measured.
        features = read_features(geometry, offsets, areas=True).checked("geometry").closed()
        self._build(features, self._flags, threads)

    @property
    def outline(self) -> Index:
        """The rings as an index, which shares the region's memory and cannot be edited."""
        outline = Index.__new__(Index)
        outline._share(self)
        return outline

    def locate(self, points: PointsLike) -> Location:
        """The first feature that has each point inside or on its boundary."""
        columns, shape = read_points(points)
        out = room_for(Location, shape)
        batch(self._core.locate, out.size)(columns, out)
        return result(Location, out)

    def locate_all(self, points: PointsLike, *, boundary: bool = True) -> Pairs:
        """Every feature that has a point inside, or with `boundary` on its boundary, in the form of `within`."""
        columns, shape = read_points(points)
        return pairs(self._core.locate_all(columns, bool(boundary)), shape)

    def distance(self, points: PointsLike, max_distance: float = math.inf) -> SignedDistance:
        """The distance from each point to the nearest ring, shared borders included. It is negative inside."""
        columns, shape = read_points(points)
        out = room_for(SignedDistance, shape)
        batch(self._core.signed_distance, out.size)(columns, limit(max_distance, "max_distance"), out)
        return result(SignedDistance, out)

    def __getstate__(self) -> State:
        return new_state(threads=self._threads, flags=self._flags, **save_features(self._input))

    def __setstate__(self, state: State) -> None:
        check_version(state)
        self._flags = state["flags"]
        self._build(load_features(state), self._flags, state["threads"])
