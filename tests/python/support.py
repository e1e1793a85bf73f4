"""Generated geometry, and answers that owe nothing to segdist."""

import dataclasses
import itertools
from fractions import Fraction

import numpy as np
import shapely
from numpy.testing import assert_array_equal

SQUARE = np.array([(0.0, 0.0), (4, 0), (4, 4), (0, 4)])


def walk(rng, count):
    return rng.uniform(0, 100, 2) + rng.normal(0, 4, (count, 2)).cumsum(axis=0)


def polygon_with_hole(rng):
    centre = shapely.Point(rng.uniform(0, 100, 2))
    return centre.buffer(rng.uniform(8, 20), quad_segs=2).difference(centre.buffer(3, quad_segs=1))


def mixed_features(rng, count=60):
    """Every kind of Shapely geometry, with empty and missing ones."""

    def line():
        return shapely.LineString(walk(rng, rng.integers(2, 7)))

    kinds = [
        line,
        lambda: None,
        lambda: shapely.MultiLineString([line() for _ in range(4)]),
        shapely.LineString,
        lambda: polygon_with_hole(rng),
        lambda: shapely.MultiPolygon([polygon_with_hole(rng), shapely.Polygon(walk(rng, 3))]),
        lambda: shapely.Point(walk(rng, 1)),
        lambda: shapely.MultiPoint(walk(rng, 3)),
        lambda: shapely.GeometryCollection([line(), shapely.Point(), shapely.GeometryCollection([line()])]),
        lambda: shapely.LinearRing(walk(rng, 4)),
        lambda: shapely.force_3d(line(), 7),
        shapely.GeometryCollection,
    ]
    return [kinds[i % len(kinds)]() for i in range(count)]


def parts_of(geometry):
    if geometry is None or geometry.is_empty:
        return []
    if hasattr(geometry, "geoms"):
        return [part for inner in geometry.geoms for part in parts_of(inner)]
    rings = [geometry.exterior, *geometry.interiors] if geometry.geom_type == "Polygon" else [geometry]
    return [np.array(ring.coords)[:, :2] for ring in rings]


def segments_of(geometries):
    """The ends of every segment, by (feature, segment), in the order of the input."""
    table = {}
    for feature, geometry in enumerate(geometries):
        ends = [pair for p in parts_of(geometry) for pair in (itertools.pairwise(p) if len(p) > 1 else [(*p, *p)])]
        table.update({(feature, segment): pair for segment, pair in enumerate(ends)})
    return table


def squared_distance(p, a, b):
    """Exact."""
    px, py, ax, ay, bx, by = (Fraction(float(x)) for x in (*p, *a, *b))
    dx, dy = bx - ax, by - ay
    t = min(max(((px - ax) * dx + (py - ay) * dy) / (dx * dx + dy * dy), 0), 1) if dx or dy else 0
    return (px - ax - t * dx) ** 2 + (py - ay - t * dy) ** 2


def ranking(table, p, distinct=False):
    """The names of the segments, nearest first. A tie keeps the table's order."""
    names = sorted(table, key=lambda name: squared_distance(p, *table[name]))
    if not distinct:
        return names
    firsts = {}
    for name in names:
        firsts.setdefault(name[0], name)
    return list(firsts.values())


def names(hits):
    return [name for name in zip(hits.feature.tolist(), hits.segment.tolist()) if name[0] >= 0]


def assert_same(found, expected):
    assert type(found) is type(expected)
    for field in dataclasses.fields(expected):
        assert_array_equal(getattr(found, field.name), getattr(expected, field.name), field.name, strict=True)
