"""Coordinate systems: each query gets the right answer, or an error that names the cause."""

import geopandas
import numpy as np
import pandas as pd
import pyproj
import pytest
import shapely

import segdist
from geodesics import assert_metres
from segdist import Frame, Index, Path, Placements, Region, Shape
from support import SQUARE

HELSINKI = np.array([2_776_000, 8_437_000])  # in Web Mercator
DOT = Shape([(0, 0)])


def layer(geometry, crs):
    return geopandas.GeoSeries(geometry, crs=crs)


def points_at(xy, crs):
    return layer(shapely.points(np.atleast_2d(xy)), crs)


def area_at(corner, crs):
    return layer([shapely.Polygon(SQUARE + corner)], crs)


def around(points):
    return layer(shapely.buffer(np.asarray(points), 0.001, quad_segs=1), points.crs)


# Each takes a polygon, a point, and the constructor's options.
IN_METRES = {
    "nearest": lambda g, p, **o: Index(g, **o).nearest(p),
    "search": lambda g, p, **o: Index(g, **o).search(p, k=2),
    "within": lambda g, p, **o: Index(g, **o).within(p, 1),
    "segments_within": lambda g, p, **o: Index(g, **o).segments_within(p, 1),
    "within of polygons": lambda g, p, **o: Index(g, **o).within(around(p), 1),
    "sjoin": lambda g, p, **o: segdist.sjoin(p.to_frame(), g.to_frame(), predicate="dwithin", distance=1, **o),
    "sjoin_nearest": lambda g, p, **o: segdist.sjoin_nearest(around(p).to_frame(), g.to_frame(), **o),
    "Region.distance": lambda g, p, **o: Region(g, **o).distance(p),
    "outline": lambda g, p, **o: Region(g, **o).outline.nearest(p),
}
IN_PLANE = {
    "nearest_to_segment": lambda g, p, **o: Index(g, **o).nearest_to_segment(p, p),
    "nearest to polygons": lambda g, p, **o: Index(g, **o).nearest(around(p)),
    "cast": lambda g, p, **o: Index(g, **o).cast(p, p),
    "farthest": lambda g, p, **o: Index(g, **o).farthest(p),
    "contact": lambda g, p, **o: Index(g, **o).contact(DOT, Placements(p, heading=0)),
    "contact's shape": lambda g, p, **o: Index(g, **o).contact(Shape(p, **o)),
    "sweep": lambda g, p, **o: Index(g, **o).sweep(DOT, p),
    "Shape.sweep": lambda g, p, **o: Shape(g, **o).sweep(DOT, p),
    "others_along": lambda g, p, **o: Shape(g, **o).sweep(DOT, (0, 0), others_along=p),
    "Region.contact": lambda g, p, **o: Region(g, **o).contact(DOT, p, side="inside"),
    "select": lambda g, p, **o: Index(g, **o).select(Shape(p, **o), 1),
    "Shape.contact": lambda g, p, **o: Shape(g, **o).contact(Shape(p, **o)),
    "others_at": lambda g, p, **o: Shape(g, **o).contact(DOT, others_at=p),
    "Path.project": lambda g, p, **o: Path(g, **o).project(p),
    "follow": lambda g, p, **o: Path(g, **o).follow(p, s_start=0, behind=1, ahead=1),
    "Frame.project": lambda g, p, **o: Frame(g, **o).project(p),
    "extent": lambda g, p, **o: Frame(g, **o).extent(DOT, p),
}
DECISIONS = {
    "locate": lambda g, p, **o: Region(g, **o).locate(p),
    "locate_all": lambda g, p, **o: Region(g, **o).locate_all(p),
    "within 0": lambda g, p, **o: Index(g, **o).within(p, 0),
    "crossings": lambda g, p, **o: Index(g, **o).crossings(around(p)),
    "sjoin intersects": lambda g, p, **o: segdist.sjoin(around(p).to_frame(), g.to_frame(), **o),
    "put": lambda g, p, **o: Index(g, **o).put(1, 0, p, p),
}
MEASURES = IN_METRES | IN_PLANE
QUERIES = MEASURES | DECISIONS


