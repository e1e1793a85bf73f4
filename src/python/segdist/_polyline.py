"""What Path, Shape and Frame have in common."""

from typing import Any, ClassVar, Generic, TypeVar

from segdist._arguments import thread_count
from segdist._features import Features
from segdist._geometry import GeometryLike, read_polyline
from segdist._handle import Handle
from segdist._pickling import State, load_vertices, to_bytes
from segdist._points import Columns
from segdist._systems import Space, Use

_Core = TypeVar("_Core")


class Polyline(Handle, Generic[_Core]):
    """A handle that is made from one run of vertices."""

    __slots__ = ("_flags", "_held")

    _use: ClassVar[Use] = Use.MEASURES_IN_PLANE  # what making one does with the vertices

    def _create(self, vertices: Columns) -> _Core:
        raise NotImplementedError

    def _build(self, line: Features, flags: int, threads: int, crs: Any, planar: bool) -> None:
        self._flags, self._threads = flags, thread_count(threads)
        self._hold(line, crs, planar)

    def _hold(self, line: Features, crs: Any, planar: bool) -> None:
        space = Space(line, crs=crs, planar=planar)
        space.admit(self._use)
        # One assignment, so that no thread sees a handle with another's vertices.
        self._held: tuple[_Core, Features] = self._create(line.for_core()[0]), line
        self._space = space

    def set(self, vertices: GeometryLike) -> None:
        """Replaces the vertices, and keeps the options and any `crs`. A running query finishes on the old ones."""
        system = self._space.system
        self._hold(read_polyline(vertices), None if system is None else system.text, self._space.planar)

    @property
    def _core(self) -> _Core:
        return self._held[0]

    def __repr__(self) -> str:
        return f"<segdist.{type(self).__name__} of {len(self._held[1].vertices)} vertices>"

    def _save(self) -> State:
        return {"flags": self._flags, "vertices": to_bytes(self._held[1].vertices)}

    def _load(self, state: State) -> None:
        line = read_polyline(load_vertices(state))
        self._build(line, state["flags"], state["threads"], state["crs"], state["planar"])
