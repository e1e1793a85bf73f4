import copy
import pathlib
import pickle

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import SQUARE, assert_same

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


CORNER = np.array([(0, 0), (40, 0), (40, 30)]) + np.array([587000, 4141000])


def test_a_smooth_frame_finds_the_curvature_under_noise(rng):
    log = on_circle(np.linspace(0, 2, 241), 30) + rng.normal(0, 0.02, (241, 2))
    frame = segdist.Frame(np.insert(log, 99, log[99] + rng.uniform(-0.03, 0.03, (100, 2)), axis=0), tolerance=0.12)
    assert_allclose(frame.at(frame.length * np.linspace(1 / 6, 5 / 6)).curvature, 1 / 30, rtol=0.05)
    assert_allclose(frame.at([0, frame.length]).curvature, 1 / 30, rtol=0.3)


@pytest.mark.parametrize("closed", [False, True])
def test_a_smooth_frame_keeps_its_tolerance(closed):
    frame = segdist.Frame(SQUARE * 10, tolerance=0.3, closed=closed)
    frame.set(shapely.LineString(CORNER))
    curve = shapely.LineString(frame.at(np.linspace(0, frame.length, 500)).point)
    line = (shapely.LinearRing if closed else shapely.LineString)(CORNER)
    assert 0.1 < shapely.hausdorff_distance(curve, line) < 0.3
    assert (frame.tolerance, segdist.Frame(STRAIGHT).tolerance) == (0.3, None)


@pytest.mark.parametrize(
    ("vertices", "tolerance", "cause"),
    [
        *[(STRAIGHT, bad, "tolerance: expected") for bad in (0, -1, np.nan, np.inf)],
        (STRAIGHT, 1e-9, "tolerance is under"),
        (STRAIGHT, 100, "never leave one place"),
        ([(0, 0), (20, 0), (0, 0)], 1, "double back"),
    ],
)
def test_smoothing_names_what_it_refuses(vertices, tolerance, cause):
    with pytest.raises(ValueError, match=cause):
        segdist.Frame(vertices, tolerance=tolerance)


@pytest.mark.parametrize("closed", [False, True])
def test_a_smooth_frame_pickles_to_the_same_bits(rng, closed):
    frame = segdist.Frame(CORNER, tolerance=0.3, closed=closed, crs=32610)
    points = CORNER[1] + rng.uniform(-50, 50, (200, 2))
    for loaded in (pickle.loads(pickle.dumps(frame)), copy.copy(frame)):
        assert (loaded.tolerance, loaded.length, loaded.crs) == (0.3, frame.length, frame.crs)
        assert_same(loaded.project(points), frame.project(points))
        loaded.set(CORNER[::-1])
        assert loaded.length == segdist.Frame(CORNER[::-1], tolerance=0.3, closed=closed).length


def test_a_pickle_holds_the_curve_and_is_not_smoothed_again():
    """The kept file is a smooth frame of STRAIGHT at tolerance 0.3, whose curve was replaced by a parabola."""
    frame = pickle.loads((pathlib.Path(__file__).parent / "pickles/v2/smooth_frame.pickle").read_bytes())
    middle = frame.at(frame.length / 2)
    assert_allclose([*middle.point, middle.curvature], [10, 0.25, -0.005])
    frame.set(STRAIGHT)
    assert (frame.tolerance, frame.length) == (0.3, pytest.approx(20))


def test_a_damaged_curve_is_refused():
    frame = segdist.Frame(CORNER, tolerance=0.3)
    state = frame.__getstate__()
    for curve in (b"", state["curve"][:72], bytes(len(state["curve"])), state["curve"][:72] + state["curve"][144:]):
        with pytest.raises(ValueError, match="damaged"):
            frame.__setstate__(state | {"curve": curve})
