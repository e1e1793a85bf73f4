"""Geometry in the layout that the C library takes."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segdist._labels import Labels
from segdist._points import Columns
from segdist._systems import System

CoreFeatures: TypeAlias = tuple[Columns, NDArray[np.int32], NDArray[np.int32]]

# The bits of a part's role. Pickles hold them.
STARTS_POLYGON = 1  # it is filled with the parts that follow, and apart from those before
RING = 2  # its type says that it bounds a polygon
LINE = 4  # its type says that it is a line

_MAX_COORDINATE = 1e100


def offsets_of(counts: ArrayLike) -> NDArray[np.int32]:
    counts = np.asarray(counts, np.int64)
    offsets = np.zeros(len(counts) + 1, np.int64)
    counts.cumsum(out=offsets[1:])
    if offsets[-1] >= 2**31:
        raise ValueError("expected at most 2**31 - 1 vertices and parts")
    return offsets.astype(np.int32)


def owners(offsets: NDArray[Any], items: Any) -> Any:
    """The run that holds each of these items."""
    return np.searchsorted(offsets, items, "right") - 1


def run_starts(offsets: NDArray[Any], count: int) -> NDArray[np.bool_]:
    """Whether each of `count` items is the first of a run."""
    is_first = np.zeros(count + 1, bool)
    is_first[offsets] = True
    return is_first[:-1]


@dataclass(frozen=True)
class Features:
    """Part i has vertices[parts[i]:parts[i + 1]], and feature j has parts features[j] to features[j + 1] - 1."""

    vertices: NDArray[np.float64]
    parts: NDArray[np.int32]
    features: NDArray[np.int32]
    roles: NDArray[np.uint8]  # of each part
    is_single: bool = False  # one geometry was given, and no sequence of them
    system: System | None = None
    labels: Labels = None
    name: str = "geometry"  # of the argument

    def __len__(self) -> int:
        return len(self.features) - 1

    @property
    def y(self) -> NDArray[np.float64]:
        return self.vertices[:, 1]

    def for_core(self) -> CoreFeatures:
        return (self.vertices[:, 0], self.vertices[:, 1]), self.parts, self.features

    def has_role(self, role: int) -> NDArray[np.bool_]:
        return (self.roles & role).astype(bool)

    def polygons(self) -> NDArray[np.int32]:
        """The offsets of the polygons among the parts, if all are rings."""
        is_first = self.has_role(STARTS_POLYGON) | run_starts(self.features, len(self.roles))
        return np.append(np.flatnonzero(is_first), len(self.roles)).astype(np.int32)

    def feature_of_vertex(self, vertices: Any) -> Any:
        return owners(self.features, owners(self.parts, vertices))

    def checked(self) -> "Features":
        """Names the place of a bad coordinate, which the C library's status would not."""
        if not -_MAX_COORDINATE <= self.vertices.min(initial=0) <= self.vertices.max(initial=0) <= _MAX_COORDINATE:
            vertex = int(np.argmin(np.abs(self.vertices) <= _MAX_COORDINATE)) // 2
            place = f"vertex {vertex}" if self.is_single else f"feature {self.feature_of_vertex(vertex)}"
            found = tuple(self.vertices[vertex].tolist())
            raise ValueError(f"{self.name}: expected finite coordinates up to 1e100, got {found} in {place}")
        return self

    def closed(self) -> "Features":
        """Each ring with its first vertex repeated at its end, if it was not."""
        if not np.count_nonzero(self.roles & RING):
            return self
        starts, ends = self.parts[:-1], self.parts[1:]
        is_open = self.has_role(RING) & (ends > starts)
        is_open[is_open] = (self.vertices[starts[is_open]] != self.vertices[ends[is_open] - 1]).any(axis=1)
        if not is_open.any():
            return self
        vertices = np.insert(self.vertices, ends[is_open], self.vertices[starts[is_open]], axis=0)
        return replace(self, vertices=vertices, parts=offsets_of(ends - starts + is_open))

    def only(self, kept: NDArray[np.bool_]) -> "Features":
        """The same features with some of their parts."""
        if kept.all():
            return self
        sizes = np.diff(self.parts)
        return replace(
            self,
            vertices=self.vertices[np.repeat(kept, sizes)],
            parts=offsets_of(sizes[kept]),
            features=offsets_of(kept)[self.features],
            roles=self.roles[kept],
        )

    def feature(self, position: int) -> "Features":
        first, end = self.features[position : position + 2]
        parts = self.parts[first : end + 1]
        vertices = self.vertices[parts[0] : parts[-1]]
        return Features(vertices, parts - parts[0], offsets_of([end - first]), self.roles[first:end])
