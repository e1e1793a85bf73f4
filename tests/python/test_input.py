"""The forms that points and geometry may take, and the errors for the others."""

import tracemalloc
from decimal import Decimal

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import SQUARE, assert_same, mixed_features, parts_of, segments_of

X_AXIS = segdist.Index([(-100, 0), (100, 0)])


def packed(xy):
    """Unaligned, at a stride that is no multiple of the item's size."""
    rows = np.zeros(len(xy), [("tag", "u1"), ("x", "f8"), ("other", "u2"), ("y", "f8")])
    rows["x"], rows["y"] = xy.T
    return rows["x"], rows["y"]


def read_only(xy):
    return np.frombuffer(xy.tobytes()).reshape(-1, 2)


IN_PLACE = {
    "rows": lambda xy: xy,
    "float32": lambda xy: xy.astype(np.float32),
    "Fortran order": np.asfortranarray,
    "reversed": lambda xy: xy[::-1, ::-1].copy()[::-1, ::-1],
    "two columns of five": lambda xy: np.repeat(xy, [2, 3], axis=1)[:, :4:3],
    "read-only": read_only,
    "packed": packed,
    "columns": lambda xy: (xy[:, 0].copy(), xy[:, 1].copy()),
    "float32 columns": lambda xy: tuple(xy.T.astype(np.float32)),
    "Series": lambda xy: (pd.Series(xy[:, 0].copy()), pd.Series(xy[:, 1].copy())),
    "DataFrame": lambda xy: pd.DataFrame(xy, columns=["x", "y"]),
}
CONVERTED = {
    "lists": lambda xy: xy.tolist(),
    "tuples": lambda xy: tuple(map(tuple, xy)),
    "list of arrays": list,
    "int16": lambda xy: xy.astype(np.int16),
    "uint64": lambda xy: xy.astype(np.uint64),
    "float16": lambda xy: xy.astype(np.float16),
    "long double": lambda xy: xy.astype(np.longdouble),
    "big-endian": lambda xy: xy.astype(">f8"),
    "Decimal": lambda xy: [[Decimal(x), Decimal(y)] for x, y in xy],
    "mixed types": lambda xy: (xy[:, 0].astype(np.float32), xy[:, 1].astype(int)),
    "mixed strides": lambda xy: (xy[:, 0], xy[:, 1].copy()),
    "Shapely array": shapely.points,
    "Shapely list": lambda xy: list(shapely.points(xy)),
    "Shapely with z": lambda xy: shapely.force_3d(shapely.points(xy), 9),
    "GeoSeries": lambda xy: geopandas.GeoSeries(shapely.points(xy), index=range(len(xy), 0, -1), crs=3857),
    "GeoDataFrame": lambda xy: geopandas.GeoDataFrame({"n": xy[:, 0]}, geometry=shapely.points(xy)),
}


@pytest.mark.parametrize("count", [0, 1, 2, 3, 100])
@pytest.mark.parametrize("form", IN_PLACE | CONVERTED)
def test_forms_of_points(rng, form, count):
    xy = rng.integers(0, 99, (count, 2)).astype(float)
    points = (IN_PLACE | CONVERTED)[form](xy)
    hits = X_AXIS.nearest(points)
    assert_array_equal(hits.distance, xy[:, 1], strict=True)
    assert_allclose(hits.point, xy * (1, 0), atol=1e-12)
    assert_array_equal(X_AXIS.within(points, 50)[0], np.flatnonzero(xy[:, 1] <= 50))


