import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from segdist import Placements, Shape
from support import SQUARE, mixed_features, segments_of

CAR = np.array([(-2, -1), (2, -1), (2, 1), (-2, 1)])


def placed(vertices, origins, headings):
    turned = (vertices @ [1, 1j]) * np.exp(1j * headings)[:, None]
    return np.stack([turned.real, turned.imag], axis=-1) + origins[:, None]


def test_place(rng):
    origins, headings = rng.uniform(0, 100, (50, 2)), rng.uniform(-4, 4, 50)
    car = Shape(CAR)
    assert_allclose(car.place(Placements(origins, heading=headings)), placed(CAR, origins, headings), atol=1e-12)
    assert_array_equal(car.place(origins), CAR + origins[:, None])
    assert_array_equal(car.place(None), CAR)
    turned = car.place(Placements((0, 0), axis=[(0, 1), (0, 2)]))
    assert_array_equal(turned[0], CAR[:, ::-1] * (-1, 1))
    assert np.isnan(turned[1]).all()


def test_contact_with_an_index_agrees_with_shapely(rng):
    features = mixed_features(rng, 24)
    table = segments_of(features)
    origins, headings = rng.uniform(0, 100, (200, 2)), rng.uniform(-4, 4, 200)
    cars = shapely.polygons(placed(CAR, origins, headings))
    distances = shapely.distance(cars[:, None], shapely.linestrings(np.array(list(table.values()))))
    found = segdist.Index(features, solid=False).contact(Shape(CAR), Placements(origins, heading=headings))
    assert_allclose(found.distance, distances.min(axis=1), atol=1e-12)
    columns = [list(table).index(name) for name in zip(found.feature, found.segment)]
    assert_allclose(found.distance, distances[range(200), columns], atol=1e-12)
    assert_allclose(found.on_query, found.on_target + found.distance[:, None] * found.normal, atol=1e-10)


def test_contact_filters():
    index, car = segdist.Index([[(-9, y), (9, y)] for y in (3, 5)]), Shape(CAR)
    assert index.contact(car).distance == 2
    assert index.contact(car, accept=[False, True]).distance == 4
    assert index.contact(car, [(0, 0)] * 2, accept=lambda query, feature, _: query == feature).feature.tolist() == [
        0,
        1,
    ]
    assert index.contact(car, any_match=True).matched
    assert_array_equal(index.contact(car, [(0, 0), (0, 1), (np.nan, 0)], 1).distance, [np.inf, 1, np.nan])
    assert index.contact(car, Placements([], heading=0)).distance.shape == (0,)


def test_select_agrees_with_shapely(rng):
    features = mixed_features(rng)
    table, box = segments_of(features), shapely.box(20, 20, 70, 60)
    distances = shapely.distance(box, shapely.linestrings(np.array(list(table.values()))))
    index = segdist.Index(features)
    for reach in (0, 5):
        assert_array_equal(index.select(Shape(box), reach).T, np.array(list(table))[distances <= reach])
    odd = index.select(Shape(box), accept=lambda _, __, segment: segment % 2)
    assert odd.T.tolist() == [list(name) for name, d in zip(table, distances) if d == 0 and name[1] % 2]
    assert index.select(Shape([(-999, 0)])).shape == (2, 0)


def test_only_a_closed_shape_is_solid():
    dot = segdist.Index([[(2, 2)]])
    assert dot.contact(Shape(SQUARE)).query_segment == -1
    assert dot.contact(Shape(SQUARE, closed=False)).distance == 2
    assert dot.contact(Shape(shapely.LineString(SQUARE))).distance == 2
    assert dot.contact(Shape(shapely.LineString(SQUARE), closed=True)).distance == 0
    assert dot.contact(Shape(SQUARE[[0, 2, 1, 3]] + (0, 1), convex=True)).distance == 0


def test_contact_between_shapes():
    car = Shape(CAR, convex=True)
    at, parked = [(0, 0), (7, 0), (np.nan, 0)], [(0, 5), (10, 0)]
    for others in (car, [car, car], iter([car, car])):
        found = car.contact(others, at, others_at=parked)
        assert (found.feature.tolist(), found.segment.tolist()) == ([0, 1, -1], [0, 0, -1])
        assert_allclose(found.distance, [3, -1, np.nan])
        assert_allclose(found.normal[:2], [(0, -1), (-1, 0)])
    assert car.contact(car, others_at=Placements(parked, axis=(0, 1))).distance == 2
    assert car.contact(car, others_at=parked, accept=[False, True]).distance == 6
    assert car.contact(car, others_at=parked, accept=lambda _, feature, __: feature).distance == 6
    assert car.contact([Shape(CAR + 9), Shape(CAR)], others_at=(0, 3)).distance == 1
    assert not car.contact([]).matched


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Shape(np.zeros((65537, 2))), ValueError, "at most 65536"),
        (lambda: Shape(CAR, closed=False, convex=True), ValueError, "convex"),
        (lambda: Placements((0, 0), heading=0, axis=(1, 0)), TypeError, "not both"),
        (lambda: Shape(CAR).place(Placements(CAR, heading=[0, 1])), ValueError, "equal counts"),
        (lambda: Shape(CAR).contact([Shape(CAR), None]), TypeError, "others: expected a segdist.Shape"),
        (lambda: Shape(CAR).contact([Shape(CAR)] * 2, others_at=CAR), ValueError, "1 or 2 placements, got 4"),
        (lambda: Shape(CAR).contact(Shape(CAR), others_at=(np.nan, 0)), ValueError, "argument"),
    ],
)
def test_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_lasso_of_the_most_vertices_selects_as_shapely_does(rng):
    angle = np.linspace(0, 2 * np.pi, 65536, endpoint=False)
    ring = (3 + np.cos(7 * angle))[:, None] * np.stack([np.cos(angle), np.sin(angle)], 1)
    starts = rng.uniform(-5, 5, (3000, 1, 2))
    lines = shapely.linestrings(np.concatenate([starts, starts + rng.uniform(-0.1, 0.1, starts.shape)], 1))
    lasso = shapely.Polygon(ring)
    shapely.prepare(lasso)
    assert_array_equal(segdist.Index(lines).select(Shape(ring))[0], np.flatnonzero(shapely.intersects(lasso, lines)))