@pytest.mark.parametrize("name", QUERIES)
def test_two_systems_are_refused_by_name(name):
    query = QUERIES[name]
    for planar in (False, True):
        with pytest.raises(ValueError, match=r"EPSG:32631.*EPSG:23031"):
            query(area_at(0, 32631), points_at((1, 1), 23031), planar=planar)
    for ours, theirs in [(32631, 32631), (32631, None), (None, 32631)]:
        query(area_at(0, ours), points_at((1, 1), theirs))
    with pytest.raises(ValueError, match="EPSG:4326"):
        query(area_at(0, None), points_at((1, 1), 4326))


@pytest.mark.parametrize("name", QUERIES)
def test_degrees_give_metres_or_are_refused(name):
    given = area_at(0, 4326), points_at((1, 1), 4326)
    QUERIES[name](*given, planar=True)
    if name in IN_PLANE:
        with pytest.raises(ValueError, match=r"Project .* planar=True"):
            QUERIES[name](*given)
    else:
        with pytest.raises(ValueError, match="swapped"):
            QUERIES[name](given[0], points_at((37.8, -122.4), None))


@pytest.mark.parametrize("name", QUERIES)
def test_mercator_measures_only_near_the_equator(name):
    query = QUERIES[name]
    query(area_at(0, 3857), points_at((1, 1e5), 3857))
    query(area_at(HELSINKI, 3857), points_at(HELSINKI, 3857), planar=True)
    for ours, corner, theirs, place in [
        (3857, HELSINKI, None, 0),
        (None, HELSINKI, 3857, 0),
        (3857, 0, 3857, HELSINKI),
    ]:
        given = area_at(corner, ours), points_at(place + np.ones(2), theirs)
        if name in DECISIONS:
            query(*given)
            continue
        with pytest.raises(ValueError, match=r"EPSG:3857.* off by 10\d\.\d% at latitude 60\.2.*to_crs.*planar=True"):
            query(*given)


@pytest.mark.parametrize(
    ("crs", "latitude", "is_true"),
    [
        (3857, 4, True),
        (3857, 6, False),  # from north to south, where a sphere's formulas would say 0.6%
        (3395, 7, True),
        (3395, -9, False),
        (4087, 30, False),
        ("ESRI:102100", 50, False),
        ("ESRI:54001", 50, False),
        ("EPSG:3857+5773", 50, False),
        ("+proj=merc +lat_ts=60 +units=ft", 60, True),
        ("+proj=merc +lat_ts=60", 0, False),
        ("+proj=merc +ellps=intl +towgs84=-87,-98,-121", 50, False),
        (32631, 60, True),
        (2056, 47, True),  # an oblique Mercator
    ],
)
def test_which_projections_are_true_to_scale(crs, latitude, is_true):
    place = points_at((5, latitude), 4326).to_crs(crs)
    index = Index(place)
    if is_true:
        assert index.nearest(place.translate(3, 4)).distance == pytest.approx([5])
    else:
        with pytest.raises(ValueError, match="off by"):
            index.nearest(place)


def test_an_edit_can_take_a_mercator_index_out_of_scale():
    index = Index(SQUARE, crs=3857)
    assert index.nearest([(5, 0), (np.nan, np.nan)]).distance[0] == 1
    index.put(1, 0, HELSINKI, HELSINKI)
    with pytest.raises(ValueError, match="off by"):
        index.nearest((5, 0))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (4326, "OGC:CRS84"),
        (4326, 4979),
        (4326, "EPSG:4326+5773"),
        (4326, "+proj=longlat +datum=WGS84"),
        (25832, 3044),
        (27700, 7405),
        (32631, "+proj=utm +zone=31 +datum=WGS84"),
        (2180, pyproj.CRS(2180).to_wkt("WKT1_ESRI")),
        (28992, pyproj.CRS(28992).to_json_dict()),
    ],
)
def test_one_system_under_two_names(first, second):
    assert Index(area_at(0, first)).nearest(points_at((1, 1), second)).distance == 0
    assert Index(area_at(0, first), crs=second).crs == pyproj.CRS.from_user_input(second)


@pytest.mark.parametrize(("first", "second"), [(4326, 4230), (32631, 25831), (32631, 32632), (2263, 32118)])
def test_systems_that_are_nearly_alike(first, second):
    for call in (
        lambda: Index(area_at(0, first)).nearest(points_at((1, 1), second)),
        lambda: Index(area_at(0, first), crs=second),
        lambda: Index([area_at(0, first), area_at(0, second)]),
        lambda: Index(SQUARE).cast(points_at((1, 1), first), points_at((1, 1), second)),
        lambda: Path(SQUARE, crs=first, planar=True).set(area_at(0, second)),
        lambda: segdist.side(points_at((1, 1), first), points_at((1, 1), second), (0, 0)),
    ):
        with pytest.raises(ValueError, match=rf"EPSG:{first}.*EPSG:{second}|EPSG:{second}.*EPSG:{first}|no coord"):
            call()


