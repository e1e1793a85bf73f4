"""Times the package beside the C library, Shapely and GeoPandas, and fails if their answers differ."""

import argparse
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import geopandas
import numpy as np
import pyproj
import shapely

import segdist
from c_library import Array, Library

SIDE = 50_000.0
Call = Callable[[], Any]


def generated_roads(rng: np.random.Generator, count: int) -> Any:
    """Winding lines of 20 segments."""
    headings = rng.uniform(0, 2 * np.pi, (count, 1)) + rng.normal(0, 0.2, (count, 21)).cumsum(axis=1)
    steps = 30 * np.stack([np.cos(headings), np.sin(headings)], axis=-1)
    return shapely.linestrings(rng.uniform(0, SIDE, (count, 1, 2)) + steps.cumsum(axis=1))


def read_roads(path: Path) -> Any:
    lines = (np.array(text.split(), float).reshape(-1, 2) for text in path.read_text().split("\n\n"))
    return np.array([shapely.LineString(line) for line in lines if len(line) > 1])


def generated_counties(rng: np.random.Generator, count: int) -> Any:
    """A Voronoi diagram with wavy borders."""
    square = shapely.box(0, 0, SIDE, SIDE)
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(rng.uniform(0, SIDE, (count, 2)))))
    cells = shapely.segmentize(shapely.intersection(cells, square), SIDE / math.sqrt(count) / 40)
    return shapely.transform(cells, lambda xy: xy + 100 * np.sin(xy[:, ::-1] / 200))


def scattered(rng: np.random.Generator, geometries: Any, count: int) -> Array:
    bounds = shapely.total_bounds(geometries)
    return np.asarray(rng.uniform(bounds[:2], bounds[2:], (count, 2)))


class Table:
    """Rows of segdist against a baseline, each the least of some interleaved runs."""

    def __init__(self, repeats: int, clock: Callable[[], float], *headings: str) -> None:
        self.repeats, self.clock = repeats, clock
        print(f"\n| {' | '.join(headings)} |\n|---|--:|--:|--:|")

    def race(self, *calls: Call) -> tuple[list[float], list[Any]]:
        times, answers = [math.inf] * len(calls), [None] * len(calls)
        for _ in range(self.repeats):
            for i, call in enumerate(calls):
                answers[i] = None
                start = self.clock()
                answers[i] = call()
                times[i] = min(times[i], self.clock() - start)
        return times, answers

    def row(self, name: str, count: int, first: Call, second: Call, tolerance: float = 0) -> None:
        times, answers = self.race(first, second)
        np.testing.assert_allclose(answers[0], answers[1], rtol=0, atol=tolerance, err_msg=name)
        self.show(name, count, times)

    def show(self, name: str, count: int, times: list[float]) -> None:
        ns = [1e9 * seconds / count for seconds in times]
        print(f"| {name} | {ns[0]:,.1f} | {ns[1]:,.1f} | {ns[1] / ns[0]:.2f}× |", flush=True)


def beside_c(table: Table, c: Library, roads: Any, counties: Any, xy: Array, places: Array, threads: int) -> None:
    n = len(xy)
    _, vertices, (offsets,) = shapely.to_ragged_array(roads)
    index = segdist.Index(roads, threads=threads)
    c_index = c.create("index_create_lines", vertices, offsets.astype(np.int32), len(roads), threads=threads)
    _, corners, levels = shapely.to_ragged_array(counties)
    rings, polygons = (level.astype(np.int32) for level in levels)
    region = segdist.Region(counties, threads=threads)
    c_region = c.create("region_create", corners, rings, len(rings) - 1, polygons, len(counties), 0, threads=threads)
    line = shapely.get_coordinates(roads[0])
    path, c_path = segdist.Path(line, threads=threads), c.create("path_create", line, 0, threads=threads)
    ends, inf = xy + 200, math.inf

    def row(name: str, ours: Call, function: str, *arguments: object, **struct: Any) -> None:
        table.row(name, n, c.batch(function, *arguments, **{"shape": (n,), **struct}), ours)

    row("Index.nearest", lambda: index.nearest(xy).distance, "index_nearest_many", c_index, xy, inf, size=40, field=16)
    search = c_index, xy, inf, 4, None
    row(
        "Index.search, k = 4",
        lambda: index.search(xy, k=4).t,
        "index_search_many",
        *search,
        shape=(n, 4),
        size=40,
        field=24,
    )
    cast = c_index, xy, ends, 0.0, None
    row("Index.cast", lambda: index.cast(xy, ends).fraction, "index_cast_many", *cast, size=56, field=32)
    locate = c_region, places
    row(
        "Region.locate",
        lambda: region.locate(places).feature,
        "region_locate_many",
        *locate,
        size=8,
        field=0,
        dtype="i4",
    )
    row(
        "Region.distance",
        lambda: region.distance(places).distance,
        "region_distance_many",
        *locate,
        inf,
        size=40,
        field=16,
    )
    row("Path.project", lambda: path.project(xy).s, "path_project_many", c_path, xy, None, size=56, field=32)
    triple = xy, line[:1], line[1:2]
    row("distance", lambda: segdist.distance(*triple), "distance_many", *triple, size=8, field=0)


