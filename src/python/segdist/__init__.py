"""Exact and fast proximity queries in the plane.

Points are an (n, 2) array, a tuple `(x, y)` of two 1-D arrays, one pair, or Shapely points. One pair gives
scalars, and where a call takes several sets of points, a set of one is repeated. A point with a NaN, or a
missing or empty one, is unmatched and spoils nothing else.

Geometry is Shapely geometries or arrays of vertices, alone or in a list, an array or a GeoSeries. Each is a
feature, numbered by its position. Z is ignored.

Decisions are those of exact arithmetic on the numbers given, and every limit includes its bound. A large
batch releases the GIL and can be interrupted.
"""

import os as _os

from segdist import _core
from segdist._frame import Frame
from segdist._index import Index
from segdist._path import Path
from segdist._region import Region
from segdist._results import (
    ClosestPair,
    ClosestPoint,
    Contact,
    Extent,
    Frenet,
    Hit,
    Impact,
    LineRelation,
    Location,
    Pose,
    SignedDistance,
    Station,
)
from segdist._segment import (
    arc_lengths,
    closest,
    distance,
    distance_squared,
    on_segment,
    pair_closest,
    pair_distance,
    pair_intersection,
    pair_intersects,
    pair_within,
    relate,
    side,
)
from segdist._shape import Placements, Shape

__all__ = [
    "ClosestPair",
    "ClosestPoint",
    "Contact",
    "Extent",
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
    "Shape",
    "SignedDistance",
    "Station",
    "arc_lengths",
    "closest",
    "distance",
    "distance_squared",
    "isa",
    "on_segment",
    "pair_closest",
    "pair_distance",
    "pair_intersection",
    "pair_intersects",
    "pair_within",
    "relate",
    "side",
]

__version__: str = _core.version()


def isa() -> str:
    """The instruction set in use: "portable", "avx2", "avx512" or "neon"."""
    return _core.isa()


# Pickles then name no private module.
for _name in __all__:
    globals()[_name].__module__ = __name__

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_core.after_fork)
