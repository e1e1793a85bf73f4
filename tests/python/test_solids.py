"""Polygons are solid in an index, and a feature of several is their union."""

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import SQUARE, mixed_features, names, walk

BOX, HOLE = shapely.Polygon(SQUARE), SQUARE / 2 + 1


def distances(queries, features):
    """Shapely's, with inf for a feature that is missing or empty."""
    return np.nan_to_num(shapely.distance(queries[:, None], np.array(features)), nan=np.inf, posinf=np.inf)


@pytest.mark.parametrize("threads", [1, 2])
def test_points_agree_with_shapely(rng, threads):
    features, points = mixed_features(rng), shapely.points(rng.uniform(0, 100, (1500, 2)))
    truth, index = distances(points, features), segdist.Index(features, threads=threads)
    hits = index.nearest(points)
    assert_array_equal(hits.feature, truth.argmin(axis=1))
    assert_array_equal(hits.segment == -1, truth.min(axis=1) == 0)
    assert_array_equal(index.within(points, 3), np.nonzero(truth <= 3))
    mask = rng.random(len(features)) < 0.6
    for accept, kept in [(None, truth), (mask, np.where(mask, truth, np.inf))]:
        hits = index.search(points, k=4, distinct=True, accept=accept)
        assert_array_equal(hits.feature, kept.argsort(kind="stable")[:, :4])
        assert_allclose(hits.distance, np.sort(kept)[:, :4], atol=1e-12)
        assert_array_equal(index.nearest(points, accept=accept).feature, kept.argmin(axis=1))


def test_segments_and_shapes_agree_with_shapely(rng):
    features, edges = mixed_features(rng, 24), np.array([walk(rng, 2) for _ in range(300)])
    index = segdist.Index(features)
    found = index.nearest_to_segment(edges[:, 0], edges[:, 1])
    truth = distances(shapely.linestrings(edges), features)
    assert_allclose(found.distance, truth.min(axis=1), atol=1e-12)
    assert_array_equal(found.feature, truth.argmin(axis=1))
    truth = distances(shapely.polygons(SQUARE + edges[:, :1]), features)
    for shape in (segdist.Shape(SQUARE), segdist.Shape([(2, 2), *SQUARE], convex=True)):
        found = index.contact(shape, edges[:, 0])
        assert_allclose(found.distance, truth.min(axis=1), atol=1e-12)
        assert_array_equal(found.feature, truth.argmin(axis=1))
        assert (found.matched & (found.segment == -1)).any()
        assert_array_equal(index.contact(shape, edges[:, 0], 0, any_match=True).clear, truth.min(axis=1) > 0)


def test_what_an_interior_reports():
    index = segdist.Index([shapely.Polygon(SQUARE, [HOLE])])
    hits = index.nearest([(0.5, 2), (0, 2), (2, 2)])
    assert (names(hits), hits.distance.tolist()) == ([(0, -1), (0, 3), (0, 4)], [0, 0, 1])
    assert hits.point[0].tolist() == [0.5, 2]
    assert np.isnan([hits.t[0], hits.along[0]]).all()
    assert names(index.search((0.25, 2), k=2)) == [(0, -1), (0, 3)]
    assert index.nearest((0.25, 2), accept=lambda _, __, segment: segment >= 0).distance == 0.25


def test_queries_about_segments_see_the_rings():
    index = segdist.Index(BOX)
    assert index.cast((2, 2), (6, 2)).fraction == 0.5
    assert index.select(segdist.Shape(HOLE)).size == index.segments_within((2, 2), 1)[0].size == 0
    assert index.farthest([(2, 2)]).distance == 2


def test_what_keeps_only_the_rings():
    _, vertices, offsets = shapely.to_ragged_array([BOX])
    hollow = segdist.Index(BOX, solid=False), segdist.Index(vertices, offsets), segdist.Index(BOX.exterior)
    assert [index.nearest((1, 2)).distance for index in (*hollow, segdist.Region(BOX).outline)] == [1] * 4
    assert segdist.Index([SQUARE + 9, [BOX, SQUARE + 20]]).nearest([(1, 2), (21, 21)]).distance.tolist() == [0, 1]


def test_a_solid_is_removed_whole_or_not_at_all():
    index = segdist.Index([BOX, shapely.LineString([(9, 0), (9, 4)])])
    for edit in (lambda: index.put([1, 0], 0, (0, 0), (1, 1)), lambda: index.remove([1, 0], 0)):
        with pytest.raises(ValueError, match="feature 0 is a solid"):
            edit()
    assert index.nearest((8, 2)).distance == 1
    assert index.remove(0) == 4
    assert (index.nearest((1, 2)).distance, index.within((1, 2), 1).size) == (8, 0)
    index.put(0, 0, (0, 0), (0, 4))
    assert index.nearest((1, 2)).distance == 1


OVERLAPPING = [shapely.Polygon(SQUARE), shapely.Polygon(SQUARE + np.array([2, 0]), [HOLE / 4 + (4.5, 1)])]
RINGS = [[SQUARE], [SQUARE + np.array([2, 0]), HOLE / 4 + (4.5, 1)]]


@pytest.mark.parametrize(
    "given",
    [
        (shapely.GeometryCollection(OVERLAPPING),),
        (shapely.MultiPolygon(OVERLAPPING),),
        ([OVERLAPPING],),
        ([RINGS],),
        shapely.to_ragged_array([shapely.MultiPolygon(OVERLAPPING)])[1:],
    ],
)
def test_overlapping_polygons_are_their_union(given):
    region, points = segdist.Region(*given), [(3, 2), (4, 2), (5, 1.5), (0, 2)]
    found = region.distance(points)
    assert found.inside.tolist() == region.locate(points).inside.tolist() == [True, True, False, False]
    assert found.distance.tolist() == [-1, 0, 0.25, 0]
    assert region.locate_all(points).tolist() == [[0, 1, 3], [0, 0, 0]]


def test_an_overlap_is_solid_once():
    index = segdist.Index(shapely.GeometryCollection(OVERLAPPING))
    assert names(index.search((3, 2), 0.5, k=3)) == [(0, -1)]