def beside_lines(table: Table, roads: Any, xy: Array) -> None:
    """Shapely is given its points ready made. Distances are compared, as a tie may go to another feature."""
    n, points = len(xy), shapely.points(xy)
    index, tree = segdist.Index(roads), shapely.STRtree(roads)
    table.row(
        "STRtree.query_nearest",
        n,
        lambda: index.nearest(xy).distance,
        lambda: tree.query_nearest(points, return_distance=True, all_matches=False)[1],
        1e-6,
    )
    hits = index.nearest(xy)
    np.testing.assert_allclose(hits.distance, shapely.distance(roads[hits.feature], points), rtol=0, atol=1e-6)

    reach = float(np.median(hits.distance))
    pairs = tree.query(points, "dwithin", reach * 1.01)
    np.testing.assert_array_equal(index.within(xy, reach * 1.01), pairs[:, np.lexsort(pairs[::-1])])
    table.row(
        "STRtree.query, dwithin",
        n,
        lambda: index.within(xy, reach * 1.01)[0],
        lambda: tree.query(points, "dwithin", reach * 1.01)[0],
    )

    def joined() -> Any:
        both = geopandas.GeoDataFrame(geometry=points).sjoin_nearest(
            geopandas.GeoDataFrame(geometry=roads), distance_col="d"
        )
        return both["d"][~both.index.duplicated()]

    def snapped() -> Any:
        frame = geopandas.GeoDataFrame(geometry=points)
        found = segdist.Index(geopandas.GeoDataFrame(geometry=roads)).nearest(frame)
        return frame.assign(index_right=found.feature, d=found.distance)["d"]

    table.row("sjoin_nearest, from GeoDataFrames and with the build", n, snapped, joined, 1e-6)


def in_degrees(table: Table, roads: Any, rng: np.random.Generator, count: int) -> None:
    """Both sides start from GeoDataFrames in degrees. The fixes are on the roads, give or take 15 m."""
    town = pyproj.Transformer.from_crs("+proj=aeqd +lon_0=4.5 +lat_0=50 +ellps=WGS84", 4326, always_xy=True)
    vertices = shapely.get_coordinates(roads)
    centre = vertices.mean(axis=0)

    def layer(geometries: Any) -> Any:
        moved = shapely.transform(geometries, lambda xy: np.column_stack(town.transform(*(xy - centre).T)))
        return geopandas.GeoDataFrame(geometry=moved, crs=4326)

    streets = layer(roads)
    fixes = layer(shapely.points(rng.choice(vertices, count) + rng.normal(0, 15, (count, 2))))

    def joined() -> Any:
        both = fixes.to_crs(32631).sjoin_nearest(streets.to_crs(32631), distance_col="d")
        return both["d"][~both.index.duplicated()]

    def snapped() -> Any:
        found = segdist.Index(streets).nearest(fixes)
        return fixes.assign(index_right=found.feature, d=found.distance)["d"]

    # UTM's own scale is off by up to 0.04%, and a long edge that is straight in degrees bends in it.
    table.row("Fixes in degrees: to_crs and sjoin_nearest, with the build", count, snapped, joined, 0.1)


