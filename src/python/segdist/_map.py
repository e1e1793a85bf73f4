"""What Index and Region have in common."""

from segdist import _core, _earth
from segdist._arguments import thread_count
from segdist._features import RING, Features
from segdist._handle import Handle
from segdist._systems import Space


class Map(Handle):
    """A handle that is made from features."""

    __slots__ = ("_core", "_input")

    def _build(self, features: Features, space: Space, threads: int, *, solid: bool, flags: int | None = None) -> None:
        """`flags` are those of a region, and None makes an index."""
        threads = thread_count(threads)
        given = features if space.semi_axes is None else _earth.snapped(features)
        is_ring = given.has_role(RING)
        rings, earth = given.only(is_ring), None
        if space.semi_axes is not None:
            steps = _earth.steps_of(given)
            rings = _earth.drawn_on_map(rings)
            earth = *space.semi_axes, steps, _earth.stretches_of(given, steps, rings, flags or 0)
        is_filled = flags is not None or (solid and is_ring.any())
        fill = (rings.for_core(), rings.polygons(), flags or 0) if is_filled else None
        self._core = _core.Map(given.for_core(), fill, earth, flags is not None, threads)
        self._input, self._space, self._threads = features, space, threads

    @property
    def feature_count(self) -> int:
        """How many features were given, empty ones included, or one more than the highest that was put."""
        return self._core.feature_count()

    @property
    def segment_count(self) -> int:
        """How many segments are held."""
        return self._core.segment_count()

    @property
    def nbytes(self) -> int:
        """About how much memory is held, with the copy of the input."""
        given = self._input
        return self._core.memory() + sum(a.nbytes for a in (given.vertices, given.parts, given.features, given.roles))

    def __repr__(self) -> str:
        system = "" if self._space.system is None else f" in {self._space.system.name}"
        counts = f"{self.feature_count} features, {self.segment_count} segments"
        return f"<segdist.{type(self).__name__} of {counts}{system}>"
