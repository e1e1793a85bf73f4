import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import SQUARE

STRAIGHT = [(0, 0), (10, 0), (20, 0)]


def on_circle(angle, radius):
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)


@pytest.fixture
def circle():
    return segdist.Frame(on_circle(np.linspace(0, 2 * np.pi, 720, endpoint=False), 50), closed=True)


def test_a_circle_gives_polar_coordinates(rng, circle):
    angle, radius = rng.uniform(0.1, 6, 200), rng.uniform(30, 70, 200)
    points = on_circle(angle, radius)
    assert circle.length == pytest.approx(100 * np.pi)
    for found in (circle.project(points), circle.at(50 * angle, 50 - radius)):
        assert_allclose([found.s, found.l], [50 * angle, 50 - radius], atol=1e-5)
        assert_allclose([found.position, found.point], [points, on_circle(angle, 50)], atol=1e-5)
        assert_allclose(found.tangent, on_circle(angle + np.pi / 2, 1), atol=1e-6)
        assert_allclose([found.curvature, found.curvature_rate], [[1 / 50] * 200, [0] * 200], atol=1e-5)
        assert_allclose(found.segment + found.t, angle * 360 / np.pi, atol=1e-4)


def test_flags(circle):
    assert circle.at(3, [49, 51]).folded.tolist() == [False, True]
    found = segdist.Frame(STRAIGHT).project([(-5, 1), (25, -1), (5, 9), (np.nan, 0)], 8)
    assert_allclose([found.s, found.l], [[-5, 25, np.nan, np.nan], [1, -1, np.inf, np.nan]])
    assert_array_equal([found.before_start, found.past_end, found.matched], [[1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0]])
    assert segdist.Frame(STRAIGHT).project((1, 0), window=(5, 9)).at_window_edge
    assert not segdist.Frame(STRAIGHT).project((1, 0), heading=np.pi, max_heading_error=1).matched


def test_extent_covers_edges_as_well_as_corners(circle):
    found = circle.extent(segdist.Shape(SQUARE), [(-2, 51), (-2, 500), (np.nan, 0)], 10)
    half = 50 * np.arctan2(2, 51)
    bounds = [found.s_min[0], found.s_max[0], found.l_min[0], found.l_max[0]]
    assert_allclose(bounds, [25 * np.pi - half, 25 * np.pi + half, 50 - np.hypot(2, 55), -1], atol=1e-5)
    assert found.matched.tolist() == [True, False, False]
    assert segdist.Frame(STRAIGHT).extent(segdist.Shape(SQUARE), (18, 0)).past_end


def test_vertices_that_double_back_are_refused():
    frame = segdist.Frame(STRAIGHT)
    for vertices in ([(0, 0)], [(0, 0), (10, 0), (0, 0)]):
        with pytest.raises(ValueError, match="double back"):
            frame.set(vertices)
    assert frame.length == pytest.approx(20)