def test_a_handle_has_the_system_of_its_input():
    area = area_at(0, 32631)
    frame = geopandas.GeoDataFrame(geometry=area).rename_geometry("shape").assign(geometry=area_at(0, 4326))
    plain = pd.DataFrame({"name": ["a"], "where": area})
    for given in (area, area.values, frame, plain, plain["where"], area.to_arrow(), [area]):
        assert [kind(given).crs for kind in (Index, Region, Path, Shape, Frame)] == [area.crs] * 5
    assert Index(SQUARE).crs is None
    assert "EPSG:32631" in repr(Region(area).outline)


def test_a_table_of_longitude_and_latitude_is_geographic():
    table = pd.DataFrame({"lat": [1.0], "lon": [0.0]})
    assert Index.from_points(table).crs == "EPSG:4326"
    assert Index.from_points(table, crs=4230).crs == "EPSG:4230"
    assert_metres(Index([(-1, 0), (1, 0)], crs=4230).nearest(table).distance, 110_575)
    assert Index([(-1, 0), (1, 0)], planar=True).nearest(table).distance == 1
    for index, names in [(Index(SQUARE), "4326.*None"), (Index(SQUARE, crs=32631), "32631.*4326")]:
        with pytest.raises(ValueError, match=names):
            index.nearest(table)
    with pytest.raises(ValueError, match=r"4326.*4230"):
        Index.from_points(table).nearest(points_at((0, 0), 4230))


@pytest.mark.parametrize(
    ("crs", "corner", "cause"), [(4807, 0, "grad"), (4978, 0, "geocentric"), (4326, 88, "swapped")]
)
def test_numbers_that_are_not_degrees(crs, corner, cause):
    with pytest.raises(ValueError, match=cause):
        Region(area_at(corner, crs))
    assert Region(area_at(corner, crs), planar=True).distance((corner + 1, corner + 2)).distance == -1


def test_functions_decide_in_degrees_but_do_not_measure():
    p, a, b = (points_at(xy, 4326) for xy in [(1, 0), (0, 0), (2, 0)])
    assert (segdist.side(p, a, b), segdist.on_segment(p, a, b), segdist.pair_intersects(p, p, a, b)) == (0, True, True)
    for call in (
        lambda: segdist.distance(p, a, b),
        lambda: segdist.closest(p, (0, 0), (1, 1)),
        lambda: segdist.on_segment(p, a, b, 1),
        lambda: segdist.pair_within(p, p, a, b, 1),
        lambda: segdist.pair_clip(p, p, a, b, 1),
        lambda: segdist.pair_intersects(p, p, (170, 0), (-170, 0)),
        lambda: segdist.arc_lengths(area_at(0, 4326)),
    ):
        with pytest.raises(ValueError, match="Project"):
            call()
    with pytest.raises(ValueError, match="off by"):
        segdist.distance(points_at(HELSINKI, 3857), (0, 0), (1, 0))
    with pytest.raises(ValueError, match="off by"):
        segdist.arc_lengths(area_at(HELSINKI, 3857))


@pytest.mark.parametrize(
    ("lines", "point", "metres"),
    [
        pytest.param(
            points_at((261715.60753417565, 6251942.194815405), 3857),
            points_at((261338.1997070176, 6250943.736133426), 3857),
            701.7696632009358,
            id="Web Mercator units taken for metres",
        ),
        pytest.param(
            layer(
                shapely.linestrings(
                    [
                        [(714267.7355921636, 5542915.30144011), (714223.2547984386, 5544026.885613278)],
                        [(716417.2355983267, 5543001.741111566), (716372.3078974984, 5544113.319967836)],
                    ]
                ),
                32631,
            ),
            points_at((286399.28895104595, 5543445.330746187), 32632),
            71.68831767670589,
            id="two layers in different projected systems",
        ),
    ],
)
def test_reported_faults(lines, point, metres):
    with pytest.raises(ValueError, match="to_crs"):
        Index(lines).nearest(point)
    assert_metres(Index(lines.to_crs(4326)).nearest(point.to_crs(4326)).distance, metres)
