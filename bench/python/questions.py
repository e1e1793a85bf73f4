"""The layers that the joins are timed on, made to fit a map of roads."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import geopandas
import numpy as np
import shapely

from compare import scattered


class Question(NamedTuple):
    """`kind` is "nearest", "dwithin", "intersects" or "crossings". The tables have their positions in i and j."""

    name: str
    kind: str
    left: Any
    right: Any
    distance: float


def beside(rng: np.random.Generator, roads: Any, count: int, spread: float) -> Any:
    vertices = shapely.get_coordinates(roads)
    return vertices[rng.integers(len(vertices), size=count)] + rng.normal(0, spread, (count, 2))


def buildings(rng: np.random.Generator, roads: Any, count: int) -> Any:
    """Rectangles of 8 to 20 m, at any angle."""
    corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    sides = rng.uniform(4, 10, (2, count, 1))
    turned = (sides[0] * corners.real + 1j * sides[1] * corners.imag) * np.exp(1j * rng.uniform(0, 7, (count, 1)))
    return shapely.polygons(beside(rng, roads, count, 40)[:, None] + np.stack([turned.real, turned.imag], axis=-1))


def lakes(rng: np.random.Generator, roads: Any, count: int) -> Any:
    """Wavy polygons of 400 vertices, which together cover about a third of the map."""
    width, height = np.diff(shapely.total_bounds(roads).reshape(2, 2), axis=0)[0]
    angles, phases = np.linspace(0, 2 * np.pi, 400, endpoint=False), rng.uniform(0, 7, (2, count, 1))
    radii = (
        math.sqrt(width * height / count)
        / 3
        * (1 + 0.3 * np.sin(3 * angles + phases[0]) + 0.1 * np.sin(17 * angles + phases[1]))
    )
    return shapely.polygons(
        scattered(rng, roads, count)[:, None] + radii[..., None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    )


def questions(rng: np.random.Generator, roads: Any, share: float) -> Iterator[Question]:
    """`share` scales the counts of points and buildings."""

    def question(name: str, kind: str, left: Any, right: Any, distance: float = 0) -> Question:
        tables = (
            geopandas.GeoDataFrame({column: np.arange(len(layer))}, geometry=layer, crs=32631)
            for column, layer in (("i", left), ("j", right))
        )
        return Question(f"{len(left):,} {name}", kind, next(tables), next(tables), distance)

    def points(count: int) -> Any:
        return shapely.points(scattered(rng, roads, int(count * share)))

    areas, shifted = lakes(rng, roads, 300), shapely.transform(roads, lambda xy: xy + np.array([37.3, 21.1]))
    yield question("scattered points to their nearest road", "nearest", points(10**6), roads)
    near_roads = shapely.points(beside(rng, roads, int(10**6 * share), 20))
    yield question("points beside roads to their nearest", "nearest", near_roads, roads)
    yield question("buildings to their nearest road", "nearest", buildings(rng, roads, int(10**5 * share)), roads)
    yield question("points to the nearest of 300 large polygons", "nearest", points(200_000), areas)
    yield question("lines within 50 m of lines", "dwithin", shifted, roads, 50)
    yield question("points within 2 km of lines", "dwithin", points(20_000), roads, 2000)
    yield question("lines that cross 300 polygons", "intersects", roads, areas)
    yield question("lines' crossing points with another network", "crossings", shifted, roads)
