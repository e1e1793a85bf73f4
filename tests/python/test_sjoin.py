"""The joins of two GeoDataFrames in the plane, against GeoPandas and against exact arithmetic."""

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely
from geopandas.testing import assert_geodataframe_equal

import segdist
from layers import exact_squares, frame, nearest_rows, on_lattice, rows_of
from support import mixed_features


def assert_as_geopandas(name, left, right, **options):
    """GeoPandas leaves the order of a left row's matches open, so both tables get their positions to sort by."""
    left, right = left.assign(i=range(len(left))), right.assign(j=range(len(right)))
    before = left.copy(), right.copy()
    expected = getattr(geopandas, name)(left, right, **options)
    expected = expected.iloc[np.lexsort((expected["j"], expected["i"]))]
    found = getattr(segdist, name)(left, right, **options)
    assert_geodataframe_equal(found, expected, check_geom_type=False, check_index_type="equiv")
    assert found.index.names == expected.index.names
    found["i"] = -1
    for given, copy in zip((left, right), before):
        pd.testing.assert_frame_equal(given, copy)
    return found


def valid_features(rng, count):
    return [g if g is None or g.is_valid else g.convex_hull for g in mixed_features(rng, count)]


@pytest.mark.parametrize("how", ["inner", "left"])
@pytest.mark.parametrize("are_points", [False, True])
def test_rows_are_those_of_geopandas(rng, how, are_points):
    geometries = [*shapely.points(rng.uniform(-20, 120, (500, 2))), None] if are_points else valid_features(rng, 48)
    left = frame(geometries, 32631, rng.integers(0, 9, len(geometries)), name="a", size=1.5)
    right = frame(valid_features(rng, 24), 32631, list("xyz") * 8, name="b", count=np.arange(24), flag=True)
    assert len(assert_as_geopandas("sjoin", left, right, how=how)) > 9
    for distance in (4, rng.uniform(0, 9, len(left))):
        assert_as_geopandas("sjoin", left, right, how=how, predicate="dwithin", distance=distance)
    for limit in (None, 3):
        assert_as_geopandas("sjoin_nearest", left, right, how=how, max_distance=limit, distance_col="d")


POINTS = shapely.points([(0, 0), (5, 0), (90, 0)])
PAIRS = pd.MultiIndex.from_tuples([(1, "a"), (1, "a"), (2, "b")], names=["key", None])
TABLES = {
    "bare": frame(POINTS),
    "clashing": frame(POINTS, key=[1, 2, 3], kind=pd.Categorical(list("aab")), day=pd.Timestamp(0)),
    "named index": frame(POINTS, index=pd.Index(list("pqp"), name="key")),
    "two levels": frame(POINTS, index=PAIRS, kind=pd.array([1, None, 3], "Int8")),
    "column called index": frame(POINTS).assign(index=7),
    "other geometry": frame(POINTS).rename_geometry("site").assign(geometry=geopandas.GeoSeries(POINTS[::-1])),
    "no rows": frame(POINTS, key=[1, 2, 3]).iloc[:0],
}


@pytest.mark.parametrize(
    ("left", "right", "options"),
    [
        ("bare", "clashing", {"how": "left"}),
        ("clashing", "clashing", {"lsuffix": None, "rsuffix": "b", "distance_col": "d"}),
        ("clashing", "named index", {"how": "left"}),
        ("named index", "clashing", {}),
        ("two levels", "two levels", {"how": "left"}),
        ("column called index", "column called index", {}),
        ("other geometry", "other geometry", {"how": "left"}),
        ("bare", "other geometry", {}),
        ("no rows", "named index", {"how": "left"}),
        ("two levels", "no rows", {"how": "left", "distance_col": "d"}),
    ],
)
def test_columns_and_labels_are_those_of_geopandas(left, right, options):
    assert_as_geopandas("sjoin_nearest", TABLES[left], TABLES[right].iloc[:2], max_distance=9, **options)


