"""The left side of a join: points or whole features, each with its limit."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._arguments import limit
from segdist._arrow import is_arrow
from segdist._features import RING, STARTS_POLYGON, Features, run_starts
from segdist._geometry import read_features
from segdist._labels import aligned, labels_of
from segdist._points import BatchShape, NotPoints, Points, floats, read_points
from segdist._tables import unwrap

Geometries: TypeAlias = Points | Features
Kinds: TypeAlias = NDArray[np.int32]

SKIPPED = -1.0  # the limit of a query that is not to be answered
_NO_INTEGERS = np.empty(0, np.int32)


def _without_missing_points(features: Features) -> Features:
    """A point with a NaN is missing, as it is among points alone."""
    is_point = np.diff(features.parts) == 1
    is_missing = is_point.copy()
    is_missing[is_point] = np.isnan(features.vertices[features.parts[:-1][is_point]]).any(axis=1)
    return features.only(~is_missing)


def read_geometries(value: Any, name: str) -> Geometries:
    """Whatever a query of points takes, or else Shapely or GeoArrow geometries of any kind."""
    if is_arrow(value):  # A stream can be read only once.
        value = unwrap(value, name)
    try:
        return read_points(value, name)
    except NotPoints:
        return _without_missing_points(read_features(value, name=name))


def shape_of(geometries: Geometries) -> BatchShape:
    if isinstance(geometries, Points):
        return geometries.shape
    return () if geometries.is_single else (len(geometries),)


def read_limits(value: ArrayLike, geometries: Geometries, name: str) -> NDArray[np.float64]:
    """One limit for all, or one for each query. A pandas Series is aligned with the queries' labels."""
    if not (shape_of(geometries) and hasattr(value, "__len__") and np.ndim(value) > 0):
        return np.array([limit(value, name)])
    (count,) = shape_of(geometries)
    if geometries.labels is not None and labels_of(value) is not None:
        value = aligned(value, geometries.labels, count, name)
    limits = np.array(floats(value, name), np.float64)
    if limits.shape != (count,):
        raise ValueError(f"{name}: expected one number, or one for each of {count} queries, got shape {limits.shape}")
    if not (limits >= 0).all():
        position = np.argmin(limits >= 0)
        raise ValueError(f"{name}: expected 0 or more, got {limits[position]} at position {position}")
    return limits


def _ring_counts(features: Features) -> NDArray[np.int32]:
    """For each part that starts a polygon, how many rings that has. The other parts have 0."""
    is_ring = features.has_role(RING)
    is_first = features.has_role(STARTS_POLYGON) | run_starts(features.features, len(is_ring)) | ~is_ring
    is_first[1:] |= ~is_ring[:-1]
    firsts = np.flatnonzero(is_first)
    counts = np.zeros(len(is_ring), np.int32)
    counts[firsts] = np.diff(firsts, append=len(is_ring)) * is_ring[firsts]
    return counts


@dataclass(frozen=True)
class Queries:
    """With `kinds`, which are those of the queries and of the features, no query matches a feature of its own kind."""

    geometries: Geometries
    limits: NDArray[np.float64]
    kinds: tuple[Kinds, Kinds] = field(default=(_NO_INTEGERS, _NO_INTEGERS))

    def __len__(self) -> int:
        (count,) = shape_of(self.geometries) or (1,)
        return count

    def only(self, is_asked: NDArray[np.bool_]) -> "Queries":
        """The same queries, of which the others match nothing."""
        return replace(self, limits=np.where(is_asked, self.limits, SKIPPED))

    def for_core(self) -> tuple[Any, ...]:
        given = self.geometries
        if isinstance(given, Points):
            return given.columns, None, _NO_INTEGERS, self.limits, *self.kinds
        features = given.for_core()
        return features[0], features, _ring_counts(given), self.limits, *self.kinds
