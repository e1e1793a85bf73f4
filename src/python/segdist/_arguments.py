"""Checks on the arguments that are neither points nor geometry."""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._labels import Labels, aligned, labels_of

Accept: TypeAlias = Callable[[int, int, int], object] | ArrayLike | None
Search: TypeAlias = tuple[int, Callable[[int, int, int], object] | NDArray[Any] | None]
Filter: TypeAlias = tuple[int, float, float, float, float, float]

_DISTINCT_LINES, _ANY, _SLIDING, _POSES_ONLY = 1, 2, 4, 8
_WINDOW, _HEADING, _DISTANCE = 1, 2, 4
_MAX_THREADS = 128


def number(value: Any, name: str) -> float:
    """One real number, which is not NaN."""
    if not hasattr(value, "__float__") or getattr(value, "ndim", 0) != 0:
        raise TypeError(f"{name}: expected one number, got {type(value).__name__}")
    if math.isnan(value):
        raise ValueError(f"{name}: expected a number, got NaN")
    return float(value)


def finite(value: object, name: str) -> float:
    if math.isinf(result := number(value, name)):
        raise ValueError(f"{name}: expected a finite number, got {result}")
    return result


def limit(value: object, name: str) -> float:
    """A distance or angle, which may be infinite."""
    if type(value) is float and value >= 0:
        return value
    if (result := number(value, name)) < 0:
        raise ValueError(f"{name}: expected 0 or more, got {result}")
    return result


def positive_integer(value: int, name: str) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name}: expected an integer, got {type(value).__name__}")
    if value < 1:
        raise ValueError(f"{name}: expected 1 or more, got {value}")
    return operator.index(value)


def thread_count(threads: int) -> int:
    return min(positive_integer(threads, "threads"), _MAX_THREADS)


def positions(values: ArrayLike, name: str) -> NDArray[np.int32]:
    """One position, or a 1-D array of them."""
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name}: expected integers, got {array.dtype}")
    if array.ndim > 1:
        raise ValueError(f"{name}: expected an integer or a 1-D array, got shape {array.shape}")
    if np.count_nonzero(array.astype(np.int64) >> 31):
        raise ValueError(f"{name}: expected integers from 0 to 2**31 - 1")
    return array.astype(np.int32)


def search(
    accept: Accept,
    labels: Labels = None,
    count: Callable[[], int] = int,
    *,
    distinct: bool = False,
    any_match: bool = False,
    sliding: bool = False,
    poses_only: bool = False,
) -> Search:
    """A segdist_search among `count()` features that have these labels."""
    flags = _DISTINCT_LINES * bool(distinct) | _ANY * bool(any_match) | _SLIDING * bool(sliding)
    flags |= _POSES_ONLY * bool(poses_only)
    if accept is None or callable(accept):
        return flags, accept
    if labels is not None and labels_of(accept) is not None:
        accept = aligned(accept, labels, count(), "accept")
    mask = np.asarray(accept)
    if mask.ndim != 1 or (mask.size and mask.dtype != bool):
        raise TypeError(
            f"accept: expected a function or a 1-D array of booleans, got {mask.dtype} of shape {mask.shape}"
        )
    return flags, np.ascontiguousarray(mask, bool)


def path_filter(
    window: tuple[float, float] | None,
    heading: float | None,
    max_heading_error: float | None,
    max_distance: float,
) -> Filter:
    """A segdist_filter."""
    max_distance = limit(max_distance, "max_distance")
    flags = _DISTANCE if max_distance < math.inf else 0
    bounds = direction = (0.0, 0.0)
    if window is not None:
        if np.shape(window) != (2,):
            raise ValueError(f"window: expected a pair (s_min, s_max), got shape {np.shape(window)}")
        flags |= _WINDOW
        bounds = number(window[0], "window"), number(window[1], "window")
        if bounds[0] > bounds[1]:
            raise ValueError(f"window: expected s_min <= s_max, got {bounds}")
    if (heading is None) != (max_heading_error is None):
        raise TypeError("expected both heading and max_heading_error, or neither")
    if heading is not None:
        flags |= _HEADING
        direction = finite(heading, "heading"), limit(max_heading_error, "max_heading_error")
    return flags, *bounds, *direction, max_distance
