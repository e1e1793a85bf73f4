import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import SQUARE, walk

HAIRPIN = [(0, 0), (1000, 0), (1000, 2), (0, 2)]


def test_project_and_pose_agree_with_shapely(rng):
    line, points = shapely.LineString(walk(rng, 30)), shapely.points(rng.uniform(0, 100, (500, 2)))
    path = segdist.Path(line)
    found = path.project(points)
    assert path.length == pytest.approx(line.length)
    assert_allclose(found.s, shapely.line_locate_point(line, points), atol=1e-9)
    assert_allclose([found.distance, abs(found.l)], [shapely.distance(line, points)] * 2, atol=1e-9)
    expected = shapely.get_coordinates(shapely.line_interpolate_point(line, found.s))
    assert_allclose([found.point, path.pose_at(found.s).point], [expected] * 2, atol=1e-9)


def test_ends():
    points = [(-3, 4), (1, -1), (-3, 8), (np.nan, 0)]
    found = segdist.Path([(0, 0), (4, 0)], extend=True).project([(-3, 4), (1, -1), (7, 4), (np.nan, 0)])
    assert_array_equal([found.s, found.l], [[-3, 1, 7, np.nan], [4, -1, 4, np.nan]])
    assert found.before_start.tolist() == [True, False, False, False]
    assert found.past_end.tolist() == [False, False, True, False]
    assert found.matched.tolist() == [True, True, True, False]
    closed = segdist.Path(SQUARE, closed=True)
    assert (closed.length, closed.project(points).segment.tolist()) == (16, [2, 0, 2, -1])
    assert closed.pose_at(17).point.tolist() == [1, 0]


def test_filters():
    path = segdist.Path(HAIRPIN)
    assert path.project((10, 0.5), window=(1500, np.inf)).s == 1992
    assert path.project((10, 0.5), heading=np.pi, max_heading_error=0.1).s == 1992
    assert path.project((10, 0.5), 0.4).distance == np.inf
    cut = path.project((10, 0), window=(20, 30))
    assert (cut.s, cut.at_window_edge) == (20, True)


def test_follow_carries_its_window_across_chunks():
    x = np.linspace(0, 900, 100_000)
    x[25:40] = np.nan
    found = segdist.Path(HAIRPIN).follow((x, np.full_like(x, 1.5)), s_start=0, behind=1, ahead=1)
    assert_allclose(found.s, x, atol=1e-9)


def test_s_and_l_broadcast():
    poses = segdist.Path(SQUARE).pose_at([[1], [6], [np.nan]], [0, 1])
    assert poses.point[:2].tolist() == [[[1, 0], [1, 1]], [[4, 2], [3, 2]]]
    assert_allclose(poses.heading[:, 0], [0, np.pi / 2, np.nan])


@pytest.mark.parametrize(
    "vertices", [SQUARE.tolist(), tuple(SQUARE.T), shapely.points(SQUARE), shapely.MultiLineString([SQUARE])]
)
def test_forms_of_vertices(vertices):
    assert segdist.Path(vertices).length == 12


def test_set_keeps_the_options_and_survives_bad_input():
    path = segdist.Path(SQUARE, closed=True)
    path.set(SQUARE * 2)
    with pytest.raises(ValueError, match="vertex 1"):
        path.set([(0, 0), (np.inf, 0)])
    assert path.length == 32


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: segdist.Path([]), ValueError, "at least one vertex"),
        (lambda: segdist.Path([SQUARE, SQUARE]), ValueError, "one line or ring, got 2 parts"),
        (lambda: segdist.Path(SQUARE, closed=True, extend=True), ValueError, "not both"),
        (lambda: segdist.Path(SQUARE).project((0, 0), window=(2, 1)), ValueError, "s_min <= s_max"),
        (lambda: segdist.Path(SQUARE).project((0, 0), window=2), ValueError, "expected a pair"),
        (lambda: segdist.Path(SQUARE).project((0, 0), heading=0), TypeError, "both heading and"),
        (lambda: segdist.Path(SQUARE).follow([], s_start=np.inf, behind=1, ahead=1), ValueError, "s_start"),
    ],
)
def test_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()
