"""Lines and polygons as the queries of an index, and slices of a path."""

import math

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal
from shapely import LineString, MultiLineString, Point, box

from layers import exact_squares, frame, on_lattice
from segdist import Index, Path, Region
from support import SQUARE, assert_same, mixed_features, segments_of


def test_nearest_and_within_match_exact_distances(rng):
    left, right = on_lattice(rng, 27), on_lattice(rng, 18)
    squares, index, table = np.array(exact_squares(left, right), object), Index(right), segments_of(right)
    limits, mask = rng.integers(0, 4, len(left)), rng.random(len(right)) < 0.6
    for accept, kept in [(None, True), (mask, mask), (lambda q, f, s: mask[f], mask)]:
        is_near = (squares <= limits[:, None] ** 2) & kept
        assert_array_equal(index.within(left, limits, accept=accept), np.nonzero(is_near))
        hits = index.nearest(left, limits, accept=accept)
        assert_array_equal(
            hits.feature, np.where(is_near.any(axis=1), np.where(is_near, squares, math.inf).argmin(axis=1), -1)
        )
        for query in np.flatnonzero(hits.matched):
            hit = hits[query]
            assert hit.distance == pytest.approx(math.sqrt(squares[query, hit.feature]), rel=2e-15, abs=0)
            assert shapely.distance(Point(hit.point), left[query]) == pytest.approx(hit.distance, abs=1e-12)
            if hit.segment >= 0:
                a, b = table[hit.feature, hit.segment]
                assert_allclose(hit.point, a + hit.t * (b - a), atol=1e-12)
    is_missing = shapely.is_missing(left) | shapely.is_empty(left)
    assert_array_equal(np.isnan(index.nearest(left).distance), is_missing)


def test_a_polygon_is_solid_on_either_side():
    ring = box(0, 0, 10, 10).difference(box(4, 4, 6, 6))
    others = [box(1, 1, 2, 2), box(4.5, 4.5, 5.5, 5.5), LineString([(7, 7), (8, 9)]), box(-1, -1, 11, 11)]
    assert Index([ring]).nearest(others).distance.tolist() == [0, 0.5, 0, 0]
    assert Index(others).within(ring, 0).tolist() == [0, 2, 3]
    assert Index([ring], solid=False).nearest(others).distance.tolist() == [1, 0.5, 1, 0]
    assert Region([ring]).outline.within(others, 0.5).tolist() == [[1, 3], [0, 0]]
    inner = Index(others[1:3]).nearest(ring)
    assert (inner.feature, inner.segment, inner.along, *inner.point) == (1, 0, 0, 7, 7)
    assert Index([ring]).nearest(others[2]).segment == -1


def test_a_point_in_a_large_polygon_is_nearer_than_one_beside_it():
    hits = Index.from_points([(90, 41), (101, 41)]).nearest([box(0, 0, 100, 100), box(103, 40, 105, 42)])
    assert (hits.feature.tolist(), hits.distance.tolist()) == ([0, 1], [0, 2])


def test_a_polygon_holds_many_points():
    xy = np.mgrid[-1:22, -1:22].reshape(2, -1).T
    is_held = (np.abs(xy - 10).max(axis=1) <= 10) & (np.abs(xy - 10).max(axis=1) >= 5)
    assert_array_equal(Index.from_points(xy).within(box(0, 0, 20, 20) - box(5, 5, 15, 15), 0), np.flatnonzero(is_held))


def test_edits_and_filters_of_single_segments_are_seen():
    index = Index(
        [LineString([(20, 0), (20, 5), (30, 5)]), box(-50, -50, 50, 50), LineString([(1, 1), (2, 2), (3, 1)])]
    )
    area = box(0, 0, 4, 4)
    index.remove(1)
    index.remove(2, 0)
    assert index.nearest(area).segment == 1
    assert index.within(area, 0, accept=lambda query, feature, segment: segment == 0).size == 0
    index.put(5, 3, (1, 3), (1, 9))
    index.put(0, 1, (0.5, 0.5), (0.6, 0.5))
    assert index.within(area, 0).tolist() == [0, 2, 5]
    assert index.crossings(area).point.tolist() == [[1, 4]]


def test_parts_of_a_query_are_compared_exactly():
    """The two distances round to the same double."""
    index = Index.from_points([(3, 2e-9), (103, 1e-9)])
    assert index.nearest(shapely.MultiPoint([(0, 0), (100, 0)])).feature == 1


def test_geoarrow_threads_and_labels_give_the_same_answers(rng):
    features = mixed_features(rng)
    lines = frame(
        shapely.linestrings(rng.uniform(0, 100, (900, 1, 2)) + rng.normal(0, 3, (900, 3, 2))),
        index=np.arange(900)[::-1],
    )
    index, shared = Index(features), Index(features, threads=3)
    for encoding in ("WKB", "geoarrow"):
        table = pa.table(lines.to_arrow(geometry_encoding=encoding))
        assert_same(shared.nearest(table), index.nearest(lines))
        assert_same(shared.crossings(table), index.crossings(lines))
    limits = pd.Series(rng.uniform(0, 3, 900))
    assert_array_equal(shared.within(lines, limits), index.within(lines, limits.to_numpy()[::-1]))
    found = index.crossings(lines)
    assert_array_equal(found.to_frame().index, lines.index[found.query])


