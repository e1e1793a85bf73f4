"""Joins in longitude and latitude, against pyproj's geodesics."""

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose
from shapely import LineString, MultiPolygon, Point, box

import segdist
from geodesics import allowance, assert_metres, metres, to_edges
from layers import frame, rows_of
from segdist import Index


def true_metres(left, right):
    """Between lines of two vertices, whose longitudes are not wrapped. Those that do not cross are nearest at an end."""
    p, q = left[:, None], right[None]
    ends = [
        to_edges(own[..., i, :], other[..., 0, :], other[..., 1, :]) for own, other in ((p, q), (q, p)) for i in (0, 1)
    ]
    return np.where(shapely.intersects(shapely.linestrings(p), shapely.linestrings(q)), 0, np.min(ends, axis=0))


def lines(ends):
    ends = ends.copy()
    ends[..., 0] = (ends[..., 0] + 180) % 360 - 180
    return frame(shapely.linestrings(ends), 4326)


@pytest.mark.parametrize(
    ("centre", "spread"), [((1.5, 42.5), 0.002), ((180, -17), 0.5), ((20, 88.5), 0.3), ((-70, 60), 2)]
)
def test_lines_are_measured_in_metres(rng, centre, spread):
    left, right = centre + spread * (rng.uniform(-1, 1, (2, 7, 1, 2)) + rng.uniform(-0.4, 0.4, (2, 7, 2, 2)))
    truth = true_metres(left, right)
    for k in (1, 3):
        joined = segdist.sjoin_nearest(lines(left), lines(right), k=k, distance_col="d")
        assert_metres(joined["d"], truth[joined.index, joined["index_right"]])
        for i, row in enumerate(truth):
            assert_metres(np.sort(joined.loc[[i], "d"])[:k], np.sort(row)[:k])
    for limit in (0, np.median(truth)):
        is_near = np.zeros(truth.shape, bool)
        joined = segdist.sjoin(lines(left), lines(right), predicate="dwithin", distance=limit)
        is_near[joined.index, joined["index_right"]] = True
        assert ((is_near == (truth <= limit)) | ((limit > 0) & (np.abs(truth - limit) < allowance(limit)))).all()


def test_a_long_edge_is_straight_in_degrees():
    """The parallel is nearest to the island in its middle, hundreds of kilometres from the great circle."""
    border, island = frame([LineString([(-120, 49), (-95, 49)])], 4326), frame([box(-108, 49.001, -107, 50)], 4326)
    for left, right in ((border, island), (island, border)):
        assert_metres(segdist.sjoin_nearest(left, right, distance_col="d")["d"], metres((0, 49), (0, 49.001)))


def test_points_tie_at_a_junction_and_take_limits_and_filters():
    roads = frame([LineString([(2, 48), (2, 49)]), LineString([(2, 48), (3, 48.5)]), box(5, 40, 6, 41)], 4326)
    places = frame(shapely.points([(1.99, 47.99), (365.5, 40.5), (2.01, 48.9)]), 4326)
    assert rows_of(segdist.sjoin_nearest(places, roads)) == [(0, 0), (0, 1), (1, 2), (2, 0)]
    assert rows_of(segdist.sjoin_nearest(places, roads, max_distance=[1000, 0, 1000])) == [(1, 2), (2, 0)]
    assert rows_of(segdist.sjoin_nearest(places, places, exclusive=True)) == [(0, 2), (1, 0), (2, 0)]
    assert Index(roads).nearest(places, [1000, 0, 1000]).feature.tolist() == [-1, 2, 0]
    assert Index(roads).within(places, 2000, accept=[False, True, True]).tolist() == [[0, 1], [1, 2]]
    assert segdist.sjoin_nearest(places.iloc[2:], roads, planar=True, distance_col="d")["d"].item() == pytest.approx(
        0.01
    )


FIJI = MultiPolygon([box(177, -19, 180, -16), box(-180, -19, -178, -16)])


def test_polygons_hold_what_is_inside_them_across_the_antimeridian():
    inner = [
        LineString([(179, -17), (-179, -18)]),
        box(180.5, -18, 181, -17),
        box(170, -30, 190, 0),
        box(0, -18, 1, -17),
    ]
    for land in (FIJI, box(177, -19, 182, -16)):
        assert rows_of(segdist.sjoin(frame(inner, 4326), frame([land], 4326))) == [(0, 0), (1, 0), (2, 0)]
        joined = segdist.sjoin_nearest(frame([land], 4326), frame(inner, 4326), distance_col="d")
        assert (rows_of(joined), joined["d"].max()) == ([(0, 0), (0, 1), (0, 2)], 0)
        assert Index([land], crs=4326, solid=False).within(inner, 0).tolist() == [[2], [0]]


