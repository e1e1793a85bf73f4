"""Tables, columns and Arrow are read by their names and types, never by their layout."""

import collections
import json

import geopandas
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet
import pytest
import shapely
from numpy.testing import assert_array_equal

import segdist
from segdist import Index
from support import SQUARE, assert_same, mixed_features

X, Y = [1.0, 2.0, 3.0], [10.0, 20.0, 30.0]
TABLES = [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch, lambda data: pd.DataFrame(data).to_records(False)]


def read(points):
    """The coordinates that a query sees."""
    return segdist.Index.from_points(points, planar=True).segments_within((0, 0), np.inf)[1].point.T.tolist()


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    "columns",
    [
        {"t": Y, "x": X, "y": Y},
        {"Y": Y, "X": X},
        {"northing": Y, "Easting": X, "name": list("abc")},
        {"LAT": Y, "LNG": X},
        {"stop_id": X, "stop_lat": Y, "stop_lon": X},
        {"decimalLatitude": Y, "decimalLongitude": X, "max": X, "day": X},
        {"latitude_deg": Y, "longitude_deg": X},
        {"y": Y, "x": X, "x_error": Y, "y_error": X, "speed_x": Y},
        {"a": X, "b": Y},
        {"GPSLatitude": Y, "GPSLongitude": X, "t": X},
        {"decimallatitude": Y, "decimallongitude": X},
        {"GPSLAT": Y, "GPSLON": X},
        {"lats": Y, "lngs": X},
        {"ycoord": Y, "xcoord": X},
        {"px": X, "py": Y},
        {"North": Y, "East": X},
    ],
    ids=" ".join,
)
def test_tables_are_read_by_name(table, columns):
    assert read(table(columns)) == [X, Y]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("x y lon lat", "several"),
        ("pickup_lon pickup_lat dropoff_lon dropoff_lat", "several"),
        ("lat latitude lon", "several"),
        ("a b c", "the columns"),
        ("lat other", "the columns"),
        ("x", "the columns"),
    ],
)
def test_tables_that_are_unclear(table, names, cause):
    with pytest.raises(ValueError, match=cause):
        read(table(dict.fromkeys(names.split(), X)))


@pytest.mark.parametrize("table", TABLES)
def test_a_table_is_points_or_a_line_only_where_that_is_plain(table):
    corners = table({"y": SQUARE[:, 1] * 2, "x": SQUARE[:, 0]})
    for call in (Index, Index(SQUARE).farthest):
        with pytest.raises(ValueError, match="from_points"):
            call(corners)
    assert Index.from_points(corners).nearest((3, 1)).feature == 1
    assert Index([corners]).nearest((5, 3)).along == segdist.Path(corners).project((5, 3)).s == 7
    assert segdist.Region(corners).distance((1, 6)).distance == -1


def test_missing_values_are_missing_points():
    columns = {"x": [1, None, 3], "y": [10, 20, 30]}
    for table in (pd.DataFrame(columns, dtype="Int64"), pl.DataFrame(columns), pa.table(columns)):
        index = Index.from_points(table)
        assert (index.feature_count, index.segment_count, index.nearest(table).feature.tolist()) == (3, 2, [0, -1, 2])


def test_many_rows_with_names():
    table = pd.DataFrame({"lat": Y, "lon": X})
    for rows in (list(table.itertuples(index=False)), [row for _, row in table.iterrows()]):
        assert read(rows) == read(tuple(rows)) == [X, Y]
        assert Index.from_points(rows).crs.is_geographic
    assert read(tuple(table[:2].itertuples(index=False))) == [X[:2], Y[:2]]


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame])
def test_a_tuple_of_latitude_and_longitude_is_refused(table):
    fixes = table({"stop_lat": Y, "stop_lon": X})
    for call in (read, Index):
        with pytest.raises(ValueError, match="swapped"):
            call((fixes["stop_lat"], fixes["stop_lon"]))
    assert read((fixes["stop_lon"], fixes["stop_lat"])) == read(fixes) == [X, Y]


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame])
def test_a_tuple_of_longitude_and_latitude_is_geographic(table):
    fixes = table({"lon": [1.5, 1.6], "lat": [42.5, 42.6]})
    columns = fixes["lon"], fixes["lat"]
    with pytest.raises(ValueError, match="UTM zone 31N"):
        Index([[(380000, 4711000), (381000, 4711000)]], crs=32631).nearest(columns)
    meridian = Index([[(1.5, 42), (1.5, 43)]], crs=4326)
    assert meridian.nearest(columns).distance.tolist() == meridian.nearest(fixes).distance.tolist()
    assert Index(columns).crs.is_geographic


