"""Reading the trajectories that a shape is swept along."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._arguments import limit, positions
from segdist._placements import Placements, read_placements
from segdist._points import BatchShape, Columns, Points, PointsLike, floats


@dataclass(frozen=True, eq=False)
class Trajectories:
    """Sequences of poses, each of which is as in `Placements`. Pose i of a trajectory is at time i.

    An `origin` of shape (k, n, 2) is k trajectories of n poses, and `heading` or `axis` broadcasts against them. With
    `offsets`, the poses are given one after another, and trajectory j runs from offsets[j] to before offsets[j + 1].
    Otherwise they are one trajectory, whose answer is a scalar.
    """

    origin: PointsLike
    _: KW_ONLY
    heading: ArrayLike | None = None
    axis: PointsLike | None = None
    offsets: ArrayLike | None = None


Along: TypeAlias = Trajectories | Placements | PointsLike


class Swept(NamedTuple):
    """Trajectories that have been read."""

    for_core: tuple[tuple[Columns, Columns], int, NDArray[np.int32]]  # the poses, their count, and the offsets
    shape: BatchShape
    inputs: list[Points]  # for a Space to admit


def _as_stack(origin: Any, name: str) -> NDArray[Any] | None:
    """The origins as an array of shape (k, n, 2), if that is how they are given."""
    depth, first = 0, origin
    while isinstance(first, list | tuple) and len(first):
        depth, first = depth + 1, first[0]
    if depth + getattr(first, "ndim", 0) != 3:
        return None
    stack = floats(origin, name, "trajectories of equal length, or Trajectories with offsets")
    if stack.shape[2] != 2:
        raise ValueError(f"{name}: expected shape (k, n, 2), got {stack.shape}")
    return stack


def _for_each_pose(values: Any, shape: BatchShape, name: str) -> NDArray[Any] | None:
    if values is None:
        return None
    array = floats(values, name)
    try:
        return np.broadcast_to(array, shape).reshape(-1, *shape[2:])
    except ValueError:
        raise ValueError(f"{name}: expected a shape that broadcasts to {shape}, got {array.shape}") from None


def read_trajectories(along: Along, name: str = "along") -> Swept:
    """Points alone are origins with no turn."""
    if isinstance(along, Placements):
        along = Trajectories(along.origin, heading=along.heading, axis=along.axis)
    elif not isinstance(along, Trajectories):
        along = Trajectories(along)
    poses, offsets = Placements(along.origin, heading=along.heading, axis=along.axis), along.offsets
    if (stack := _as_stack(along.origin, name)) is not None:
        if offsets is not None:
            raise TypeError(f"{name}: expected offsets or origins of shape (k, n, 2), not both")
        heading = _for_each_pose(along.heading, stack.shape[:2], "heading")
        poses = Placements(stack.reshape(-1, 2), heading=heading, axis=_for_each_pose(along.axis, stack.shape, "axis"))
        offsets = np.arange(len(stack) + 1) * stack.shape[1]
    placed = read_placements(poses, name)
    count = math.prod(placed.shape)
    bounds = positions([0, count] if offsets is None else offsets, "offsets")
    if bounds.ndim == 0 or bounds.size == 0 or np.any(np.diff(bounds) < 0) or bounds[-1] > count:
        raise ValueError(f"offsets: expected a 1-D array that never falls, and ends at {count} or before")
    return Swept((placed.columns, count, bounds), () if offsets is None else (len(bounds) - 1,), placed.inputs)


def read_margin(margin: float) -> float:
    if (result := limit(margin, "margin")) > 1e100:
        raise ValueError(f"margin: expected at most 1e100, got {result}")
    return result
