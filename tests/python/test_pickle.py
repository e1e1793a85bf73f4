"""The files in pickles/v1 were written by release 1.1, from `examples`. They must load for good."""

import copy
import multiprocessing
import pathlib
import pickle
import pickletools
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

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


@pytest.mark.parametrize("kind", KINDS)
def test_version_1_loads(kind):
    check(kind, pickle.loads((KEPT / "v1" / f"{kind}.pickle").read_bytes()))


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
    with pytest.raises(pickle.UnpicklingError, match="version 2"):
        handle.__setstate__(handle.__getstate__() | {"version": 2})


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