@pytest.mark.parametrize("table", TABLES[:4])
def test_untyped_bytes_of_geometry_do_not_give_way_to_other_columns(table):
    with pytest.raises(ValueError, match="plain b"):
        read(table({"x": Y, "y": X, "geometry": list(shapely.to_wkb(shapely.points(X, Y)))}))


def test_one_row_with_names():
    fix = collections.namedtuple("Fix", "lat lon")(10, 1)
    for row in (pd.Series({"lat": 10, "lon": 1}), fix, [fix]):
        assert read(row) == [[1], [10]]
    assert read(pd.Series([1, 10])) == [[1], [10]]


def test_a_geometry_column_wins():
    points, others = geopandas.points_from_xy(X, Y), {"x": Y, "y": X}
    frame = geopandas.GeoDataFrame(others, geometry=points)
    arrow = pa.table(frame.to_arrow())
    for table in (frame, pd.DataFrame(frame), pd.DataFrame(others | {"at": list(points)}), arrow, pl.DataFrame(arrow)):
        assert read(table) == [X, Y]
    assert read(pl.DataFrame(arrow)["geometry"]) == read(geopandas.GeoDataFrame({"y": Y, "x": X})) == [X, Y]
    with pytest.raises(ValueError, match="one geometry column"):
        read(pd.DataFrame({"start": points, "end": points}))


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_lines_xy_is_columns(count):
    line = shapely.LineString(SQUARE[:count] * (1, 2) + (1, 0))
    assert read(line.xy) == np.transpose(line.coords).tolist()
    for index in (Index(line.xy), Index([line.xy])):
        assert_same(index.nearest(SQUARE), Index(line).nearest(SQUARE))


def test_two_lists_are_columns_unless_they_could_be_rows():
    assert (read((X, Y)), read(([1], [2])), read((X, np.array(Y)))) == ([X, Y], [[1], [2]], [X, Y])
    assert segdist.Path(tuple(SQUARE.T.tolist())).length == 12
    for call in (lambda: read((X[:2], Y[:2])), lambda: Index((X[:2], Y[:2])), lambda: Index((X, Y))):
        with pytest.raises(ValueError, match="could be columns"):
            call()


@pytest.mark.parametrize("geometries", [shapely.points(SQUARE), shapely.linestrings(SQUARE.reshape(2, 2, 2))])
def test_ids_are_not_offsets(geometries):
    vertices, ids = shapely.get_coordinates(geometries, return_index=True)
    with pytest.raises(ValueError, match="an id for each vertex"):
        Index(vertices, ids)
    assert Index(vertices, np.searchsorted(ids, np.arange(len(geometries) + 1))).feature_count == len(geometries)


def test_a_series_of_one_makes_the_shape_of_its_geometry():
    dot = Index([[(2, 2)]])
    for geometry, distance in [(shapely.LineString(SQUARE), 2), (shapely.Polygon(SQUARE), 0)]:
        series = geopandas.GeoSeries([geometry])
        for given in (geometry, [geometry], series, series.to_frame(), series.to_arrow(geometry_encoding="geoarrow")):
            assert dot.contact(segdist.Shape(given)).distance == distance