def test_points_take_a_limit_each():
    index = Index([SQUARE])
    points = np.array([(2, -1), (2, -2), (np.nan, 0)], np.float32)
    assert_array_equal(index.nearest(points, [1, 1.5, 9]).distance, [1, np.inf, np.nan])
    assert index.within(points, [0.5, 2, 9]).tolist() == [[1], [0]]
    for limits in ([1, 2], [1, -1, 1], [1, np.nan, 1], [[1, 1, 1]]):
        with pytest.raises(ValueError, match="max_distance"):
            index.within(points, limits)


def test_a_bad_vertex_is_blank_or_named():
    index, lines = Index([SQUARE]), [LineString([(0, 9), (1, 9)]), LineString([(0, 0), (1e200, 0)])]
    assert_array_equal(index.nearest(lines).distance, [5, np.nan])
    for query in (index.crossings, lambda lines: index.within(lines, 1)):
        with pytest.raises(ValueError, match="feature 1"):
            query(lines)


RING = [(0, 2), (0, 0), (4, 0), (4, 4), (3, 4), (3, 1), (1, 1), (1, 2), (0, 2)]


@pytest.mark.parametrize(
    ("a", "b", "points"),
    [
        (LineString([(3, 2), (4, 2)]), LineString(RING), [(3, 2), (4, 2)]),
        (LineString([(0, 0), (1, 1), (2, 2)]), LineString([(0, 2), (1, 1), (2, 0)]), [(1, 1)]),
        (LineString([(0, 0), (1, 1)]), LineString([(1, 1), (1, 1), (5, 0)]), [(1, 1)]),
        (LineString([(0, 0), (1, 0), (2, 0), (3, 0)]), LineString([(2.5, 0), (0.5, 0)]), [(0.5, 0), (2.5, 0)]),
        (LineString([(1, 0), (4, 0), (4, 3), (-1, 3)]), box(0, 0, 4, 4), [(0, 3), (1, 0), (4, 3)]),
        (LineString([(0, 0), (3, 0), (1, 0), (2, 0)]), LineString([(-1, 0), (9, 0)]), [(0, 0), (3, 0)]),
        (MultiLineString([[(0, 0), (2, 0)], [(1, 0), (1, 1)]]),) * 2 + ([(0, 0), (1, 0), (1, 1), (2, 0)],),
        (box(0, 0, 4, 4), box(0, 0, 4, 4), [(0, 0)]),
        (box(1, 1, 2, 2), box(0, 0, 4, 4), []),
        (Point(1, 0), box(0, 0, 4, 4), [(1, 0)]),
    ],
)
def test_crossings_at_vertices_ends_and_overlaps(a, b, points):
    for query, feature in ((a, b), (b, a)):
        found = Index([None, feature]).crossings([query])
        assert [*map(tuple, found.point.tolist())] == points
        assert (found.query == 0).all()
        assert (found.feature == 1).all()


def test_crossings_are_shapelys(rng):
    left, right = shapely.linestrings(rng.uniform(0, 9, (2, 15, 4, 2)))
    found = Index(right).crossings(left)
    points, pair = shapely.get_coordinates(shapely.intersection(left[:, None], right).ravel(), return_index=True)
    order = np.lexsort((*points.T[::-1], pair))
    assert_array_equal(found.query * len(right) + found.feature, pair)
    assert_allclose(found.point, points[order], atol=1e-9)


def test_a_slice_from_the_start_keeps_its_inner_vertices():
    part = Path([(0, 0), (0.5, 0.25), (1, 1)]).slice(0, 1.0953036099307085)
    assert_allclose(part, [(0, 0), (0.5, 0.25), (0.7974782908817447, 0.696217436322617)], rtol=1e-14)


@pytest.mark.parametrize(
    ("closed", "s_from", "s_to", "vertices"),
    [
        (False, 1, 9, [(1, 0), (4, 0), (4, 4), (3, 4)]),
        (False, 9, 1, [(3, 4), (4, 4), (4, 0), (1, 0)]),
        (False, 4, 8, [(4, 0), (4, 4)]),
        (False, -math.inf, 99, [(0, 0), (4, 0), (4, 4), (0, 4)]),
        (False, 5, 5, [(4, 1), (4, 1)]),
        (False, 20, 30, [(0, 4), (0, 4)]),
        (True, 15, 1, [(0, 1), (0, 0), (1, 0)]),
        (True, -1, 1, [(0, 1), (0, 0), (1, 0)]),
        (True, 13, 16, [(0, 3), (0, 0)]),
        (True, 2, 1, [(2, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 0)]),
        (True, 0, 16, [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0)]),
        (True, 5, 99, [(4, 1), (4, 4), (0, 4), (0, 0), (4, 0), (4, 1)]),
        (True, 33, 34, [(1, 0), (2, 0)]),
        (True, 3, 3, [(3, 0), (3, 0)]),
    ],
)
def test_slices(closed, s_from, s_to, vertices):
    for given in (SQUARE, SQUARE.repeat(2, axis=0)):
        assert_array_equal(Path(given, closed=closed).slice(s_from, s_to), vertices)


def test_a_slice_of_a_point_or_at_nan():
    assert Path([(1, 2)], closed=True).slice(0, 5).tolist() == [[1, 2], [1, 2]]
    assert Path(SQUARE, extend=True).slice(-5, 1).tolist() == [[0, 0], [1, 0]]
    with pytest.raises(ValueError, match="s_to"):
        Path(SQUARE).slice(0, math.nan)
