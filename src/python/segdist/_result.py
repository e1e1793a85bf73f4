"""What all results can do.

The C library answers in structs, which a result's `_layout` describes. A field that is kept must hold only its own
memory, so each gets an array of its own. A batch of millions fills those arrays as it goes. Any other fills one
array of structs, and a field is copied out of that when first read.
"""

import dataclasses
import math
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from segdist._labels import Labels, named
from segdist._points import BatchShape

R = TypeVar("R", bound="Result")

_FLAGS = "clear inside on_boundary before_start past_end at_window_edge folded".split()
_NUMBERS = "segment query_segment".split()  # in which -1 is none
# Filling every field as a batch goes is quicker than copying one later if the batch has so many answers, and is so many
# times the size of its buffer. With fewer, the small pages at the ends of the arrays cost more than the copy.
_MANY_ANSWERS, _MANY_CHUNKS = 1 << 22, 4


def struct(points: str = "", doubles: str = "", integers: str = "") -> np.dtype[np.void]:
    fields: list[Any] = [(name, "f8", 2) for name in points.split()]
    fields += [(name, "f8") for name in doubles.split()] + [(name, "i4") for name in integers.split()]
    return np.dtype(fields)


def refuse_bad(is_bad: NDArray[np.bool_], way_out: str) -> None:
    """Raises for the first query that is bad."""
    if is_bad.any():
        place = ", ".join(map(str, np.argwhere(np.atleast_1d(is_bad))[0]))
        raise ValueError(
            f"the query at position {place} is bad, so it is not known to be free: a coordinate is missing, NaN, "
            f"infinite or over 1e100, or an axis is no unit vector. {way_out}"
        )


class Result:
    __dataclass_fields__: ClassVar[dict[str, Any]]
    _layout: ClassVar[np.dtype[np.void]]

    _query_labels: Labels = None
    _feature_labels: Labels = None
    # Of a result that was selected from another: the first one's shape, and each element's flat position there.
    _origin: tuple[BatchShape, NDArray[np.intp]] | None = None

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            held = self.__dict__
            structs = held.get("_structs")
            if structs is not None and name in self.__dataclass_fields__:
                # A view that holds at most twice its size is not worth a copy, which would slow `locate` by a third.
                values = structs[name]
                held.setdefault(name, (values if structs.nbytes <= 2 * values.nbytes else values.copy())[()])
                if held.keys() >= self.__dataclass_fields__.keys():
                    held.pop("_structs", None)
            return object.__getattribute__(self, name)

    def _field(self, name: str) -> NDArray[Any]:
        """A field, without copying it if it has not been read."""
        structs = vars(self).get("_structs")
        return np.asarray(getattr(self, name) if structs is None or name in vars(self) else structs[name])

    @property
    def _shape(self) -> BatchShape:
        name = next(name for name in self._layout.names or () if not self._layout[name].shape)
        return self._field(name).shape

    @cached_property
    def _places(self) -> NDArray[np.intp]:
        return np.arange(math.prod(self._shape)).reshape(self._shape)

    def _is_found(self) -> Any:
        return getattr(self, "matched", True)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("the result of a single query has no length")
        return self._shape[0]

    def __getitem__(self: R, key: Any) -> R:
        """Some of the answers, chosen as from a NumPy array: `hits[hits.matched]`, `hits[:, 0]`."""
        shape, places = self._shape, self._places[key]
        chosen = object.__new__(type(self))
        for name in self.__dataclass_fields__:
            values = self._field(name)
            # `take` would first copy the whole of a field that is still among the structs.
            vars(chosen)[name] = values.reshape(-1, *values.shape[len(shape) :])[np.asarray(places)][()]
        origin = (shape, places) if self._origin is None else (self._origin[0], self._origin[1][key])
        vars(chosen).update(_origin=origin, _query_labels=self._query_labels, _feature_labels=self._feature_labels)
        return chosen

    def __getstate__(self) -> dict[str, Any]:
        names = *self.__dataclass_fields__, "_origin", "_query_labels", "_feature_labels"
        return {name: getattr(self, name) for name in names}

    def _rows(self) -> Any:
        """The pandas index of the table."""
        import pandas

        shape = (self._shape if self._origin is None else self._origin[0]) or (1,)
        labels = range(shape[0]) if self._query_labels is None else self._query_labels
        rows = labels if isinstance(labels, pandas.Index) else pandas.Index(labels)
        if self._origin is None and len(shape) == 1:
            return rows
        places = np.unravel_index(np.ravel(self._places if self._origin is None else self._origin[1]), shape)
        if len(shape) == 1:
            return rows[places[0]]
        levels = [rows.get_level_values(level)[places[0]] for level in range(rows.nlevels)]
        return pandas.MultiIndex.from_arrays([*levels, *places[1:]])

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each answer, and missing values where nothing matched.

        Its index has the queries' labels, or their positions, and for `search` the rank as a further level. A
        feature is given by its label if it has one, and a point as two columns, such as `point_x` and `point_y`.
        """
        import pandas

        is_found = np.ravel(self._is_found())
        columns: dict[str, Any] = {}
        for name in (field.name for field in dataclasses.fields(self) if field.repr):
            values = self._field(name)
            if values.ndim > len(self._shape):
                for axis, suffix in enumerate("xy"):
                    columns[f"{name}_{suffix}"] = np.where(is_found, values[..., axis].ravel(), np.nan)
            elif values.dtype.kind == "f":
                columns[name] = np.where(is_found, values.ravel(), np.nan)
            elif name.endswith("feature"):
                columns[name] = named(values.flatten(), self._feature_labels)
            else:
                columns[name] = named(values.flatten(), None) if name in _NUMBERS else values.flatten()
        columns |= {name: np.ravel(getattr(self, name)) for name in _FLAGS if hasattr(type(self), name)}
        return pandas.DataFrame(columns).set_axis(self._rows())


def room_for(kind: type[Result], shape: BatchShape) -> NDArray[np.void]:
    return np.empty(shape, kind._layout)


class Fields(NamedTuple):
    """Room for answers in an array for each field. The binding answers in `buffer`, and copies from there."""

    size: int
    buffer: NDArray[np.void]
    arrays: list[tuple[int, NDArray[Any], str]]  # each with its offset in a struct, and its name


Room: TypeAlias = NDArray[np.void] | Fields


def room_in_chunks(kind: type[Result], shape: BatchShape, chunk: Callable[[], int]) -> Room:
    """As `room_for`, where the binding takes `Answers`. It is fastest with `chunk()` queries at a time."""
    layout, size = kind._layout, math.prod(shape)
    if size < _MANY_ANSWERS or shape[0] < _MANY_CHUNKS * chunk():
        return np.empty(shape, layout)
    fields = [(name, field) for name, field in (layout.fields or {}).items() if name in kind.__dataclass_fields__]
    arrays = [(field[1], np.empty(shape, field[0]), name) for name, field in fields]
    return Fields(size, np.empty((chunk(), *shape[1:]), layout), arrays)


def result(kind: type[R], room: Room, queries: Labels = None, features: Labels = None, **others: NDArray[Any]) -> R:
    """`queries` and `features` are their labels, and `others` the fields that the structs lack."""
    made = object.__new__(kind)
    held = made.__dict__
    held["_query_labels"] = queries
    held["_feature_labels"] = features
    if isinstance(room, Fields):
        held.update({name: array for _, array, name in room.arrays})
    else:
        held["_structs"] = room
    for name, array in others.items():
        held[name] = array[()]
    return made