@pytest.mark.parametrize("form", IN_PLACE)
def test_floats_are_not_copied(form):
    count = 200_000
    points = IN_PLACE[form](np.ones((count, 2)))
    tracemalloc.start()
    sides = segdist.side(points, (0, 0), (1, 0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (sides == 1).all()
    assert peak < 2 * count


def test_a_stride_of_zero():
    assert_array_equal(X_AXIS.nearest(np.broadcast_to([1.0, 2.0], (50, 2))).distance, np.full(50, 2))


@pytest.mark.parametrize("pair", [(3, 4), [3.0, 4.0], np.array([3, 4], np.float32), shapely.Point(3, 4)])
def test_one_pair_gives_scalars(pair):
    hit = X_AXIS.nearest(pair)
    assert (hit.feature, hit.segment, hit.distance, hit.along, hit.matched) == (0, 0, 4, 103, True)
    assert np.isscalar(hit.feature)
    assert_allclose(hit.point, [3, 0])
    assert X_AXIS.search(pair, k=3).point.shape == (3, 2)
    assert X_AXIS.within(pair, 4).tolist() == [0]


@pytest.mark.parametrize(
    "points",
    [
        [(1, 2), (np.nan, 0), (0, np.inf)],
        [(1, 2), (None, 0), (1e200, 0)],
        [shapely.Point(1, 2), None, shapely.Point()],
        np.ma.masked_equal([(1, 2), (-9, 0), (0, -9)], -9),
        pd.DataFrame({"x": [1, None, 0], "y": [2, 0, None]}, dtype="Int64"),
    ],
)
def test_a_missing_point_is_unmatched(points):
    hits = X_AXIS.nearest(points)
    assert hits.matched.tolist() == [True, False, False]
    assert (hits.feature.tolist(), hits.segment.tolist()) == ([0, -1, -1], [0, -1, -1])
    assert_array_equal(hits.distance, [2, np.nan, np.nan])
    assert_array_equal(hits.along, [101, np.nan, np.nan])
    assert X_AXIS.within(points, np.inf).tolist() == [[0], [0]]


@pytest.mark.parametrize(
    ("points", "error", "found"),
    [
        (np.zeros((4, 3)), ValueError, r"shape \(4, 3\)"),
        (np.zeros((2, 4)), ValueError, r"shape \(2, 4\)"),
        (np.zeros((4, 2, 2)), ValueError, "shape"),
        (([1, 2], [4, 5]), ValueError, "could be columns"),
        (((1, 2, 3), (4, 5, 6)), ValueError, "shape"),
        ((1, 2, 3), ValueError, "shape"),
        (5, ValueError, "shape"),
        ([(1, 2), (3,)], ValueError, "different lengths"),
        ((np.zeros(3), np.zeros(4)), ValueError, "3 and 4"),
        (None, TypeError, "None"),
        ("12", TypeError, "str"),
        ([("1", "2")], TypeError, "str"),
        (np.array([("1", "2")], object), TypeError, "str"),
        ({"x": 1, "y": 2}, TypeError, "dict"),
        (np.zeros((3, 2), complex), TypeError, "complex"),
        (np.zeros((3, 2), bool), TypeError, "bool"),
    ],
)
def test_wrong_points_say_what_was_expected(points, error, found):
    with pytest.raises(error, match=f"points: expected .* got .*{found}"):
        X_AXIS.nearest(points)


def test_a_query_of_points_alone_refuses_a_polygon():
    with pytest.raises(TypeError, match=r"points: expected .* got .*Polygon"):
        X_AXIS.search([shapely.Point(0, 0), shapely.box(0, 0, 1, 1)], k=1)


def held(index):
    """The (feature, segment) of all that an index holds."""
    hits = index.segments_within((0, 0), np.inf)[1]
    return list(zip(hits.feature.tolist(), hits.segment.tolist()))


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        iter,
        np.array,
        lambda features: geopandas.GeoSeries(features, index=range(len(features), 0, -1)),
        lambda features: geopandas.GeoSeries(features).values,
        lambda features: geopandas.GeoDataFrame(geometry=features, crs=32631),
        lambda features: [parts_of(feature) for feature in features],
        lambda features: [[part.tolist() for part in parts_of(feature)] or None for feature in features],
        lambda features: [parts_of(feature) if i % 5 == 0 else feature for i, feature in enumerate(features)],
    ],
)
def test_forms_of_geometry(rng, form):
    features, points = mixed_features(rng), rng.uniform(0, 100, (300, 2))
    index = segdist.Index(form(features), solid=False)
    assert held(index) == list(segments_of(features))
    assert index.feature_count == len(features)
    assert_same(index.nearest(points), segdist.Index(features, solid=False).nearest(points))


def test_arrays_of_geometry():
    one = [(0, 0), (0, 1), (0, 2)]
    for line in [
        SQUARE,
        SQUARE.tolist(),
        tuple(SQUARE.T),
        [SQUARE],
        np.c_[SQUARE, SQUARE[:, 0]],
        [pd.DataFrame(SQUARE)],
    ]:
        assert held(segdist.Index(line)) == one
    assert held(segdist.Index(SQUARE.reshape(2, 2, 2))) == [(0, 0), (1, 0)]
    assert held(segdist.Index(SQUARE.reshape(1, 2, 2, 2))) == [(0, 0), (0, 1)]
    assert segdist.Index(zip(SQUARE[:2], SQUARE[2:])).nearest((4, 0)).feature == 1
    assert segdist.Index(zip(SQUARE[:1], SQUARE[2:])).nearest((2, 2)).distance == 0
    assert held(segdist.Index(SQUARE[:, None])) == [(0, 0), (1, 0), (2, 0), (3, 0)]
    assert held(segdist.Index([np.empty((0, 2)), [], SQUARE[:2]])) == [(2, 0)]
    assert held(segdist.Index(SQUARE, [1, 1, 3])) == [(1, 0)]


