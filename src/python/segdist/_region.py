"""Polygons with holes."""

import math
from typing import Any, Literal

from segdist._arguments import limit
from segdist._batch import batch
from segdist._geometry import GeometryLike, OffsetsLike, read_features
from segdist._index import Index
from segdist._map import Map
from segdist._pickling import State, load_features, save_features
from segdist._placements import At
from segdist._points import PointsLike, points_in
from segdist._result import result, room_for, room_in_chunks
from segdist._results import Contact, Location, Pairs, SignedDistance, pairs
from segdist._shape import Shape, core_of, placements_in
from segdist._systems import Space, Use

_NONZERO = 1
_SIDES = "outside", "inside"  # in the order of their numbers


class Region(Map):
    """Polygons, for finding which holds a point and how deep.

    The arguments are as for an `Index`: a feature is a Shapely or GeoArrow polygon or multipolygon, an array or a
    table of one ring, or a list of rings. Only the polygons of a GeometryCollection count. Rings are closed for you,
    and no geometry is invalid. A polygon's rings are filled together: even-odd, or by winding with `nonzero`. A
    feature of several polygons is their union.
    """

    __slots__ = ("_flags",)

    def __init__(
        self,
        geometry: GeometryLike,
        offsets: OffsetsLike | None = None,
        *,
        nonzero: bool = False,
        crs: Any = None,
        planar: bool = False,
        threads: int = 1,
    ) -> None:
        self._flags = _NONZERO if nonzero else 0
        features = read_features(geometry, offsets, areas=True).checked()
        self._build(features, Space(features, crs=crs, planar=planar), threads, solid=False, flags=self._flags)

    @property
    def outline(self) -> Index:
        """The rings as an index, which shares the region's memory and cannot be edited."""
        outline = Index.__new__(Index)
        outline._share(self)
        return outline

    def locate(self, points: PointsLike) -> Location:
        """The first feature that has each point inside or on its boundary."""
        query = points_in(self._space, Use.DECIDES, points)
        out = room_for(Location, query.shape)
        batch(self._core.locate, out.size)(query.columns, out)
        return result(Location, out, query.labels, self._input.labels)

    def locate_all(self, points: PointsLike, *, boundary: bool = True) -> Pairs:
        """Every feature that has a point inside, or with `boundary` on its boundary, in the form of `within`."""
        query = points_in(self._space, Use.DECIDES, points)
        return pairs(self._core.locate_all(query.columns, bool(boundary)), query.shape)

    def distance(self, points: PointsLike, max_distance: float = math.inf) -> SignedDistance:
        """The distance from each point to the nearest ring, shared borders included. It is negative inside."""
        query = points_in(self._space, Use.MEASURES, points)
        out = room_in_chunks(SignedDistance, query.shape, self._core.largest_chunk)
        batch(self._core.signed_distance, out.size)(query.columns, limit(max_distance, "max_distance"), out)
        return result(SignedDistance, out, query.labels, self._input.labels)

    def contact(
        self, shape: Shape, at: At = None, max_distance: float = math.inf, *, side: Literal["inside", "outside"]
    ) -> Contact:
        """The signed clearance of a shape that should stay on one `side` of the rings, shared borders included.

        `distance` is positive exactly when the shape is wholly on that side. Otherwise it is minus the greatest distance
        from a ring of any point of the shape's outline on the wrong side, which `max_distance` does not limit. Moving
        the shape along `normal` raises it fastest. `clear` also asks that no ring is within `max_distance`.
        """
        if side not in _SIDES:
            raise ValueError(f'side: expected "inside" or "outside", got {side!r}')
        placed = placements_in(self._space, shape, at)
        out = room_for(Contact, placed.shape)
        batch(self._core.region_contact, out.size)(
            _SIDES.index(side), core_of(shape), placed.columns, limit(max_distance, "max_distance"), out
        )
        return result(Contact, out, placed.labels, self._input.labels)

    def _save(self) -> State:
        return {"flags": self._flags, **save_features(self._input)}

    def _load(self, state: State) -> None:
        self._flags, features = state["flags"], load_features(state)
        space = Space(features, crs=state["crs"], planar=state["planar"])
        self._build(features, space, state["threads"], solid=False, flags=self._flags)