def test_what_touches_at_the_antimeridian_or_a_pole_intersects():
    left = frame([box(170, 0, 180, 9), LineString([(10, 80), (10, 90)])], 4326)
    right = frame([Point(-180, 5), box(-180, 2, -170, 3), LineString([(50, 90), (50, 70)]), box(-179.9, 0, 0, 9)], 4326)
    assert rows_of(segdist.sjoin(left, right)) == [(0, 0), (0, 1), (1, 2)]
    assert rows_of(segdist.sjoin(right, left)) == [(0, 0), (1, 0), (2, 1)]


def test_crossings_go_the_short_way_and_only_over_borders():
    index = Index([FIJI, LineString([(179, -20), (-179, -15)]), LineString([(0, -30), (0, 0)])], crs=4326)
    route = LineString([(176, -17.5), (-170, -17.5)])
    found = index.crossings(route)
    assert found.feature.tolist() == [0, 0, 1]
    assert_allclose(found.point, [(-178, -17.5), (177, -17.5), (180, -17.5)])
    assert_allclose(Index(route, crs=4326).crossings(FIJI).point, [(-178, -17.5), (177, -17.5)])
    index.remove(0)
    index.put(1, 0, (178, -18), (-176, -17))
    assert_allclose(index.crossings(route).point, [(-179, -17.5)])
    assert index.within(route, 0, accept=[True, True, False]).tolist() == [1]
    with pytest.raises(ValueError, match="accept"):
        index.within(route, 0, accept=lambda *_: True)


@pytest.mark.parametrize(
    ("geometry", "same"),
    [
        (Point(180, 10), Point(-180, 10)),
        (Point(350, 10), Point(-10, 10)),
        (Point(0, 90), Point(50, 90)),
        (shapely.MultiPoint([(0, 10), (190, 10)]), shapely.MultiPoint([(-170, 10), (0, 10)])),
        (LineString([(180, 0), (180, 10)]), LineString([(-180, 10), (-180, 0)])),
        (box(170, 0, 190, 10), box(-190, 0, -170, 10)),
    ],
)
def test_exclusive_passes_over_the_same_place_at_another_longitude(geometry, same):
    left, right = frame([geometry], 4326), frame([same, Point(90, -80)], 4326)
    assert rows_of(segdist.sjoin_nearest(left, right, exclusive=True)) == [(0, 1)]
    assert (left.geometry[0].wkt, right.geometry[0].wkt) == (geometry.wkt, same.wkt)
    assert rows_of(segdist.sjoin_nearest(left, right.iloc[:1], exclusive=True, planar=True)) == [(0, 0)]


def test_a_polygon_that_laps_itself_round_the_earth_holds_what_it_covers_twice(rng):
    """Such as a raster's footprint with a margin, or a satellite's swath."""
    holes = shapely.union_all([box(-5, -5, 5, 5), box(185, -9, 195, 0), box(-178, -4, -168, 9)])
    swath = LineString([(-400, 40), (500, 50)]).buffer(9)
    areas = [box(-200, -20, 200, 20) - holes, box(170, -60, 190, -30) - box(182, -50, 188, -40), swath, None]
    areas = shapely.segmentize([*areas, MultiPolygon([box(0, -29, 9, -21), box(-180.5, -80, 180.5, -70)])], 90)
    x = np.concatenate([rng.uniform(-180, 180, 500), rng.uniform(160, 200, 1500), np.full(100, 180)])
    y = rng.uniform(-85, 65, len(x))
    is_inside = np.any([shapely.intersects_xy(areas, x[:, None] + 360 * i, y[:, None]) for i in range(-2, 3)], axis=0)
    pairs = np.argwhere(is_inside)
    assert segdist.Region(areas, crs=4326).locate_all((x, y)).T.tolist() == pairs.tolist()
    assert Index(areas, crs=4326).within((x, y), 0).T.tolist() == pairs.tolist()
    joined = segdist.sjoin(frame(areas, 4326), frame(shapely.points(x, y), 4326))
    assert rows_of(joined) == list(zip(*np.nonzero(is_inside.T)))
