"""Labels, selections and tables of results, what they hold on to, and collision tests of bad input."""

import gc
import pickle
import tracemalloc

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely
from numpy.testing import assert_array_equal

import segdist
from support import SQUARE, assert_same

RAILS = shapely.linestrings([[(0, y), (10, y)] for y in (0, 3, 6)])
STOPS = pd.DataFrame({"x": [1, 50, 2, np.nan], "y": [1, 50, 7, 0]}, index=list("pqrs"))


def rails(labels):
    return segdist.Index(geopandas.GeoSeries(RAILS, index=labels))


@pytest.mark.parametrize(
    "labels", [range(3), [30, 10, 20], list("cab"), pd.MultiIndex.from_tuples([(2, "a"), (1, "b"), (1, "c")])]
)
def test_accept_is_aligned_by_label(labels):
    is_open = pd.Series([False, False, True], index=labels)
    for index in (rails(labels), pickle.loads(pickle.dumps(rails(labels)))):
        for accept in (is_open, is_open.sort_index(), is_open[::-1], is_open.astype("boolean")):
            assert index.nearest((1, 0), accept=accept).feature == 2
            assert index.cast((1, -1), (1, 9), accept=accept).feature == 2
        assert index.nearest((1, 6)).to_frame()["feature"].tolist() == [is_open.index[2]]


def test_accept_by_position_and_labels_that_do_not_fit():
    assert segdist.Index(RAILS).nearest((1, 0), accept=pd.Series([False, True, True], index=[2, 1, 0])).feature == 1
    assert rails([7, 7, 8]).nearest((1, 0), accept=pd.Series([False, True, True], index=[7, 7, 8])).feature == 1
    assert rails([3, 2, 1]).nearest((1, 0), accept=pd.Series([True, True, False, False, True])).feature == 2
    for ours, theirs, cause in [
        ([1, 2, 3], [0, 1, 2], "3 is missing"),
        ([1, 2, 3], [1, 2, 3, 3], "3 is repeated"),
        ([1, 1, 2], [2, 1], "1 is repeated"),
    ]:
        with pytest.raises(ValueError, match=cause):
            rails(ours).nearest((1, 0), accept=pd.Series(True, index=theirs))


def test_a_feature_that_was_put_has_a_label_only_if_labels_are_positions():
    numbered, lettered = rails(range(3)), rails(list("abc"))
    for index in (numbered, lettered):
        index.put(3, 0, (0, 9), (9, 9))
    hit = numbered.nearest((0, 0), accept=pd.Series([True, False, False, False], index=[3, 2, 1, 0]))
    assert hit.to_frame()["feature"].tolist() == [3]
    with pytest.raises(ValueError, match="no labels"):
        lettered.nearest((0, 9)).to_frame()


def test_to_frame():
    expected = pd.DataFrame(
        {
            "feature": pd.array([2**60 + 1, None, 20, None]),
            "segment": pd.array([0, None, 0, None], "Int32"),
            "distance": [1, None, 1, None],
            "along": [1, None, 2, None],
            "point_x": [1, None, 2, None],
            "point_y": [0, None, 6, None],
            "t": [0.1, None, 0.2, None],
        },
        STOPS.index,
    )
    hits = rails([2**60 + 1, 10, 20]).nearest(STOPS, 5)
    pd.testing.assert_frame_equal(hits.to_frame(), expected)
    pd.testing.assert_frame_equal(hits[hits.matched].to_frame(), expected.dropna())
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(hits[::-1][:2])).to_frame(), expected.loc[["s", "r"]])


def test_the_rows_of_a_frame_say_which_query_they_answer():
    index = rails(list("abc"))
    hits = index.search(STOPS, 2, k=2)
    assert hits[hits.matched].to_frame()["feature"].to_dict() == {("p", 0): "a", ("p", 1): "b", ("r", 0): "c"}
    assert index.search((1, 1), k=2).to_frame()["feature"].tolist() == ["a", "b"]
    assert index.segments_within(STOPS, 2)[1].to_frame().index.tolist() == ["p", "p", "r"]
    assert index.nearest((STOPS["x"], STOPS["y"])).to_frame().index.tolist() == list("pqrs")
    assert index.nearest(STOPS.to_numpy())[2:].to_frame().index.tolist() == [2, 3]


def test_every_result_can_be_indexed_and_tabled():
    index, region, car = segdist.Index(RAILS), segdist.Region(SQUARE), segdist.Shape(SQUARE)
    path, frame = segdist.Path(SQUARE), segdist.Frame(SQUARE)
    for query in (
        index.nearest,
        region.locate,
        region.distance,
        path.project,
        frame.project,
        lambda p: index.nearest_to_segment(p, (5, 5)),
        lambda p: index.cast((5, 5), p),
        lambda p: index.contact(car, p),
        lambda p: car.contact(car, p),
        lambda p: frame.extent(car, p),
        lambda p: frame.at(p["x"]),
        lambda p: path.pose_at(p["x"]),
        lambda p: segdist.closest(p, (0, 0), (1, 1)),
        lambda p: segdist.relate(p, (0, 0), (1, 1)),
        lambda p: segdist.pair_closest(p, p, (0, 0), (1, 1)),
    ):
        found = query(STOPS)
        assert_same(found[[2, 0]], query(STOPS.iloc[[2, 0]]))
        assert_same(list(found)[2], query(STOPS.iloc[2]))
        assert (len(found), found.to_frame().index.tolist()) == (4, list("pqrs"))
    assert region.distance([(2, 2)], 1).to_frame().iloc[0][["distance", "inside"]].tolist() == [-np.inf, True]


