"""What Path, Shape and Frame have in common."""

from collections.abc import Callable
from typing import Generic, TypeVar

from segdist._arguments import thread_count
from segdist._features import GeometryLike, read_polyline
from segdist._pickling import State, check_version, load_vertices, new_state, to_bytes
from segdist._points import Columns
from segdist._results import Floats

_Core = TypeVar("_Core")


class Polyline(Generic[_Core]):
    """A handle that is made from one run of vertices."""

    _create: Callable[[Columns, int, int], _Core]

    def __init__(self, vertices: GeometryLike, flags: int, threads: int) -> None:
        self._flags, self._threads = flags, thread_count(threads)
        self.set(vertices)

    def set(self, vertices: GeometryLike) -> None:
        """Replaces the vertices and keeps the options. A query that is running finishes on the old ones."""
        copy = read_polyline(vertices)
        # One assignment, so that no thread sees a handle with another's vertices.
        self._held: tuple[_Core, Floats] = (
            self._create((copy[:, 0], copy[:, 1]), self._flags, self._threads),
            copy,
        )

    @property
    def _core(self) -> _Core:
        return self._held[0]

    def __repr__(self) -> str:
        return f"<segdist.{type(self).__name__} of {len(self._held[1])} vertices>"

    def __getstate__(self) -> State:
        return new_state(threads=self._threads, flags=self._flags, vertices=to_bytes(self._held[1]))

    def __setstate__(self, state: State) -> None:
        check_version(state)
        Polyline.__init__(self, load_vertices(state), state["flags"], state["threads"])