def test_ties_and_k_are_exact(rng):
    left, right = on_lattice(rng, 27, side=25), on_lattice(rng, 18, side=25)
    squares = exact_squares(left, right)
    for k in (1, 2, 5, 10**12):
        joined = segdist.sjoin_nearest(frame(left), frame(right), k=k, distance_col="d")
        assert rows_of(joined) == nearest_rows(squares, k)
        assert joined["d"].tolist() == pytest.approx([squares[i][j] ** 0.5 for i, j in rows_of(joined)])


def test_a_large_k_keeps_its_ties(rng):
    """Each feature is two points, so a search finds some features twice."""
    points, pairs = rng.integers(0, 20, (9, 2)), rng.integers(0, 20, (300, 2, 2))
    squares = ((points[:, None, None] - pairs) ** 2).sum(axis=-1).min(axis=-1)
    left, right = frame(shapely.points(points)), frame(shapely.multipoints(pairs))
    for k, limit in ((3, np.inf), (150, np.inf), (300, np.inf), (150, 4)):
        joined = segdist.sjoin_nearest(left, right, max_distance=limit, distance_col="d", k=k)
        assert rows_of(joined) == nearest_rows(np.where(squares <= limit**2, squares, np.inf).tolist(), k)
        assert joined["d"].tolist() == pytest.approx([squares[row] ** 0.5 for row in rows_of(joined)])


@pytest.mark.parametrize("exclusive", [False, True])
def test_a_few_queries_of_polygons_with_many_vertices(rng, exclusive):
    """These are joined without a region. Dividing the edges of the boxes keeps them on the lattice."""
    left, right = on_lattice(rng, 27), on_lattice(rng, 18)
    right = np.array([*right, shapely.box(-60, 3, 4, 67), shapely.box(4, 3, 68, 67), *left[:9]], object)
    squares = np.array(exact_squares(left, right), object)
    if exclusive:
        for i, j in zip(*np.nonzero(squares == 0)):
            squares[i, j] = np.inf if shapely.equals(left[i], right[j]) else 0
    right[18:20] = shapely.segmentize(right[18:20], 1 / 16)
    for limits in (np.full(len(left), np.inf), np.arange(len(left)) % 3):
        joined = segdist.sjoin_nearest(
            frame(left), frame(right), "inner", limits, distance_col="d", exclusive=exclusive
        )
        assert rows_of(joined) == nearest_rows(np.where(squares <= limits[:, None] ** 2, squares, np.inf).tolist())
        assert joined["d"].tolist() == pytest.approx([squares[i, j] ** 0.5 for i, j in rows_of(joined)])


@pytest.mark.parametrize("scale", [1, 2.0**-1070, 2.0**300])
def test_many_points_tie_on_a_grid(scale):
    """There are more points than vertices, and most are as near to two or four of the roads."""
    roads = [[(0, y), (8, y)] for y in (0, 4, 8)] + [[(x, 0), (x, 8)] for x in (0, 4, 8)] + [[(0, 0), (0, 8)]]
    xy = np.mgrid[-2:11, -2:11].reshape(2, -1).T
    gaps = np.maximum(np.maximum(np.min(roads, axis=1) - xy[:, None], xy[:, None] - np.max(roads, axis=1)), 0)
    squares, limits = (gaps**2).sum(axis=-1), np.arange(len(xy)) % 3
    left, right = frame(shapely.points(xy * float(scale))), frame(shapely.linestrings(np.array(roads) * float(scale)))
    assert rows_of(segdist.sjoin_nearest(left, right, threads=2)) == nearest_rows(squares.tolist())
    limited = np.where(squares <= limits[:, None] ** 2, squares, np.inf)
    assert rows_of(segdist.sjoin_nearest(left, right, max_distance=limits * scale)) == nearest_rows(limited.tolist())


def test_distances_that_round_alike_do_not_tie():
    right = frame([*shapely.points([(3, 2e-9), (3, 1e-9), (-1e-9, -3)]), shapely.LineString([(-3, 1.5e-9), (-9, 9)])])
    for left in ([shapely.Point(0, 0)], [shapely.Point(0, 0)] * 9, [shapely.LineString([(0, 0), (0, 0)])]):
        assert rows_of(segdist.sjoin_nearest(frame(left), right))[:2] == [(0, 1), (0, 2)]
        assert len(segdist.sjoin_nearest(frame(left), right)) == 2 * len(left)
        assert len(segdist.sjoin_nearest(frame(left), right, k=3)) == 3 * len(left)


