"""Longitude and latitude in, metres out."""

import numpy as np
import pyproj
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from geodesics import WGS_84, allowance, assert_metres, metres, to_edges
from support import assert_same

DEGREE = np.radians(6378137)  # of the equator
# A centre, and how many degrees of longitude and latitude the edges and points spread from it.
PLACES = {
    "a town": ((24.9, 60.2), (0.02, 0.01)),
    "a street": ((-70.6, -33.4), (2e-5, 2e-5)),
    "a country": ((5, 45), (9, 7)),
    "the antimeridian": ((180, -17), (0.5, 0.5)),
    "the north pole": ((0, 89.99), (80, 0.01)),
    "the south pole": ((170, -85), (80, 5)),
    "the world": ((0, 0), (180, 90)),
}


def on_map(points):
    return np.stack([(points[..., 0] + 180) % 360 - 180, points[..., 1]], axis=-1)


def scene(rng, place, edge_count=15, point_count=25):
    centre, spread = np.array(PLACES[place])
    a, b = centre + spread * rng.uniform(-1, 1, (2, edge_count, 2))
    b = a + (b - a) * rng.uniform(0, 0.45, (edge_count, 1))
    points = centre + spread * rng.uniform(-1, 1, (point_count, 2))
    if "pole" in place:
        points[:, 0], points[0, 1] = rng.uniform(-180, 180, point_count), np.sign(centre[1]) * 90
    return a, b, points


@pytest.mark.parametrize("place", PLACES)
def test_every_query_agrees_with_geodesics(rng, place):
    a, b, points = scene(rng, place)
    truth = to_edges(points[:, None], a, b)
    index = segdist.Index(on_map(np.stack([a, b], axis=1)), crs=4326)

    hits = index.search(on_map(points), k=4)
    assert_metres(hits.distance, np.sort(truth)[:, :4])
    assert_metres(hits.distance, np.take_along_axis(truth, hits.feature, 1))
    assert_metres(metres(points[:, None], hits.point), hits.distance)
    assert (np.abs(hits.point[..., 0]) <= 180).all()
    start, end = a[hits.feature], b[hits.feature]
    assert metres(hits.point, start + hits.t[..., None] * (end - start)).max() < 1e-3
    way = start + (hits.t[..., None] * np.linspace(0, 1, 100)[:, None, None, None]) * (end - start)
    assert_metres(hits.along, metres(way[:-1], way[1:]).sum(axis=0))
    assert_allclose(index.nearest(points + np.array([720, 0])).distance, hits.distance[:, 0], 1e-6, 1e-6)

    reach = np.median(truth)
    is_listed = np.zeros(truth.shape, bool)
    is_listed[tuple(index.within(points, reach))] = True
    is_plain = np.abs(truth - reach) > allowance(truth)
    assert_array_equal(is_listed[is_plain], (truth <= reach)[is_plain])
    queries, listed = index.segments_within(points, reach)
    assert_array_equal([queries, listed.feature], np.nonzero(is_listed))
    assert_metres(listed.distance, truth[is_listed])

    mask = np.arange(len(a)) % 3 == 0
    for accept in (mask, lambda _, feature, __: mask[feature]):
        assert_metres(index.nearest(points, accept=accept).distance, truth[:, mask].min(axis=1))


@pytest.mark.parametrize("spread", [1e-3, 0.1, 20])
def test_a_search_from_the_antipode_ranks_as_a_scan_does(rng, spread):
    starts = np.add((5, 40), rng.uniform(-spread, spread, (300, 2)))
    edges = np.stack([starts, starts + rng.normal(0, spread / 20, (300, 2))], axis=1)
    index, points = segdist.Index(edges, crs=4326), rng.normal((-175, -40), spread, (10, 2))
    scan = index.search(points, k=300)  # with room for every edge, nothing is pruned
    assert (np.sort(scan.feature) == np.arange(300)).all()
    nearest = index.nearest(points)
    assert_metres(nearest.distance, metres(points[:, None], edges.reshape(-1, 2)).min(axis=1))
    centre = geocentric(points)[:, None]
    chords = np.linalg.norm(geocentric(scan.point) + centre, axis=-1)
    assert_allclose(np.linalg.norm(geocentric(nearest.point) + centre[:, 0], axis=-1), chords.max(axis=1), 1e-4)


def geocentric(points):
    """Unit vectors from the centre of the Earth."""
    x, y = np.radians(points[..., 0]), np.arctan((1 - WGS_84.es) * np.tan(np.radians(points[..., 1])))
    return np.stack([np.cos(y) * np.cos(x), np.cos(y) * np.sin(x), np.sin(y)], axis=-1)


