"""A small piece of geometry that is placed many times."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from segdist import _core
from segdist._arguments import Accept, limit, search
from segdist._batch import batch
from segdist._features import LINE, Features
from segdist._geometry import GeometryLike, read_polyline
from segdist._labels import labels_of
from segdist._placements import NO_AXES, At, Placed, read_placements
from segdist._points import Columns
from segdist._polyline import Polyline
from segdist._result import result, room_for
from segdist._results import Collision, Contact, Floats
from segdist._systems import Space, Use
from segdist._trajectories import Along, read_margin, read_trajectories

_OPEN, _CONVEX = 1, 2
_MAX_VERTICES = 65536
_X_AXIS: Columns = np.ones(1), np.zeros(1)


def placements_in(space: Space, shape: "Shape", at: At, use: Use = Use.MEASURES_IN_PLANE) -> Placed:
    """The placements of a shape in a handle's query."""
    placed = read_placements(at)
    space.admit(use, *inputs_of(shape), *placed.inputs)
    return placed


class Shape(Polyline[_core.Shape]):
    """A footprint, an obstacle or a selection, of 1 to 65,536 vertices, which are given as for a `Path`.

    A `closed` shape is a solid ring, filled even-odd, and any other is a polyline. The default is closed, except
    for a Shapely or GeoArrow line, alone or in a series. A `convex` shape is the solid hull of the vertices; two of
    those also have a depth of overlap.
    """

    _use = Use.DECIDES_IN_PLANE

    def __init__(
        self,
        vertices: GeometryLike,
        *,
        closed: bool | None = None,
        convex: bool = False,
        crs: Any = None,
        planar: bool = False,
        threads: int = 1,
    ) -> None:
        line = read_polyline(vertices)
        if closed is None:
            closed = convex or not line.has_role(LINE).any()
        if convex and not closed:
            raise ValueError("expected a convex shape to be closed")
        self._build(line, _CONVEX if convex else 0 if closed else _OPEN, threads, crs, planar)

    def _create(self, vertices: Columns) -> _core.Shape:
        if len(vertices[0]) > _MAX_VERTICES:
            raise ValueError(f"vertices: expected at most {_MAX_VERTICES}, got {len(vertices[0])}")
        return _core.Shape(vertices, self._flags, self._threads)

    def place(self, at: At) -> Floats:
        """The vertices as queries see them, with shape (placements, vertices, 2). A bad placement gives NaN."""
        placed = placements_in(self._space, self, at, Use.DECIDES_IN_PLANE)
        (origins, axes), (core, line) = placed.columns, self._held
        out = np.empty((*placed.shape, len(line.vertices)), [("point", "f8", 2)])
        core.place(origins, _X_AXIS if axes is NO_AXES else axes, out)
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
        placed, others_placed = read_placements(at), read_placements(others_at, "others_at")
        count, labels = math.prod(others_placed.shape), labels_of(others)
        shapes = list(others) if isinstance(others, Iterable) else [others]
        targets = tuple([core_of(other, "others") for other in shapes])
        if not isinstance(others, Iterable):
            targets, labels = targets * count, others_placed.labels
        if count not in (1, len(targets)):
            raise ValueError(f"others_at: expected 1 or {len(targets)} placements, got {count}")
        outlines = inputs_of(*shapes, name="others")
        self._space.admit(Use.MEASURES_IN_PLANE, *placed.inputs, *outlines, *others_placed.inputs)
        out = room_for(Contact, placed.shape)
        how = search(accept, labels, targets.__len__, any_match=any_match)
        batch(self._core.contact, out.size, how)(
            placed.columns, targets, others_placed.columns, limit(max_distance, "max_distance"), how, out
        )
        return result(Contact, out, placed.labels, labels)

    def sweep(
        self,
        others: "Shape | Iterable[Shape]",
        along: Along,
        margin: float = 0.0,
        *,
        others_along: Along | None = None,
        accept: Accept = None,
        poses_only: bool = False,
    ) -> Collision:
        """For each trajectory of this shape, when it first comes within `margin` of the others, which move too.

        `others_along` has a trajectory for each of them, and without it they stay where they are. One shape alone is
        repeated for each of those trajectories. An other waits at its last pose. The rest is as for `Index.sweep`.
        """
        shapes = list(others) if isinstance(others, Iterable) else [others]
        targets = tuple([core_of(other, "others") for other in shapes])
        swept = read_trajectories(along)
        traffic = read_trajectories(
            np.zeros((len(targets), 1, 2)) if others_along is None else others_along, "others_along"
        )
        count, labels = math.prod(traffic.shape), labels_of(others)
        if not isinstance(others, Iterable):
            targets *= count
        if count != len(targets):
            raise ValueError(f"others_along: expected {len(targets)} trajectories, got {count}")
        self._space.admit(Use.MEASURES_IN_PLANE, *swept.inputs, *inputs_of(*shapes, name="others"), *traffic.inputs)
        out = room_for(Collision, swept.shape)
        how = search(accept, labels, targets.__len__, poses_only=poses_only)
        batch(_core.shape_sweep, out.size, how)(
            self._core, swept.for_core, targets, traffic.for_core, read_margin(margin), how, out
        )
        return result(Collision, out, None, labels)


def inputs_of(*shapes: Shape, name: str = "shape") -> list[Features]:
    """The outlines for a Space to admit. One with no system is drawn about its own origin, and is left out."""
    mapped = [shape for shape in shapes if isinstance(shape, Shape) and shape._space.system is not None]
    return [replace(shape._held[1], system=shape._space.system, name=name) for shape in mapped]


def core_of(shape: Shape, name: str = "shape") -> _core.Shape:
    if not isinstance(shape, Shape):
        raise TypeError(f"{name}: expected a segdist.Shape, got {type(shape).__name__}")
    return shape._core