def test_slanting_lines_tie_exactly():
    """Both lines are 1/sqrt(10) away, by different sums."""
    right = frame(shapely.linestrings([[(-10, -3), (20, 7)], [(-5, 14), (2, -7)], [(-5, 14), (2, -7 - 1e-15)]]))
    point = [shapely.Point(0, 0)]
    assert rows_of(segdist.sjoin_nearest(frame(point), right)) == nearest_rows(exact_squares(point, right.geometry))


def test_exclusive_passes_over_the_same_set_of_points(rng):
    line = shapely.LineString([(0, 0), (2, 2)])
    same = [line, line.reverse(), shapely.LineString([(0, 0), (1, 1), (2, 2)])]
    layer = frame([*same, shapely.LineString([(0, 2), (2, 0)]), *shapely.points([(9, 9), (9, 9), (9, 12)]), None])
    assert len(assert_as_geopandas("sjoin_nearest", layer, layer, exclusive=True, distance_col="d")) == 10
    layer = frame(valid_features(rng, 36))
    assert_as_geopandas("sjoin_nearest", layer, layer, exclusive=True, how="left", distance_col="d")


def test_exclusive_ignores_the_empty_parts_of_a_collection():
    """Shapely's `equals` crashes on these, and so does GeoPandas's join."""
    low, high, whole = shapely.box(0, 0, 2, 1), shapely.box(0, 1, 2, 2), shapely.box(0, 0, 2, 2)
    holed = whole.difference(shapely.box(0.5, 0.5, 1.5, 1.5))
    for parts, same, other in [([low, high], 0, 1), ([holed, holed], 1, 0)]:
        flat = shapely.GeometryCollection([shapely.Polygon(), *parts])
        nested = shapely.GeometryCollection([shapely.GeometryCollection([*parts, shapely.Polygon()])])
        left, right = frame([flat, nested]), frame([whole, holed])
        assert rows_of(segdist.sjoin_nearest(left, right, exclusive=True)) == [(0, other), (1, other)]
        assert rows_of(segdist.sjoin_nearest(right.iloc[[same]], left, exclusive=True)) == []


def test_a_multiindex_of_one_level_is_as_in_geopandas():
    layer = frame(POINTS, index=pd.MultiIndex.from_arrays([list("pqp")]))
    assert_as_geopandas("sjoin", layer, layer)


def test_a_point_with_a_nan_is_missing():
    layer = frame([shapely.Point(np.nan, 1), shapely.box(0, 0, 1, 1)])
    assert rows_of(segdist.sjoin_nearest(layer, layer)) == [(1, 1)]


def test_mistakes_are_named():
    layer = frame(POINTS).assign(key=1)
    for error, text, options in [
        (ValueError, "how", {"how": "right"}),
        (ValueError, "predicate", {"predicate": "within"}),
        (ValueError, "distance", {"predicate": "dwithin"}),
        (ValueError, "distance", {"distance": 1}),
        (ValueError, "distance", {"predicate": "dwithin", "distance": -1}),
        (ValueError, "no suffix", {"lsuffix": "", "rsuffix": ""}),
        (ValueError, "index_right", {"left": layer.assign(index_right=0)}),
        (TypeError, "right: expected a GeoDataFrame", {"right": layer.geometry}),
        (ValueError, "right.*feature 0", {"right": frame([shapely.Point(np.inf, 0)])}),
        (ValueError, "left.*feature 0", {"left": frame([shapely.LineString([(0, 0), (np.inf, 0)])])}),
    ]:
        with pytest.raises(error, match=text):
            segdist.sjoin(**{"left": layer, "right": layer, **options})
    with pytest.raises(ValueError, match="k: "):
        segdist.sjoin_nearest(layer, layer, k=0)
