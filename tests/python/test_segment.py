from fractions import Fraction

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import squared_distance

NAN = np.nan


def test_distances_agree_with_exact_arithmetic(rng):
    p, a, b = rng.normal(5e6, 10, (3, 200, 2))
    exact = np.array([float(squared_distance(*triple)) for triple in zip(p, a, b)])
    assert_allclose(segdist.distance_squared(p, a, b), exact, 5e-15)
    assert_allclose(segdist.distance(p, a, b), np.sqrt(exact), 3e-15)
    closest = segdist.closest(p, a, b)
    assert_allclose(closest.distance, np.sqrt(exact), 3e-15)
    assert_allclose(closest.point, a + closest.t[:, None] * (b - a), 1e-14)
    assert_allclose(np.hypot(*(closest.point - p).T), closest.distance, atol=1e-7)


def test_side_is_exact_where_rounding_is_not():
    ticks = 0.5 + np.arange(16) * 2.0**-53
    p = np.array([(x, y) for x in ticks for y in ticks])
    expected = [np.sign(Fraction(y) - Fraction(x)) for x, y in p]
    assert_array_equal(segdist.side(p, (12, 12), (24, 24)), expected)
    assert_array_equal(segdist.on_segment(p, (0, 0), (24, 24)), np.equal(expected, 0))


def test_bad_rows_spoil_nothing_else():
    p, a, b = [(1, 3), (NAN, 0), (1, 0)], (0, 0), (2, 0)
    assert_array_equal(segdist.distance(p, a, b), [3, NAN, 0])
    assert_array_equal(segdist.side(p, a, b), [1, 2, 0])
    assert_array_equal(segdist.on_segment(p, a, b, 3).view(np.uint8), [1, 0, 1])


def test_relate():
    found = segdist.relate((7, -2), (1, 0), (5, 0))
    assert (*found.foot, found.along, found.offset, found.cross, found.side) == (7, 0, 6, -2, -8, -1)


def test_pairs_agree_with_shapely(rng):
    a, b, c, d = rng.uniform(0, 10, (4, 300, 2))
    ab, cd = shapely.linestrings(np.stack([a, b], 1)), shapely.linestrings(np.stack([c, d], 1))
    meet, distance = shapely.intersects(ab, cd), shapely.distance(ab, cd)
    assert_array_equal(segdist.pair_intersects(a, b, c, d), meet)
    assert_array_equal(segdist.pair_within(a, b, c, d, 1.5), distance <= 1.5)
    assert_allclose(segdist.pair_distance(a, b, c, d), distance, atol=1e-12)
    closest = segdist.pair_closest(a, b, c, d)
    assert_allclose(closest.distance, distance, atol=1e-12)
    assert_allclose(closest.on_ab, a + closest.t_ab[:, None] * (b - a), atol=1e-12)
    assert_allclose(closest.on_cd, c + closest.t_cd[:, None] * (d - c), atol=1e-12)
    pieces = segdist.pair_intersection(a, b, c, d)
    assert_allclose(pieces[meet, 0], shapely.get_coordinates(shapely.intersection(ab, cd)), atol=1e-10)
    assert np.isnan(pieces[~meet]).all()


def test_a_clip_agrees_with_shapely(rng):
    a, b, c, d = rng.uniform(0, 10, (4, 300, 2))
    ab, cd = shapely.linestrings(np.stack([a, b], 1)), shapely.linestrings(np.stack([c, d], 1))
    t = segdist.pair_clip(a, b, c, d, 1.5)
    near = shapely.distance(ab, cd) <= 1.5
    assert_array_equal(np.isnan(t), np.stack([~near, ~near], 1))
    for end, along in enumerate(t[near].T):
        distance = shapely.distance(shapely.points(a[near] + along[:, None] * (b - a)[near]), cd[near])
        assert_allclose(distance[along != end], 1.5, atol=1e-12)
        assert (distance[along == end] <= 1.5).all()
    assert_allclose(segdist.pair_clip((0, 0), (10, 0), (5, 3), (5, 9), 5), [0.1, 0.9], atol=1e-15)


@pytest.mark.parametrize(("x", "radius"), [(np.nan, 1), (1e101, 1), (0, -1), (0, np.inf)])
def test_a_bad_clip_is_refused(x, radius):
    with pytest.raises(ValueError, match="position 1" if x else "radius"):
        segdist.pair_clip([(0, 0), (x, 0)], (1, 0), (0, 1), (1, 1), radius)


def test_an_overlap_has_two_ends():
    assert segdist.pair_intersection((0, 0), (4, 0), (6, 0), (3, 0)).tolist() == [[3, 0], [4, 0]]


def test_counts_broadcast():
    assert_array_equal(segdist.distance((0, 5), [(0, 0), (0, 1)], [(1, 0)]), [5, 4])
    assert segdist.distance(np.empty((0, 2)), (0, 0), (1, 0)).shape == (0,)
    assert isinstance(segdist.distance((0, 5), (0, 0), (1, 0)), float)
    with pytest.raises(ValueError, match=r"equal counts.*\(3,\) for p, \(2,\) for a"):
        segdist.distance(np.zeros((3, 2)), np.zeros((2, 2)), (0, 0))


def test_arc_lengths_start_again_on_each_line():
    assert_array_equal(segdist.arc_lengths([[(0, 0), (3, 4), (3, 6)], None, [(1, 1), (1, 2)]]), [0, 5, 7, 0, 1])
    assert segdist.arc_lengths([]).size == 0