def test_one_answer_is_read_without_copying_the_rest():
    hits = segdist.Index(RAILS).nearest(np.ones((20_000, 2)))
    assert hits[0].distance == 1
    tracemalloc.start()
    assert hits[1].distance == 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000


@pytest.mark.parametrize(
    "query",
    [
        segdist.Index(RAILS).nearest,
        lambda p: segdist.Index(RAILS).search(p, 3, k=2, accept=[True, False, True]),
        lambda p: segdist.Index(RAILS).cast((5, 1), p),
        segdist.Index(shapely.Polygon(SQUARE), crs=4326).nearest,
        segdist.Region(SQUARE).distance,
        segdist.Path(SQUARE).project,
        segdist.Frame(SQUARE).project,
        lambda p: segdist.closest(p, (0, 0), (3, 4)),
        lambda p: segdist.relate(p, (0, 0), (3, 4)),
        lambda p: segdist.pair_closest(p, (1, 1), (0, 0), (3, 4)),
    ],
)
def test_a_batch_of_many_chunks_answers_as_a_small_one(rng, monkeypatch, query):
    monkeypatch.setattr(segdist._result, "_MANY_ANSWERS", 1000)
    points, order = np.r_[rng.uniform(-2, 9, (99, 2)), [(np.nan, 0)]], rng.integers(0, 100, 66_001)
    assert_same(query(points[order]), query(points)[order])


@pytest.mark.parametrize("count", [30_000, 100_000])
def test_a_field_holds_only_its_own_memory(monkeypatch, count):
    monkeypatch.setattr(segdist._result, "_MANY_ANSWERS", 50_000)  # from so many, each field is filled directly
    points, index = np.ones((count, 2)), segdist.Index(RAILS)
    tracemalloc.start()
    kept = index.nearest(points).feature
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept.nbytes <= held < 1.2 * kept.nbytes


CAR, WALL = segdist.Shape(SQUARE / 4), segdist.Index([(0, 0), (9, 0)])


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e200])
@pytest.mark.parametrize(
    "collide",
    [
        lambda p: WALL.contact(CAR, p, 0),
        lambda p: WALL.contact(CAR, p, 0, any_match=True, accept=[True]),
        lambda p: segdist.Index(shapely.box(0, -9, 9, 0)).contact(CAR, p, 0),
        lambda p: CAR.contact(CAR, p, 0),
        lambda p: WALL.cast((5, 5), p),
        lambda p: WALL.nearest_to_segment((5, 5), p, 0),
    ],
)
def test_a_bad_query_is_never_free(collide, bad):
    found = collide([(0.5, -0.5), (5, 6), (bad, 0)])
    assert found.clear.tolist() == found.to_frame()["clear"].tolist() == [False, True, False]
    with pytest.raises(ValueError, match="position 2"):
        _ = found.matched
    assert found[:2].matched.tolist() == [True, False]
    assert not collide((bad, 0)).clear
    with pytest.raises(ValueError, match="position 0"):
        _ = collide((bad, 0)).matched


def test_bad_turns_and_empty_worlds_are_not_free():
    assert WALL.contact(CAR, segdist.Placements((0, 5), heading=[0, np.nan]), 0).clear.tolist() == [True, False]
    turns = segdist.Placements((0, 5), axis=[(0.7071, 0.7071), (1, 1), (0, 0)])
    assert WALL.contact(CAR, turns, 0).clear.tolist() == [True, False, False]
    points = [(0, 0), (np.nan, 0)]
    for found in (
        segdist.Index([]).contact(CAR, points),
        CAR.contact([], points),
        segdist.Index([]).cast(points, points),
    ):
        assert found.clear.tolist() == [True, False]


def test_a_bad_pair_is_refused():
    starts = [(1, 3), (1, -1), (np.nan, 0)]
    assert_array_equal(segdist.pair_intersects(starts[:2], (1, 1), (0, 0), (2, 0)), [False, True], strict=True)
    for call in (segdist.pair_intersects, lambda *ends: segdist.pair_within(*ends, 1)):
        with pytest.raises(ValueError, match="position 2"):
            call(starts, (1, 1), (0, 0), (2, 0))


@pytest.mark.parametrize(
    "labels",
    [
        pd.Index([2**60 + 1, None, 2**60 + 3], dtype="Int64"),
        pd.Index([2**60 + 1, None, 2**60 + 3], dtype="int64[pyarrow]"),
        pd.Index([(1, 2), (1,), (3, 4, 5)], tupleize_cols=False),
    ],
)
def test_labels_come_back_as_they_were_given(labels):
    index = segdist.Index(geopandas.GeoSeries(RAILS, index=labels))
    for handle in (index, pickle.loads(pickle.dumps(index))):
        assert handle.nearest([(1, 0), (1, 6)]).to_frame()["feature"].tolist() == labels.tolist()[::2]