def candidates(index, point):
    """How many segments a search asks its filter about."""
    asked = []
    index.nearest(point, accept=lambda *name: not asked.append(name))
    return len(asked)


def test_a_town_is_not_scanned_from_its_antipode(rng):
    index = segdist.Index.from_points(rng.uniform(0, 0.01, (20_000, 2)), crs=4326)
    assert candidates(index, (180.02, 0)) < 100


def test_repeated_points_are_not_scanned(rng):
    places = np.array([(5.0, 5.0), (5, 6), (7, 5)])
    which = rng.integers(0, 3, 9000)
    index, here = segdist.Index.from_points(places[which], crs=4326), np.flatnonzero(which == 0)
    assert candidates(index, (4, 4)) < 200
    assert_array_equal(index.search((4, 4), k=50).feature, here[:50])
    assert_array_equal(index.within((5, 5), 1), here)
    index.remove(here[:9])
    assert index.nearest((4, 4), accept=np.arange(9000) != here[9]).feature == here[10]


def test_what_is_left_after_most_is_removed(rng):
    edges = rng.uniform((-80, -80), (80, 80), (400, 2, 2))
    edges[::4] = edges[0]
    index, points = segdist.Index(edges, crs=4326), rng.uniform((-180, -90), (180, 90), (50, 2))
    is_left = np.ones(400, bool)
    for gone in np.split(rng.permutation(400), [200, 380, 399]):
        is_left[gone] = False
        index.remove(gone)
        rebuilt = segdist.Index([edge if left else None for edge, left in zip(edges, is_left)], crs=4326)
        assert_same(index.search(points, k=2), rebuilt.search(points, k=2))


def test_a_tie_within_one_edge_does_not_depend_on_the_others(rng):
    along_pole, points = [(-60, 90), (100, 90)], rng.uniform((-180, 89.5), (180, 90), (20, 2))
    alone = segdist.Index([along_pole], crs=4326).nearest(points)
    for count in (3, 10, 70):
        others = rng.uniform((0, 0), (90, 80), (count, 2, 2))
        assert_same(segdist.Index([along_pole, *others], crs=4326).nearest(points), alone)


def test_a_query_that_passes_a_pole_by_a_rounding_is_at_it():
    for sign in (1, -1):
        cap, point = segdist.Region(shapely.box(-180, sign * 80, 180, sign * 90), crs=4326), (0, sign * (90 + 1e-10))
        assert cap.locate(point).inside
        assert_metres(-cap.distance(point).distance, metres((0, 90), (0, 80)))


@pytest.mark.parametrize(
    "ends", [((-170, -80), (5, 90)), ((0, 89), (179, 90)), ((-180, 60), (180, 60)), ((0, 0), (0, 29))]
)
def test_along_a_long_edge(ends):
    way = np.linspace(*ends, 4001)
    lengths = metres(way[:-1], way[1:]).cumsum()
    assert_allclose(segdist.Index([list(ends)], crs=4326).nearest(way[999::1000]).along, lengths[998::1000], 1e-5)


def test_far_and_antipodal_points(rng):
    places = rng.uniform((-180, -90), (180, 90), (40, 2))
    places[:3] = (0, 0), (10, 45), (0, 90)
    for place in places:
        points = np.r_[places, [(place[0] + 180, -place[1]), (place[0] + 179.5, -place[1] * 0.999)]]
        assert_metres(segdist.Index.from_points([place], crs=4326).nearest(points).distance, metres(points, place))


def test_a_deep_tree_finds_the_nearest_of_many_points(rng):
    places, points = (rng.uniform((-180, -90), (180, 90), (count, 2)) for count in (5000, 30))
    hits = segdist.Index.from_points(places, crs=4326, threads=2).nearest(np.tile(points, (100, 1)))
    assert_metres(hits.distance, np.tile(metres(points[:, None], places).min(axis=1), 100))


def test_the_ellipsoid_is_the_systems_own():
    mars = pyproj.CRS("+proj=longlat +a=3396190 +b=3376200")
    found = segdist.Index([[(10, 40)]], crs=mars).nearest((11, 41)).distance
    assert_metres(found, metres((10, 40), (11, 41), mars.get_geod()))


def test_limits_ties_and_bad_points():
    index = segdist.Index([[(0, 0), (2, 0)], [(2, 0), (0, 0)], None, [[(0, 1), (1, 1)], [(1, 1), (2, 1)]]], crs=4326)
    hits = index.nearest([(1, 0), (1, 0.0001), (1, 0.01), (np.nan, 0), (0, np.inf)], 100)
    assert hits.feature.tolist() == [0, 0, -1, -1, -1]
    assert_allclose(hits.distance, [0, 11.0574, np.inf, np.nan, np.nan], 1e-5)
    assert index.nearest((1, 0.0001), hits.distance[1]).matched
    assert index.within([(0.3, 0), (0.3, 1e-9)], 0).tolist() == [[0, 0], [0, 1]]
    assert index.search((1.5, 0.9), k=4, distinct=True).feature.tolist() == [3, 0, 1, -1]
    assert_metres(index.nearest((1.5, 1)).along, WGS_84.line_length([0, 1, 1.5], [1, 1, 1]))
    assert not segdist.Index([], crs=4326).nearest((0, 0)).matched


