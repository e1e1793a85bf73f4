"""Exact and fast proximity queries in the plane.

Points are an (n, 2) array, a tuple `(x, y)` of two columns, a table, one pair, or Shapely or GeoArrow points. One
pair gives scalars, and where a call takes several sets of points, a set of one is repeated. A point with a NaN, or
a missing or empty one, is unmatched and spoils nothing else. But a collision test never reads it as free.

Geometry is Shapely geometries or arrays of vertices, alone or in a list, an array, a series or a table; or it is
GeoArrow. Each is a feature, numbered by its position. Z is ignored.

A handle has the coordinate system of its input, or of its `crs` argument. A query with no system is taken to be in
that one, and a query in another raises ValueError. In longitude and latitude, an Index or a Region answers questions
about points in metres. Where distances would be wrong, as in a Mercator far from the equator, measuring raises
ValueError. With `planar=True` the numbers are measured as they are.

In the plane, decisions are those of exact arithmetic on the numbers given, and every limit includes its bound. A large
batch releases the GIL and can be interrupted.
"""

import os as _os
import sys as _sys

from segdist import _core
from segdist._frame import Frame
from segdist._index import Index
from segdist._path import Path
from segdist._placements import Placements
from segdist._region import Region
from segdist._results import (
    ClosestPair,
    ClosestPoint,
    Collision,
    Contact,
    Crossings,
    Extent,
    Farthest,
    Frenet,
    Hit,
    Impact,
    LineRelation,
    Location,
    Pose,
    SegmentHit,
    SignedDistance,
    Station,
)
from segdist._segment import (
    arc_lengths,
    closest,
    distance,
    distance_squared,
    on_segment,
    pair_clip,
    pair_closest,
    pair_distance,
    pair_intersection,
    pair_intersects,
    pair_within,
    relate,
    side,
)
from segdist._shape import Shape
from segdist._sjoin import sjoin, sjoin_nearest
from segdist._trajectories import Trajectories

__all__ = [
    "ClosestPair",
    "ClosestPoint",
    "Collision",
    "Contact",
    "Crossings",
    "Extent",
    "Farthest",
    "Frame",
    "Frenet",
    "Hit",
    "Impact",
    "Index",
    "LineRelation",
    "Location",
    "Path",
    "Placements",
    "Pose",
    "Region",
    "SegmentHit",
    "Shape",
    "SignedDistance",
    "Station",
    "Trajectories",
    "arc_lengths",
    "closest",
    "distance",
    "distance_squared",
    "isa",
    "on_segment",
    "pair_clip",
    "pair_closest",
    "pair_distance",
    "pair_intersection",
    "pair_intersects",
    "pair_within",
    "relate",
    "side",
    "sjoin",
    "sjoin_nearest",
]

# Importing the binding turns a free-threaded build's GIL on, unless the user has forced it off.
if not getattr(_sys, "_is_gil_enabled", lambda: True)():
    raise ImportError("segdist needs the GIL, which its queries release. Run without PYTHON_GIL=0 or -X gil=0.")

__version__: str = _core.version()


def isa() -> str:
    """The instruction set in use: "portable", "avx2", "avx512" or "neon"."""
    return _core.isa()


# Pickles then name no private module.
for _name in __all__:
    globals()[_name].__module__ = __name__

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_core.after_fork)