ENCODINGS = [{}, {"geometry_encoding": "geoarrow"}, {"geometry_encoding": "geoarrow", "interleaved": False}]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("kinds", [(6,), (7,), (0, 3), (0, 2), (4,), (4, 5), (10,)])
def test_geoarrow_is_read_as_its_geometries(rng, kinds, encoding):
    features = [feature for i, feature in enumerate(mixed_features(rng)) if i % 12 in (1, *kinds)]
    frame, points = geopandas.GeoDataFrame(geometry=features, crs=32631), rng.uniform(0, 100, (200, 2))
    table = pa.table(frame.to_arrow(**encoding))
    for given, expected in [
        (frame.geometry.to_arrow(**encoding), features),
        (frame.to_arrow(**encoding), features),
        (table.slice(3, 5), features[3:8]),
        (pa.concat_tables([table, table.slice(2)]), features + features[2:]),
        (table.slice(0, 0), []),
    ]:
        index = Index(given)
        assert (index.crs, index.feature_count) == (frame.crs, len(expected))
        assert_same(index.search(points, k=2), Index(expected).search(points, k=2))
    if 4 in kinds:
        assert_same(segdist.Region(table).distance(points), segdist.Region(features).distance(points))
    elif kinds != (6,):
        for call in (segdist.Region, read):
            with pytest.raises(TypeError, match="expected"):
                call(table)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_geoarrow_points(encoding, monkeypatch):
    series = geopandas.GeoSeries([shapely.Point(1, 2, 3), None, shapely.Point(), shapely.Point(4, 5, 6)])
    given = series.to_arrow(**encoding)
    if encoding:
        for maker in ("points", "from_wkb", "from_ragged_array"):
            monkeypatch.delattr(shapely, maker)
    assert_array_equal(Index([(0, 0), (9, 0)]).nearest(given).distance, [2, np.nan, np.nan, 5])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_arrow_geometry_that_has_lost_its_type(encoding):
    frame = geopandas.GeoDataFrame(geometry=shapely.points(SQUARE))
    column = pa.table(frame.to_arrow(**encoding))["geometry"]
    lost = column, column.chunk(0), pa.table({"geometry": column}), pd.Series(pd.arrays.ArrowExtensionArray(column))
    for given in lost:
        for call in (Index, read):
            with pytest.raises(ValueError, match="GeoArrow type"):
                call(given)


def test_a_type_that_is_registered_with_pyarrow():
    class Wkt(pa.ExtensionType):
        def __init__(self, **metadata):
            self.text = json.dumps(metadata).encode()
            super().__init__(pa.string(), "geoarrow.wkt")

        def __arrow_ext_serialize__(self):
            return self.text

        @classmethod
        def __arrow_ext_deserialize__(cls, _, text):
            return cls(**json.loads(text))

    lines = pa.array(["LINESTRING (0 0, 4 0)"])
    index = Index(Wkt(crs="EPSG:32631").wrap_array(lines))
    assert (index.crs, index.nearest((1, 2)).distance) == ("EPSG:32631", 2)
    with pytest.raises(ValueError, match="spherical"):
        Index(Wkt(crs="OGC:CRS84", edges="spherical").wrap_array(lines))


def test_geoparquet(tmp_path):
    frame = geopandas.GeoDataFrame({"other": shapely.points(SQUARE)}, geometry=shapely.points(SQUARE + 1), crs=32631)
    frame.astype({"other": "geometry"}).rename_geometry("own").to_parquet(tmp_path / "points.parquet")
    index = Index(pyarrow.parquet.read_table(tmp_path / "points.parquet"))
    assert (index.crs, index.nearest((1, 1)).distance) == (frame.crs, 0)


@pytest.mark.parametrize("encoding", ["WKB", "geoarrow"])
def test_a_stream_of_lines_is_read_once(encoding):
    lines = geopandas.GeoDataFrame(geometry=shapely.linestrings([[(1, -1), (1, 1)], [(2, 3), (4, 3)]]))
    index = Index([[(0, 0), (9, 0)]])

    def stream():
        return pa.table(lines.to_arrow(geometry_encoding=encoding)).to_reader()

    assert index.nearest(stream()).distance.tolist() == [0, 3]
    assert index.within(stream(), 3).tolist() == [[0, 1], [0, 0]]
    assert index.crossings(stream()).point.tolist() == [[1, 0]]


def test_a_stream_of_separated_points_keeps_its_system():
    """In the C interface, a stream of such arrays is a stream of tables with the type among their notes."""
    notes = {"ARROW:extension:name": "geoarrow.point", "ARROW:extension:metadata": json.dumps({"crs": "EPSG:4326"})}
    points = pa.table({"x": X, "y": Y}, metadata=notes)
    assert read(points.to_reader()) == [X, Y]
    with pytest.raises(ValueError, match=r"EPSG:32631.*EPSG:4326"):
        Index(SQUARE, crs=32631).nearest(points.to_reader())