@pytest.mark.parametrize("kinds", [(0, 1, 3), (0, 1, 2, 3), (1, 4), (1, 4, 5)])
def test_geoarrow_offsets(rng, kinds):
    features = [feature for i, feature in enumerate(mixed_features(rng)) if i % 12 in kinds]
    _, vertices, offsets = shapely.to_ragged_array(features)
    points = rng.uniform(0, 100, (300, 2))
    assert_same(segdist.Index(vertices, offsets).nearest(points), segdist.Index(features, solid=False).nearest(points))
    sliced = segdist.Index(vertices, (*offsets[:-1], offsets[-1][3:-2]))
    assert_same(sliced.nearest(points), segdist.Index(features[3:-2], solid=False).nearest(points))


@pytest.mark.parametrize("nothing", [[], [None], [shapely.Polygon()], np.empty((0, 2, 2)), geopandas.GeoSeries([])])
def test_no_geometry_matches_nothing(nothing):
    assert segdist.Index(nothing).nearest((0, 0)).distance == np.inf
    assert segdist.Region(nothing).locate((0, 0)).feature == -1


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((None,), TypeError, "expected Shapely geometries.*NoneType"),
        (("LINESTRING (0 0, 1 1)",), TypeError, "expected Shapely geometries.*str"),
        (([SQUARE, {"type": "Point"}],), TypeError, r"geometry\[1\]: expected.*dict"),
        (([SQUARE, np.zeros((3, 4))],), ValueError, r"geometry\[1\]: expected.*shape \(3, 4\)"),
        ((np.zeros(4),), ValueError, "expected.*shape"),
        (((SQUARE[0], SQUARE[1]),), ValueError, "could be columns"),
        (([1, 2],), ValueError, "expected.*shape"),
        (([None, SQUARE, SQUARE + np.nan],), ValueError, "finite.*feature 2"),
        ((SQUARE * 1e200,), ValueError, "1e100.*vertex 1"),
        ((SQUARE, [0, 5]), ValueError, "offsets: expected.*4 or less"),
        ((SQUARE, [2, 1]), ValueError, "offsets: expected.*never decreases"),
        ((SQUARE, [-1, 1]), ValueError, "offsets: expected"),
        ((SQUARE, []), ValueError, "offsets: expected"),
        ((SQUARE, [0.0, 4.0]), TypeError, "offsets: expected integers"),
        ((SQUARE, ([0, 4], [0, 2])), ValueError, "offsets: expected.*1 or less"),
    ],
)
@pytest.mark.parametrize("kind", [segdist.Index, segdist.Region])
def test_wrong_geometry_says_what_was_expected(kind, arguments, error, message):
    with pytest.raises(error, match=message):
        kind(*arguments)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: X_AXIS.nearest((0, 0), -1), ValueError, "max_distance: expected 0 or more"),
        (lambda: X_AXIS.within([], np.nan), ValueError, "max_distance: expected a number"),
        (lambda: X_AXIS.nearest(np.zeros(2), np.zeros(2)), TypeError, "max_distance: expected one number"),
        (lambda: X_AXIS.nearest((0, 0), "1"), TypeError, "max_distance: expected one number"),
        (lambda: X_AXIS.search((0, 0), k=0), ValueError, "k: expected 1 or more"),
        (lambda: X_AXIS.search((0, 0), k=1.5), TypeError, "k: expected an integer"),
        (lambda: X_AXIS.nearest((0, 0), accept=[0]), TypeError, "accept: expected a function or"),
        (lambda: X_AXIS.nearest((0, 0), accept=[True] * 2), ValueError, "each of 1 features, got 2"),
        (lambda: X_AXIS.cast((0, 0), (1, 1), sliding=True), ValueError, "radius: expected more than 0"),
        (lambda: X_AXIS.cast([], [], np.inf), ValueError, "large|1e100"),
        (lambda: X_AXIS.contact(SQUARE), TypeError, "expected a segdist.Shape"),
        (lambda: segdist.Index(SQUARE, threads=0), ValueError, "threads: expected 1 or more"),
    ],
)
def test_wrong_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
