"""The labels that pandas gave to features or queries. Everything else numbers them by position."""

import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# A pandas Index, the range or list that one was pickled as, or None.
Labels: TypeAlias = Any


def labels_of(value: Any) -> Labels:
    pandas = sys.modules.get("pandas")
    return value.index if pandas is not None and isinstance(value, (pandas.Series, pandas.DataFrame)) else None


def plain(labels: Labels) -> range | list[Any] | None:
    """The labels without their pandas Index, for a pickle."""
    if labels is None or isinstance(labels, (range, list)):
        return labels
    return range(labels.start, labels.stop, labels.step) if hasattr(labels, "step") else list(labels.tolist())


def _covering(labels: Labels, count: int) -> Any:
    """A pandas Index of at least `count` features. Labels that are positions go on for features that were put."""
    import pandas

    index = labels
    if not isinstance(labels, pandas.Index):
        # A MultiIndex would pad tuples of different lengths.
        is_ragged = isinstance(labels, list) and len({len(label) for label in labels if isinstance(label, tuple)}) > 1
        index = pandas.Index(labels, tupleize_cols=not is_ragged)
    if count <= len(index):
        return index
    if not index.equals(pandas.RangeIndex(len(index))):
        raise ValueError(f"the features from {len(index)} on were added by put() and have no labels; use positions")
    return pandas.RangeIndex(count)


def aligned(series: Any, labels: Labels, count: int, name: str) -> Any:
    """A pandas Series in the order of the `count` things that have these labels."""
    index = _covering(labels, count)
    if series.index.equals(index):
        return series
    by_position = "To match by position, pass its to_numpy()."
    for side in (series.index, index):
        if not side.is_unique:
            repeated = side[side.duplicated()].tolist()[0]
            raise ValueError(f"{name}: cannot be aligned by label, as {repeated!r} is repeated. {by_position}")
    places = series.index.get_indexer(index)
    if (places < 0).any():
        raise ValueError(f"{name}: the label {index[places < 0].tolist()[0]!r} is missing. {by_position}")
    return series.iloc[places]


def named(positions: NDArray[Any], labels: Labels) -> Any:
    """A pandas array of the label at each position, which is missing at -1. Integers stay integers."""
    import pandas

    if labels is None:
        return pandas.arrays.IntegerArray(positions, positions < 0)
    index = _covering(labels, int(positions.max(initial=-1)) + 1).to_flat_index()
    lacks_missing = isinstance(index.dtype, np.dtype) and index.dtype.kind in "iub"
    values = pandas.array(np.asarray(index)) if lacks_missing else index.array
    return values.take(positions, allow_fill=True)
