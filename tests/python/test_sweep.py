import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

from segdist import Index, Placements, Region, Shape, Trajectories

BOX = Shape([(-1, -1), (1, -1), (1, 1), (-1, 1)])
WALLS = Index([[(-20, -50), (-20, 50)], [(10, -50), (10, -5), (10, 50)]])
# The first reaches x = 9 at time 1.5, the second stops short, and the third has a bad last pose.
THREE = np.stack([[[0, 6, 12], [0, 1, 2], [0, 1, np.nan]], np.zeros((3, 3))], axis=-1)


@pytest.mark.parametrize(
    "along",
    [
        THREE,
        THREE.tolist(),
        THREE.astype(np.float32),
        Placements(THREE, heading=0),
        Trajectories(THREE, heading=[[0], [1], [2]]),
        Trajectories(THREE, axis=(0, 1)),
        Trajectories(THREE.reshape(-1, 2), heading=np.zeros(9), offsets=[0, 3, 6, 9]),
    ],
)
def test_every_form_of_trajectories(along):
    for found in WALLS.sweep(BOX, along), BOX.sweep([BOX, BOX], along, others_along=[[(0, 30)], [(11, 0)]]):
        assert_allclose(found.time, [1.5, np.inf, 1], atol=1e-7)
        assert found.feature.tolist() == [1, -1, -1]
        assert found.clear.tolist() == found.to_frame()["clear"].tolist() == [False, True, False]
        assert_allclose([found.point[0, 0], *found.normal[0]], [10, -1, 0], atol=1e-9)
        assert found[:2].matched.tolist() == [True, False]
        with pytest.raises(ValueError, match="position 2"):
            _ = found.matched


def test_a_turn_on_the_spot_hits_a_post_between_two_free_poses():
    robot, post = Shape(shapely.box(-0.3, -0.25, 1, 0.25)), Index([shapely.Point(0.65, 0.65)])
    turn = Placements((0, 0), heading=[0, np.pi / 2])
    assert post.sweep(robot, turn).time == pytest.approx(0.5 - np.arcsin(0.25 / np.hypot(0.65, 0.65)) * 2 / np.pi)
    assert post.sweep(robot, turn, poses_only=True).clear


def test_options():
    assert WALLS.sweep(BOX, THREE[0]).segment == 1
    assert WALLS.sweep(BOX, THREE[0], 1, poses_only=True).time == 2
    assert WALLS.sweep(BOX, THREE[0], accept=[True, False]).clear
    assert WALLS.sweep(BOX, THREE[[0, 0]], accept=lambda query, *_: query == 1).clear.tolist() == [True, False]
    assert WALLS.sweep(BOX, [(8.5, -9), (8.5, 9)], 0.5, sliding=True).clear
    assert WALLS.sweep(BOX, np.empty((0, 4, 2))).time.shape == (0,)
    oncoming = BOX.sweep(BOX, [(0, 0), (10, 0)], others_along=[[(0, 9), (0, 9)], [(12, 0), (2, 0)]])
    assert (oncoming.feature, oncoming.segment, oncoming.time) == (1, 0, pytest.approx(0.5))
    assert BOX.sweep(Shape([(5, 0)]), [(0, 0), (8, 0)]).time == pytest.approx(0.5)
    assert BOX.sweep([], THREE[0]).clear


def test_a_solid_polygon_holds_a_shape_that_meets_no_ring():
    field = Index([shapely.box(-30, -30, -20, -20), shapely.box(3, -9, 9, 9)])
    inside = field.sweep(BOX, [[(6, 0), (6, 1)], [(6, 0), (np.nan, 0)], [(np.nan, 0), (6, 0)], [(0, 0), (6, 0)]])
    assert_allclose(inside.time, [0, 0, 0, 1 / 3], atol=1e-7)
    assert_array_equal([inside.feature, inside.segment >= 0], [[1, 1, -1, 1], [0, 0, 0, 1]])
    leap = field.sweep(BOX, THREE[0], poses_only=True)
    assert (leap.time, leap.feature, leap.segment) == (1, 1, -1)
    assert field.sweep(BOX, [(6, 0), (6, 1)], accept=[True, False]).clear


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: WALLS.sweep(BOX, THREE, np.inf), "margin"),
        (lambda: WALLS.sweep(BOX, THREE, sliding=True), "positive margin"),
        (lambda: WALLS.sweep(BOX, Trajectories(THREE, heading=[0, 1, 2]), 1, sliding=True), "one heading"),
        (lambda: WALLS.sweep(BOX, Trajectories(THREE, heading=[0, 1])), "heading"),
        (lambda: WALLS.sweep(BOX, Trajectories(THREE[0], offsets=[0, 4])), "offsets"),
        (lambda: WALLS.sweep(BOX, [[(0, 0)], [(0, 0), (1, 1)]]), "equal length"),
        (lambda: BOX.sweep(BOX, THREE, others_along=THREE), "others_along: a coordinate"),
        (lambda: BOX.sweep([BOX, BOX], THREE, others_along=THREE[0]), "expected 2 trajectories"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_region_contact_agrees_with_shapely(rng):
    lawn = shapely.Polygon([(0, 0), (20, 0), (20, 20), (10, 8), (0, 20)], [[(4, 3), (9, 3), (4, 7)]])
    at = Placements(rng.uniform(-2, 22, (60, 2)), heading=rng.uniform(-4, 4, 60))
    boxes = shapely.polygons(BOX.place(at))
    found = Region([None, lawn]).contact(BOX, at, side="inside")
    assert_array_equal(found.distance > 0, shapely.contains_properly(lawn, boxes))
    assert_array_equal(found.feature, 1)
    for box, distance in zip(boxes, found.distance, strict=True):
        rim = shapely.points(shapely.get_coordinates(box.boundary.segmentize(0.02)))
        depths = shapely.distance(rim, lawn)
        assert distance == pytest.approx(-depths.max() if distance <= 0 else box.distance(lawn.boundary), abs=0.011)


def test_a_region_contact_fails_safe():
    yard = Region(shapely.box(0, 0, 20, 20))
    found = yard.contact(BOX, [(5, -3), (5, 5), (np.nan, 0)], 1, side="outside")
    assert_array_equal(found.distance, [np.inf, -6, np.nan])
    assert found.clear.tolist() == [True, False, False]
    lost = Region([]).contact(BOX, side="inside")
    assert (lost.distance, lost.clear, lost.matched) == (-np.inf, False, True)
    with pytest.raises(ValueError, match="side"):
        yard.contact(BOX, side=True)
