"""Reading the placements of a shape."""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from segdist._labels import Labels
from segdist._points import BatchShape, Columns, Points, PointsLike, common_shape, floats, read_points

NO_AXES: Columns = np.empty(0), np.empty(0)
_ORIGIN: Columns = np.zeros(1), np.zeros(1)


@dataclass(frozen=True, eq=False)
class Placements:
    """Where to put a shape: turned about (0, 0), then moved to each `origin`.

    The turn is a `heading` in radians, or an `axis` (cos, sin), which can be exact. An axis whose squared length is
    within 1e-6 of 1 is used as given, one within 1e-2 is normalised, and any other is a bad placement. Either may be
    one value, or one for each origin.
    """

    origin: PointsLike
    _: KW_ONLY
    heading: ArrayLike | None = None
    axis: PointsLike | None = None

    def __post_init__(self) -> None:
        if self.heading is not None and self.axis is not None:
            raise TypeError("expected heading or axis, not both")


At: TypeAlias = Placements | PointsLike | None


class Placed(NamedTuple):
    """Placements that have been read."""

    columns: tuple[Columns, Columns]  # the origins and the axes
    shape: BatchShape
    labels: Labels
    inputs: list[Points]  # for a Space to admit


def read_placements(at: At, name: str = "at") -> Placed:
    """Points alone are origins with no turn, and None leaves the shape where it is."""
    if at is None:
        return Placed((_ORIGIN, NO_AXES), (), None, [])
    if not isinstance(at, Placements):
        at = Placements(at)
    origins = read_points(at.origin, name)
    if at.heading is not None:
        heading = floats(at.heading, "heading").astype(np.float64, copy=False)
        if heading.ndim > 1:
            raise ValueError(f"heading: expected a number or a 1-D array, got shape {heading.shape}")
        with np.errstate(invalid="ignore"):
            axes, turns = (np.cos(heading).reshape(-1), np.sin(heading).reshape(-1)), heading.shape
    else:
        axes, turns = (NO_AXES, ()) if at.axis is None else read_points(at.axis, "axis")[1:3]
    shape = common_shape(origins=origins.shape, turns=turns)
    return Placed((origins.columns, axes), shape, origins.labels if origins.shape == shape else None, [origins])
