"""Layers for the tests of joins, and their exact distances."""

import math

import geopandas
import numpy as np
import shapely

from support import segments_of, squared_distance


def frame(geometries, crs=None, index=None, **columns):
    return geopandas.GeoDataFrame(columns, geometry=list(geometries), crs=crs, index=index)


def on_lattice(rng, count, side=14):
    """Geometries of every kind on so few points that many touch, overlap, enclose each other or tie."""

    def points(size):
        return rng.integers(0, side, 2) + rng.integers(-1, 2, (size, 2)).cumsum(axis=0)

    def box(least=1):
        low = rng.integers(0, side, 2)
        return shapely.box(*low, *(low + rng.integers(least, least + 4, 2)))

    def with_hole():
        shell = box(5)
        return shell.difference(shell.buffer(-1, join_style="mitre"))

    def line():
        return shapely.LineString(points(3) + np.array([(0, 0), (0, 0), (3, 0)]))

    kinds = [
        lambda: shapely.Point(points(1)),
        line,
        box,
        with_hole,
        lambda: shapely.MultiPoint([points(1)[0], points(1)[0]]),
        lambda: shapely.MultiLineString([line(), line()]),
        lambda: shapely.GeometryCollection([shapely.Point(points(1)), box(), line(), shapely.LineString()]),
        lambda: shapely.MultiPolygon([box(), shapely.transform(box(), lambda xy: xy + 2 * side)]),
        lambda: (None, shapely.Polygon(), shapely.Point())[rng.integers(3)],
    ]
    return np.array([kinds[i % len(kinds)]() for i in rng.permutation(count)], object)


def exact_squares(left, right):
    """Every pair's squared distance, which is inf for a missing geometry. GEOS decides what meets, which is exact on a lattice."""

    def square(p, q, edges, segments):
        if not (edges and segments):
            return math.inf
        if any(shapely.intersects(part, shapely.get_parts(q)).any() for part in shapely.get_parts(p)):
            return 0
        ends = [
            (end, *other)
            for own, others in ((edges, segments), (segments, edges))
            for one in own
            for end in one
            for other in others
        ]
        points, lines = shapely.points([end[0] for end in ends]), shapely.linestrings([end[1:] for end in ends])
        rough = shapely.distance(points, lines)
        return min(squared_distance(*ends[i]) for i in np.flatnonzero(rough <= rough.min() + 1e-6))

    tables = [[list(segments_of([geometry]).values()) for geometry in layer] for layer in (left, right)]
    return [
        [square(p, q, edges, segments) for q, segments in zip(right, tables[1])] for p, edges in zip(left, tables[0])
    ]


def nearest_rows(squares, k=1):
    """The pairs of each row's k least values and their ties."""
    rows = []
    for i, row in enumerate(squares):
        kth = sorted(row)[min(k, len(row)) - 1]
        rows += [(i, j) for j, value in enumerate(row) if value <= kth and value < math.inf]
    return rows


def rows_of(joined):
    return list(zip(joined.index.tolist(), joined["index_right"].tolist()))
