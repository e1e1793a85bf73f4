"""The files in pickles/v1 were written by release 1.1, and those in v2 by release 1.2. They must load for good.

Each is one of `examples`, or is described where it is tested.
"""

import copy
import multiprocessing
import pathlib
import pickle
import pickletools
from concurrent.futures import ProcessPoolExecutor

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely

import segdist
from support import SQUARE, assert_same

KEPT = pathlib.Path(__file__).parent / "pickles"
KINDS = ["index", "region", "outline", "path", "shape", "frame"]


def examples(square=SQUARE):
    index = segdist.Index([square, None, [square[:2] + 10, square[:2] + 20], square + 30, square + 40], threads=2)
    index.put([7, 6, 0, 9], [3, 0, 1, 0], (0, 9), (4, 9))
    index.remove([0, 9], 0)
    index.put(3, 8, (0, 0), (0, 0))
    index.remove(3, 8)
    region = segdist.Region([None, [square, square / 2 + 1]], nonzero=True)
    return {
        "index": index,
        "region": region,
        "outline": region.outline,
        "path": segdist.Path(square, closed=True),
        "shape": segdist.Shape(square[[0, 2, 1, 3]], convex=True),
        "frame": segdist.Frame(square, closed=True),
    }


def check(kind, handle):
    if kind == "index":
        assert (handle.feature_count, handle.segment_count) == (10, 12)
        tied = handle.search((2, 9), 0, k=4)
        assert (tied.feature.tolist(), tied.segment.tolist()) == ([0, 7, 6, -1], [1, 3, 0, -1])
        hits = handle.nearest([(1, 0), (21, 20), (31, 30), (41, 40)])
        assert (hits.feature.tolist(), hits.segment.tolist()) == ([0, 2, 3, 4], [2, 1, 0, 0])
        np.testing.assert_array_equal(hits.along, [np.nan, 5, np.nan, 1])
    elif kind == "region":
        assert handle.locate([(2, 2), (5, 5)]).feature.tolist() == [1, -1]
    elif kind == "outline":
        assert handle.nearest((1.25, 2)).along == 23
        with pytest.raises(TypeError):
            handle.remove(1)
    elif kind == "path":
        assert handle.project((-1, 1)).s == 15
    elif kind == "shape":
        assert handle.contact(handle, (3, 0)).distance == pytest.approx(-1)
    else:
        np.testing.assert_allclose(handle.at(handle.length * 1.75).point, (0, 4), atol=1e-8)


