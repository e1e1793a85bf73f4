"""A small piece of geometry that is placed many times."""

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from segdist import _core
from segdist._arguments import Accept, limit, search
from segdist._batch import batch
from segdist._features import GeometryLike
from segdist._points import BatchShape, Columns, PointsLike, common_shape, floats, read_points
from segdist._polyline import Polyline
from segdist._results import Contact, Floats, result, room_for

_OPEN, _CONVEX = 1, 2
_MAX_VERTICES = 256
_NO_AXES: Columns = np.empty(0), np.empty(0)
_X_AXIS: Columns = np.ones(1), np.zeros(1)


@dataclass(frozen=True, eq=False)
class Placements:
    """Where to put a shape: turned about (0, 0), then moved to each `origin`.

    The turn is a `heading` in radians, or an `axis` (cos, sin), which is used as given and so can be exact. An
    axis that is no unit vector is a bad placement. Either may be one value, or one for each origin.
    """

    origin: PointsLike
    _: KW_ONLY
    heading: ArrayLike | None = None
    axis: PointsLike | None = None

    def __post_init__(self) -> None:
        if self.heading is not None and self.axis is not None:
            raise TypeError("expected heading or axis, not both")


At: TypeAlias = Placements | PointsLike | None


def read_placements(at: At, name: str = "at") -> tuple[tuple[Columns, Columns], BatchShape]:
    """Origins and axes. Points alone are origins with no turn, and None leaves the shape where it is."""
    if not isinstance(at, Placements):
        at = Placements((0.0, 0.0) if at is None else at)
    origins, shape = read_points(at.origin, name)
    if at.heading is not None:
        heading = floats(at.heading, "heading").astype(np.float64, copy=False)
        if heading.ndim > 1:
            raise ValueError(f"heading: expected a number or a 1-D array, got shape {heading.shape}")
        with np.errstate(invalid="ignore"):
            axes, turns = (np.cos(heading).reshape(-1), np.sin(heading).reshape(-1)), heading.shape
    else:
        axes, turns = (_NO_AXES, ()) if at.axis is None else read_points(at.axis, "axis")
    return (origins, axes), common_shape(origins=shape, turns=turns)


class Shape(Polyline[_core.Shape]):
    """A footprint, an obstacle or a selection, of 1 to 256 vertices, which are given as for a `Path`.

    A `closed` shape is a solid ring, filled even-odd, and any other is a polyline. The default is closed, except
    for a Shapely LineString. A `convex` shape is the solid hull of the vertices; two of those also have a depth
    of overlap.
    """

    def __init__(
        self, vertices: GeometryLike, *, closed: bool | None = None, convex: bool = False, threads: int = 1
    ) -> None:
        if closed is None:
            kind = getattr(vertices, "geom_type", None)
            closed = convex or not (isinstance(kind, str) and kind.endswith("LineString"))
        if convex and not closed:
            raise ValueError("expected a convex shape to be closed")
        super().__init__(vertices, _CONVEX if convex else 0 if closed else _OPEN, threads)

    @staticmethod
    def _create(vertices: Columns, flags: int, threads: int) -> _core.Shape:
        if len(vertices[0]) > _MAX_VERTICES:
            raise ValueError(f"vertices: expected at most {_MAX_VERTICES}, got {len(vertices[0])}")
        return _core.Shape(vertices, flags, threads)

    def place(self, at: At) -> Floats:
        """The vertices as queries see them, with shape (placements, vertices, 2). A bad placement gives NaN."""
        (origins, axes), shape = read_placements(at)
        core, vertices = self._held
        out = np.empty((*shape, len(vertices)), [("point", "f8", 2)])
        core.place(origins, _X_AXIS if axes is _NO_AXES else axes, out)
        return out["point"]

    def contact(
        self,
        others: "Shape | Iterable[Shape]",
        at: At = None,
        max_distance: float = math.inf,
        *,
        others_at: At = None,
        accept: Accept = None,
        any_match: bool = False,
    ) -> Contact:
        """For each placement of this shape, the nearest of the others.

        Each of the others is a feature, whose `segment` is given as 0. `others_at` has a placement for each of
        them, or one for all. One shape alone is repeated for each of `others_at`. `accept` and `any_match` are
        as for an `Index`.
        """
        placements, shape = read_placements(at)
        other_placements, other_shape = read_placements(others_at, "others_at")
        if isinstance(others, Iterable):
            targets = tuple(core_of(other, "others") for other in others)
        else:
            targets = (core_of(others, "others"),) * math.prod(other_shape)
        if math.prod(other_shape) not in (1, len(targets)):
            raise ValueError(f"others_at: expected 1 or {len(targets)} placements, got {other_shape[0]}")
        out = room_for(Contact, shape)
        how = search(accept, any_match=any_match)
        batch(self._core.contact, out.size, how)(
            placements, targets, other_placements, limit(max_distance, "max_distance"), how, out
        )
        return result(Contact, out)


def core_of(shape: Shape, name: str = "shape") -> _core.Shape:
    if not isinstance(shape, Shape):
        raise TypeError(f"{name}: expected a segdist.Shape, got {type(shape).__name__}")
    return shape._core