def beside_polygons(table: Table, counties: Any, xy: Array) -> None:
    n, points = len(xy), shapely.points(xy)
    x, y = np.ascontiguousarray(xy.T)
    land = shapely.union_all(counties[::2])
    one, region, tree = segdist.Region(land), segdist.Region(counties), shapely.STRtree(counties)
    shapely.prepare([land, *counties])
    table.row(
        "contains_xy, one prepared multipolygon",
        n,
        lambda: one.locate(xy).inside,
        lambda: shapely.contains_xy(land, x, y),
    )

    def located() -> Array:
        point, county = tree.query(points)
        inside = shapely.contains_xy(counties[county], x[point], y[point])
        first = np.full(n, len(counties))
        np.minimum.at(first, point[inside], county[inside])
        return np.where(first < len(counties), first, -1)

    table.row("STRtree.query, then contains_xy on prepared counties", n, lambda: region.locate(xy).feature, located)


def with_masks(table: Table, roads: Any, xy: Array, rng: np.random.Generator) -> None:
    """Each row is checked against an index of the kept roads alone."""
    index = segdist.Index(roads)
    west = shapely.bounds(roads)[:, 0]
    masks = {
        f"A mask keeps {share:.1%}": rng.random(len(roads)) < share
        for share in (1, 0.99, 0.9, 0.5, 0.1, 0.01, 0.001, 0)
    }
    for name, mask in (masks | {"A mask keeps the western half": west < np.median(west)}).items():
        calls = partial(index.nearest, xy), partial(index.nearest, xy, accept=mask)
        times, (_, found) = table.race(*calls)
        expected = segdist.Index(np.where(mask, roads, None)).nearest(xy)
        for field in ("feature", "segment", "distance"):
            np.testing.assert_array_equal(getattr(found, field), getattr(expected, field), err_msg=name)
        table.show(name, len(xy), times)


def in_one_call(table: Table, roads: Any, xy: Array) -> None:
    index = segdist.Index(roads)
    times, (parts, whole) = table.race(
        lambda: [index.nearest(part).feature for part in np.array_split(xy, 20)], lambda: index.nearest(xy).feature
    )
    np.testing.assert_array_equal(np.concatenate(parts), whole)
    table.show("Index.nearest", len(xy), times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the C library, as a shared object")
    parser.add_argument("--points", type=int, default=2_000_000, help="a tenth go to Shapely and GeoPandas")
    parser.add_argument("--fixes", type=int, help="run only the row in degrees, with so many fixes")
    parser.add_argument("--masks", action="store_true", help="run only the rows with a mask")
    parser.add_argument("--one-call", type=int, help="run only the row of one call against twenty, with so many points")
    parser.add_argument("--features", type=int, default=3000, help="how many roads and counties to generate")
    parser.add_argument("--map", type=Path, help="roads instead: x y on each line, and a blank line between roads")
    parser.add_argument("--threads", type=int, default=1, help="beside the C library")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    rng = np.random.default_rng(1)
    roads = read_roads(options.map) if options.map else generated_roads(rng, options.features)
    if options.fixes:
        table = Table(options.repeats, time.process_time, f"{options.fixes:,} fixes", "segdist", "Theirs", "Speed-up")
        in_degrees(table, roads, rng, options.fixes)
        return
    if options.masks:
        table = Table(options.repeats, time.process_time, "100,000 points", "No mask", "Mask", "Mask / none")
        with_masks(table, roads, scattered(rng, roads, 100_000), rng)
        return
    if options.one_call:
        table = Table(options.repeats, time.process_time, f"{options.one_call:,} points", "20 calls", "1", "1 / 20")
        in_one_call(table, roads, scattered(rng, roads, options.one_call))
        return
    counties = generated_counties(rng, options.features)
    xy, places = scattered(rng, roads, options.points), scattered(rng, counties, options.points)
    print(
        f"segdist {segdist.__version__} ({segdist.isa()}), Shapely {shapely.__version__} (GEOS {shapely.geos_version_string}), GeoPandas {geopandas.__version__}"
    )
    print(f"Roads {segdist.Index(roads)}, counties {segdist.Region(counties)}. Times are ns a point.")

    clock = time.process_time if options.threads == 1 else time.perf_counter
    table = Table(options.repeats, clock, f"{len(xy):,} points", "C", "Python", "Python / C")
    beside_c(table, Library(options.library), roads, counties, xy, places, options.threads)
    few = len(xy) // 10
    table = Table(options.repeats, time.process_time, f"{few:,} points", "segdist", "Theirs", "Speed-up")
    beside_lines(table, roads, xy[:few])
    beside_polygons(table, counties, places[:few])
    in_degrees(table, roads, rng, few)


if __name__ == "__main__":
    main()