def kept(name):
    return pickle.loads((KEPT / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("version", ["v1", "v2"])
def test_every_version_loads(version, kind):
    check(kind, kept(f"{version}/{kind}"))


def overlapping():
    """In degrees: two squares that overlap, and a box whose sides are over half the way round."""
    squares = shapely.GeometryCollection([shapely.box(0, 0, 4, 4), shapely.box(2, 0, 6, 4)])
    return geopandas.GeoSeries([squares, shapely.box(-170, 20, 170, 30)], index=["squares", "band"], crs=4326)


@pytest.mark.parametrize("again", [lambda handle: handle, copy.deepcopy])
def test_version_1_stays_planar_hollow_and_filled_as_it_was(again):
    """These are the Index and the Region of `overlapping`."""
    index, region = again(kept("v1/overlapping_index")), again(kept("v1/overlapping_region"))
    assert (index.crs, region.crs) == (None, None)
    for crs in (None, 4326, 3857):
        points = geopandas.GeoSeries(shapely.points([(3, 2), (0.5, 2), (0, 24), (0, 6e6)]), crs=crs)
        assert index.nearest(points).distance.tolist() == [1, 0.5, 4, 6e6 - 30]
        assert region.distance(points).distance.tolist() == [1, -0.5, -4, 6e6 - 30]
    assert index.nearest((0, 5), accept=pd.Series([False, True], index=["band", "squares"])).feature == 1
    assert index.remove(0, 0) == 1


def in_degrees():
    boxes = [shapely.box(0, 0, 4, 4), shapely.box(10, 0, 14, 4), shapely.box(178, 0, 182, 4)]
    index = segdist.Index(geopandas.GeoSeries(boxes, index=["a", "b", "c"], crs=4326))
    index.remove(1)
    index.put(1, 0, (179, -9), (-179, -9))
    return index


@pytest.mark.parametrize("load", [lambda: kept("v2/degrees"), lambda: pickle.loads(pickle.dumps(in_degrees()))])
def test_version_2_keeps_the_system_the_solids_and_the_labels(load):
    index = load()
    hits = index.nearest([(1, 1), (-179, 1), (180, -9), (11, 0)])
    assert (index.crs, hits.to_frame()["feature"].tolist()) == ("EPSG:4326", ["a", "c", "b", "a"])
    np.testing.assert_allclose(hits.distance, [0, 0, 0, np.radians(7) * 6378137], 1e-3)


def test_options_and_unions_are_kept():
    layer = overlapping()
    region, index = copy.deepcopy((segdist.Region(layer, planar=True), segdist.Index(layer, solid=False, planar=True)))
    assert (region.distance((3, 2)).distance, index.nearest((3, 2)).distance) == (-1, 1)
    for kind in (segdist.Path, segdist.Frame, segdist.Shape):
        assert copy.deepcopy(kind(SQUARE, crs=32631)).crs == region.crs.from_epsg(32631)
    assert copy.deepcopy(region.outline).crs == region.crs == layer.crs


class NamedIndex(segdist.Index):
    pass


class NamedPath(segdist.Path):
    __slots__ = ("__hidden", "name", "unset")


class Fences(segdist.Region):
    def __init__(self, geometry, name):
        super().__init__(geometry)
        self.name, self.borders = name, self.outline


def test_a_subclass_keeps_its_attributes():
    for handle in (NamedIndex(SQUARE), NamedPath(SQUARE), Fences(SQUARE, "")):
        handle.name, handle._NamedPath__hidden, handle.itself = "roads", 7, handle
        loaded = pickle.loads(pickle.dumps(handle))
        assert (type(loaded), loaded.name, loaded._NamedPath__hidden) == (type(handle), "roads", 7)
        assert loaded.itself is loaded
    assert loaded.borders.nearest((1, 2)).distance == 1


@pytest.mark.parametrize("kind", KINDS)
def test_round_trips_owe_nothing_to_the_callers_array(kind):
    square = SQUARE.copy()
    handle = examples(square)[kind]
    square[:] = 0
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        check(kind, pickle.loads(pickle.dumps(handle, protocol)))
    check(kind, copy.deepcopy(handle))


@pytest.mark.parametrize("kind", KINDS)
def test_a_pickle_names_only_the_public_class(kind):
    modules = {
        text.split()[0]
        for code, text, _ in pickletools.genops(pickle.dumps(examples()[kind], 3))
        if code.name == "GLOBAL"
    }
    assert modules == {"segdist"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_later_version_is_refused(kind):
    handle = examples()[kind]
    with pytest.raises(pickle.UnpicklingError, match="has version 3"):
        handle.__setstate__(handle.__getstate__() | {"version": 3})


@pytest.mark.parametrize("field", ["vertices", "parts", "features"])
def test_a_damaged_pickle_is_refused(field):
    index = examples()["index"]
    state = index.__getstate__()
    with pytest.raises(ValueError, match="offsets"):
        index.__setstate__(state | {field: state[field][:-16]})


def test_a_copy_has_its_own_edits():
    index = examples()["index"]
    assert copy.copy(index).remove(4) == 3
    check("index", index)


def test_handles_and_answers_cross_processes():
    handles = examples()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(check, handles, handles.values()))
        assert_same(pool.submit(handles["index"].nearest, SQUARE).result(), handles["index"].nearest(SQUARE))