def test_edits_answer_as_a_new_index_does(rng):
    a, b, points = scene(rng, "the antimeridian", 60)
    edges = on_map(np.stack([a, b], axis=1))
    index = segdist.Index(edges[:20], crs=4326)
    order = rng.permutation(60)
    index.put(order, 0, edges[order, 0], edges[order, 1])
    assert index.remove(np.arange(0, 60, 3)) == 20
    new = segdist.Index([edge if i % 3 else None for i, edge in enumerate(edges)], crs=4326)
    assert_array_equal(index.search(points, k=5).feature, new.search(points, k=5).feature)
    with pytest.raises(ValueError, match="swapped"):
        index.put(0, 0, (0, 0), (0, 100))


@pytest.mark.parametrize(
    ("line", "passes_greenwich"),
    [
        ([(170, 0), (-170, 0)], False),
        ([(350, 0), (10, 0)], True),
        ([(-180, 0), (180, 0)], True),
        ([(-180, 0), (-180, 0), (180, 0)], True),
        ([(179, 0), (180, 0), (-180, 0), (-179, 0)], False),
        ([(179, 0), (180, 0), (180, 0), (-180, 0), (-180, 0), (-179, 0)], False),
        ([(180, 5), (180, 0), (-180, 0), (-180, 5)], True),
        ([(180, 0), (-180, 0), (-180, 5)], False),
        ([(-90, 0), (90, 0)], True),
    ],
)
def test_which_way_a_line_goes(line, passes_greenwich):
    assert segdist.Index(line, crs=4326).nearest((0, 0), 1).matched == passes_greenwich


ISLANDS = {
    "unrolled": shapely.box(178, -2, 182, 2),
    "unrolled to the west": shapely.box(-182, -2, -178, 2),
    "cut": shapely.MultiPolygon([shapely.box(178, -2, 180, 2), shapely.box(-180, -2, -178, 2)]),
    "cut and rounded": shapely.MultiPolygon(
        [shapely.box(178, -2, 180.00000000000006, 2), shapely.box(-179.99999999999994, -2, -178, 2)]
    ),
    "stitched": shapely.Polygon([(178, -2), (-180, -2), (-178, -2), (-178, 2), (-180, 2), (178, 2)]),
    "stitched twice": shapely.Polygon([(178, -2), (180, -2), (-180, -2), (-178, -2), (-178, 2), (180, 2), (178, 2)]),
}


@pytest.mark.parametrize("form", ISLANDS)
def test_an_island_on_the_antimeridian_has_no_seam(rng, form):
    points = np.r_[rng.uniform((176, -4), (184, 4), (60, 2)), [(180, 0), (180, 2), (180, 3)]]
    whole = ISLANDS["unrolled"]
    corners = shapely.get_coordinates(whole)
    depths = to_edges(points[:, None], corners[:-1], corners[1:]).min(axis=1)
    is_inside, is_covered = shapely.contains_xy(whole, points), shapely.intersects_xy(whole, points)
    region = segdist.Region([None, ISLANDS[form]], crs=4326)
    for query in (points, on_map(points)):
        found = region.distance(query)
        assert_metres(np.abs(found.distance), depths)
        assert_array_equal([found.distance < 0, found.inside, region.locate(query).inside], [is_inside] * 3)
        assert_array_equal(region.locate_all(query)[0], np.flatnonzero(is_covered))
        assert_metres(segdist.Index(ISLANDS[form], crs=4326).nearest(query).distance, depths * ~is_covered)
        assert_metres(segdist.Index(ISLANDS[form], crs=4326, solid=False).nearest(query).distance, depths)


def test_the_antimeridian_is_a_border_where_the_feature_is_on_one_side():
    east, west = shapely.box(170, 0, 180, 10), shapely.box(-180, 4, -170, 20)
    points = [(179.9, 1), (179.9, 7), (180, 1), (-180, 1), (180, 7), (-179.9, 15)]
    found = segdist.Region(shapely.MultiPolygon([east, west]), crs=4326).distance(points)
    assert_metres(-found.distance, metres(points, [(180, 1), (179.9, 10), (180, 1), (180, 1), (180, 10), (180, 15)]))
    neighbours = segdist.Region([east, west], crs=4326)
    assert_metres(-neighbours.distance((179.9, 7)).distance, metres((179.9, 7), (180, 7)))
    assert neighbours.locate_all((180, 7)).tolist() == [0, 1]
    assert neighbours.locate((-180, 7)).on_boundary


