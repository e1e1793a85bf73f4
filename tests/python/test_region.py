import gc

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import SQUARE, assert_same, names, parts_of, polygon_with_hole

HOLE = SQUARE / 2 + 1


@pytest.fixture
def polygons(rng):
    """They overlap, and some have two parts or none."""
    kinds = [
        lambda: polygon_with_hole(rng),
        lambda: None,
        lambda: polygon_with_hole(rng).symmetric_difference(polygon_with_hole(rng)),
        shapely.Polygon,
        lambda: shapely.box(*(corner := rng.integers(0, 80, 2)), *corner + 20),
    ]
    return np.array([kinds[i % 5]() for i in range(30)])


@pytest.fixture
def points(rng):
    return np.concatenate([rng.uniform(0, 100, (5000, 2)), rng.integers(0, 100, (5000, 2))])


def test_locate_agrees_with_shapely(polygons, points):
    covers = shapely.intersects_xy(polygons, points[:, :1], points[:, 1:])
    contains = shapely.contains_xy(polygons, points[:, :1], points[:, 1:])
    region = segdist.Region(polygons, threads=2)
    found = region.locate(points)
    assert_array_equal(found.feature, np.where(covers.any(axis=1), covers.argmax(axis=1), -1))
    assert_array_equal(found.matched, covers.any(axis=1))
    assert_array_equal(found.inside, contains[range(len(points)), found.feature] & found.matched)
    assert_array_equal(found.on_boundary, found.matched & ~found.inside)
    assert found.on_boundary.any()
    assert_array_equal(region.locate_all(points), np.array(np.nonzero(covers)), strict=True)
    assert_array_equal(region.locate_all(points, boundary=False), np.nonzero(contains))


def test_signed_distance_agrees_with_shapely(polygons, points):
    points = points[:1000]
    distances = shapely.distance(shapely.points(points)[:, None], shapely.boundary(polygons))
    covers = shapely.intersects_xy(polygons, points[:, :1], points[:, 1:])
    found = segdist.Region(polygons).distance(points)
    assert_allclose(found.distance, np.nanmin(distances, axis=1) * np.where(covers.any(axis=1), -1, 1), atol=1e-12)
    assert_allclose(abs(found.distance), distances[range(1000), found.outline_feature], atol=1e-12)
    assert_array_equal(found.feature, np.where(covers.any(axis=1), covers.argmax(axis=1), found.outline_feature))


def test_signed_distance_names_a_neighbours_segment():
    region = segdist.Region([[SQUARE, HOLE], SQUARE + np.array([4, 0])])
    found = region.distance([(2, 2.5), (4.5, 2), (6, 2), (20, 2), (np.nan, 0)], 1)
    assert_array_equal(found.distance, [0.5, -0.5, -np.inf, np.inf, np.nan])
    assert found.feature.tolist() == [0, 1, 1, -1, -1]
    assert (found.outline_feature.tolist(), found.segment.tolist()) == ([0, 0, 1, -1, -1], [6, 1, -1, -1, -1])
    assert found.gradient[:2].tolist() == [[0, -1], [-1, 0]]
    assert found.matched.tolist() == [True, True, True, False, False]
    assert found.inside.tolist() == [False, True, True, False, False]


def test_the_outline_is_the_index_of_the_polygons(polygons, points):
    open_rings = [[ring[:-1] for ring in parts_of(polygon)] for polygon in polygons]
    outline, index = segdist.Region(open_rings).outline, segdist.Index(polygons, solid=False)
    assert_same(outline.search(points, k=3, distinct=True), index.search(points, k=3, distinct=True))
    assert_array_equal(outline.within(points, 3), index.within(points, 3))


def test_the_outline_outlives_its_region():
    outline = segdist.Region(SQUARE).outline
    gc.collect()
    others = [segdist.Region(SQUARE + 50) for _ in range(20)]
    hits = outline.nearest([(-1, 1)])
    assert (names(hits), hits.along.tolist(), others[0].segment_count) == ([(0, 3)], [15], 4)
    with pytest.raises(TypeError, match="cannot be edited"):
        outline.put(0, 0, (0, 0), (1, 1))
    with pytest.raises(TypeError, match="cannot be edited"):
        outline.remove(0)


def test_fill_rules():
    assert not segdist.Region([[SQUARE, HOLE]]).locate((2, 2)).matched
    assert segdist.Region([[SQUARE, HOLE]], nonzero=True).locate((2, 2)).inside
    assert not segdist.Region([[SQUARE, HOLE[::-1]]], nonzero=True).locate((2, 2)).matched


def test_rings_of_under_three_vertices_are_all_boundary():
    region = segdist.Region([[(0, 0)], [], [(1, 1), (3, 3)]])
    found = region.locate([(0, 0), (2, 2), (1, 2), (np.nan, 0)])
    assert (found.feature.tolist(), found.on_boundary.tolist()) == ([0, 2, -1, -1], [True, True, False, False])
    assert region.locate_all((2, 2)).tolist() == [2]
    assert region.locate_all([(np.nan, 0)]).shape == (2, 0)


def test_lines_have_no_area():
    line = shapely.LineString(SQUARE + 10)
    collection = shapely.GeometryCollection([line, shapely.Polygon(SQUARE)])
    region = segdist.Region([collection, shapely.LinearRing(SQUARE + 20), shapely.LineString()])
    assert region.locate([(1, 1), (12, 12), (22, 22)]).feature.tolist() == [0, -1, 1]
    with pytest.raises(TypeError, match="expected polygons, got a LineString as feature 1"):
        segdist.Region([collection, line])
