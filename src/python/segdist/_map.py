"""What Index and Region have in common."""

from segdist import _core
from segdist._arguments import thread_count
from segdist._features import Features


class Map:
    """A handle that is made from features."""

    def _build(self, features: Features, region_flags: int | None, threads: int) -> None:
        threads = thread_count(threads)
        self._core = _core.Map(features.for_core(), region_flags, threads)
        self._input, self._threads = features, threads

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
        return self._core.memory() + given.vertices.nbytes + given.parts.nbytes + given.features.nbytes

    def __repr__(self) -> str:
        return f"<segdist.{type(self).__name__} of {self.feature_count} features, {self.segment_count} segments>"