@pytest.mark.parametrize("nonzero", [False, True])
@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("pole", [90, -90])
@pytest.mark.parametrize("closing", [[], [(180, 70)], [(180, 70), (180, 90), (-180, 90)]])
def test_a_cap_holds_its_pole(closing, pole, direction, nonzero):
    flip = np.array([1, pole / 90])
    ring = np.array([(x, 70) for x in range(-180, 180, 4)] + closing)[::direction] * flip
    points = np.array([(0, 90), (33, 90), (180, 90), (180, 85), (-180, 85), (17, 71), (-179, 60), (0, -90)]) * flip
    found = segdist.Region(np.roll(ring, 7, axis=0), crs=4326, nonzero=nonzero).distance(points)
    assert found.inside.tolist() == [True] * 6 + [False] * 2
    assert_metres(np.abs(found.distance), metres(points, points * (1, 0) + (0, 70) * flip))


def test_bands_wedges_and_the_whole_world():
    parallel = np.array([(x, 0) for x in range(-180, 180, 4)])
    belt = segdist.Region([[parallel - (0, 89), parallel[::-1] - (0, 70)]], crs=4326)
    assert belt.locate([(5, -80), (180, -80)]).inside.all()
    assert not belt.locate([(5, -89.5), (5, -90), (180, -90), (5, -60)]).matched.any()
    tropics = segdist.Region(shapely.box(-180, -20, 180, 20), crs=4326)
    assert_metres(-tropics.distance([(0, 0), (180, 0)]).distance, metres((0, 0), (0, 20)))
    wedge = segdist.Region(shapely.box(50, 80, 60, 90), crs=4326)
    assert wedge.locate([(55, 90), (-100, 90)]).on_boundary.all()
    world = segdist.Region(shapely.box(-180, -90, 180, 90), crs=4326).distance([(0, 0), (180, 0), (0, 90)])
    assert (world.distance.tolist(), world.matched.all()) == ([-np.inf] * 3, True)


def test_an_islet_whose_side_names_the_antimeridian_both_ways():
    islet = segdist.Region([(-180, 71.5), (180, 70.8), (178.9, 70.8), (178.7, 71.1)], crs=4326)
    assert islet.locate([(179.5, 71), (0, 71.2), (-179.5, 71.4)]).matched.tolist() == [True, False, False]


def test_locate_agrees_with_shapely(rng):
    corners = rng.integers((-170, -80), (170, 80), (30, 1, 2)) + rng.integers(-9, 10, (30, 3, 2))
    polygons = np.append(shapely.polygons(corners), ISLANDS["cut"])
    points = rng.integers((-179, -89), (180, 90), (20_000, 2))
    expected = np.nonzero(shapely.intersects_xy(polygons, points[:, :1], points[:, 1:]))
    assert_array_equal(segdist.Region(polygons, crs=4326).locate_all(points), expected)


def test_a_regions_gradient_and_limit():
    found = segdist.Region(shapely.box(0, -5, 10, 5), crs=4326).distance([(1, 0), (5, 6), (5, 0), (50, 0)], 2 * DEGREE)
    assert_allclose(found.gradient[:2], [(-1, 0), (0, 1)], atol=1e-3)
    assert found.distance[2:].tolist() == [-np.inf, np.inf]
    assert (found.matched.tolist(), found.outline_feature.tolist()) == ([True, True, True, False], [0, 0, 0, -1])


@pytest.mark.parametrize("kind", [segdist.Index, segdist.Region])
@pytest.mark.parametrize(
    "polygon",
    [
        shapely.box(170, 0, -170, 10),
        shapely.box(-180, 0, 179, 10),
        shapely.Polygon([(-180, 0), (180, 0), (179, 10), (178, 10)]),
        shapely.Polygon([(-180, 0), (180, 1), (90, 50), (-90, 50)]),
        shapely.Polygon([(178, 0), (179, 0), (-179, 0), (-179, 1), (179, 1), (178, 1)]),
        shapely.Polygon([(160, 0), (170, 0), (-180, 0), (-180, 1), (170, 1), (160, 1)]),
    ],
)
def test_a_ring_that_could_go_either_way_is_refused(kind, polygon):
    with pytest.raises(ValueError, match=r"feature 1 .* either way"):
        kind([None, polygon], crs=4326)


def test_a_ring_that_circles_twice_is_refused():
    with pytest.raises(ValueError, match=r"feature 0 .* more than once"):
        segdist.Region([(x, 70) for x in range(-180, 180, 4)] * 2, crs=4326)
