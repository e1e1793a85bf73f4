"""A mask over a large batch, which may be answered from a tree of what it keeps, gives the bits of a filter."""

import numpy as np
import pytest
import shapely

import segdist
from support import assert_same, mixed_features, names, ranking, segments_of

SHARES = [0, 0.05, 0.5, 0.95, 1]


def assert_as_filtered(index, points, mask, repeats=40, **options):
    """A function is always asked segment by segment. The batch repeats its points, so that any tree repays."""
    expected = index.search(points, accept=lambda _, feature, __: mask[feature], **options)
    found = index.search(np.tile(points, (repeats, 1)), accept=mask, **options)
    assert_same(found, expected[np.tile(np.arange(len(points)), repeats)])


def edit(index, rng):
    """Cuts lines in the middle and at the start, replaces and adds segments, and removes a polygon and a point."""
    index.remove([0, 2, 2, 14], [1, 0, 3, 1])
    index.remove([4, 6])
    features, segments = [2, 12, 12, 1, 4, 18, 70, 70, 24], [1, 0, 30, 0, 2, 0, 5, 0, 40]
    index.put(features, segments, *rng.uniform(0, 80, (2, len(features), 2)))


@pytest.mark.parametrize("crs", [None, 4326])
@pytest.mark.parametrize("is_edited", [False, True])
def test_every_kind_of_feature(rng, crs, is_edited):
    index = segdist.Index(shapely.transform(mixed_features(rng), lambda xy: xy * 0.7), crs=crs)
    if is_edited:
        edit(index, rng)
    points = np.r_[rng.uniform(0, 80, (40, 2)), [(np.nan, 0)]]
    for share in SHARES:
        mask = rng.random(index.feature_count) < share
        assert_as_filtered(index, points, mask, k=1)
        assert_as_filtered(index, points, mask, k=3, max_distance=9 if crs is None else 1e6)
        assert_as_filtered(index, points, mask, k=4, distinct=True)


@pytest.mark.parametrize("distinct", [False, True])
def test_ties_go_to_the_first_that_is_kept(rng, distinct):
    lines = shapely.linestrings(rng.integers(0, 4, (24, 5, 2)))
    index, table = segdist.Index(lines), segments_of(lines)
    for name in [(0, 2), (3, 1), (9, 2)]:
        index.remove(*name)
        del table[name]
    for name in [(30, 0), (3, 2), (3, 9), (6, 0)]:
        table[name] = (1, 1), (2, 1)
        index.put(*name, *table[name])
    mask = np.arange(index.feature_count) % 3 == 0
    kept = {name: ends for name, ends in table.items() if mask[name[0]]}
    points = np.array([(x, y) for x in (0, 1, 1.5, 3) for y in (0, 1, 2.5)])
    hits = index.search(np.tile(points, (200, 1)), k=5, distinct=distinct, accept=mask)
    for i, point in enumerate(points):
        assert names(hits[i]) == ranking(kept, point, distinct)[:5]


def test_a_cut_line_is_still_one_feature():
    index = segdist.Index([[(x, y) for x in range(5)] for y in range(9)])
    index.remove(0, 1)
    hits = index.search(np.tile((1.5, 0), (2000, 1)), k=2, distinct=True, accept=np.arange(9) % 8 == 0)
    assert (hits.feature == [0, 8]).all()


def test_an_outline_and_threads(rng):
    outline = segdist.Region(
        shapely.buffer(shapely.points(rng.uniform(0, 99, (30, 2))), 5, quad_segs=2), threads=2
    ).outline
    assert_as_filtered(outline, rng.uniform(0, 99, (50, 2)), np.arange(30) % 7 == 0, repeats=200, k=1)


@pytest.mark.parametrize("crs", [None, 4326])
def test_heaped_solids(rng, crs):
    corners = np.add(rng.integers(0, 5, (60, 2)), (175, 0))
    boxes = shapely.box(*corners.T, *(corners + 4).T)
    boxes[::7] = [shapely.MultiPolygon([box, boxes[1]]) for box in boxes[::7]]
    boxes[3] = boxes[3].boundary
    index = segdist.Index(boxes, crs=crs)
    index.remove(14)
    points = np.add(rng.integers(0, 18, (80, 2)) / 2, (175, 0))
    for share in SHARES:
        assert_as_filtered(index, points, rng.random(60) < share, k=1)
    assert_as_filtered(index, points, np.arange(60) % 7 == 0, k=1)
