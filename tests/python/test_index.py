import pickle

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import segdist
from support import assert_same, mixed_features, names, parts_of, ranking, segments_of, squared_distance, walk

RAILS = [[(0, y), (10, y), (20, y)] for y in (0, 3, 6)]


def as_lines(features):
    """With each polygon as its outline."""
    parts = [[shapely.LineString(p) if len(p) > 1 else shapely.Point(p) for p in parts_of(f)] for f in features]
    return np.array([shapely.GeometryCollection(inner) for inner in parts])


def test_nearest_is_exact(rng):
    features, points = mixed_features(rng, 24), rng.uniform(0, 100, (40, 2))
    table = segments_of(features)
    index = segdist.Index(features, solid=False)
    hits = index.nearest(points)
    assert index.segment_count == len(table)
    assert names(hits) == [ranking(table, p)[0] for p in points]
    a, b = np.array([table[name] for name in names(hits)]).swapaxes(0, 1)
    assert_allclose(hits.distance**2, [float(squared_distance(*row)) for row in zip(points, a, b)], 1e-14)
    assert_allclose(hits.point, a + hits.t[:, None] * (b - a), atol=1e-12)


def test_along_is_line_locate_point(rng):
    features = np.array([f for i, f in enumerate(mixed_features(rng)) if i % 12 in (0, 1, 2, 3, 4, 5, 9, 10)])
    lines = np.where(shapely.get_dimensions(features) == 2, shapely.boundary(features), features)
    points = shapely.points(rng.uniform(-20, 120, (3000, 2)))
    hits = segdist.Index(features, solid=False).nearest(points)
    expected = shapely.line_locate_point(lines[hits.feature], points)
    # Where a ring's two ends tie, rounding chooses for Shapely.
    is_seam = (hits.t == 0) & shapely.is_closed(lines[hits.feature]) & (np.abs(hits.along - expected) > 1)
    assert is_seam.mean() < 0.02
    assert_allclose(hits.along[~is_seam], expected[~is_seam], atol=1e-9)


def test_a_limit_includes_its_bound():
    hits = segdist.Index(RAILS).nearest([(5, -2), (5, np.nextafter(-2, -3))], 2)
    assert (hits.feature.tolist(), hits.segment.tolist(), hits.matched.tolist()) == ([0, -1], [0, -1], [True, False])
    assert hits.distance.tolist() == [2, np.inf]
    assert np.isnan([hits.along[1], hits.t[1], *hits.point[1]]).all()


@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize("k", [1, 2, 5, 30])
def test_search_is_exact(rng, k, distinct):
    features, points = mixed_features(rng, 24), rng.uniform(0, 100, (12, 2))
    table, index = segments_of(features), segdist.Index(features, solid=False)
    mask = rng.random(len(features)) < 0.7

    def accept(query, feature, segment):
        return (query + feature + segment) % 3

    for given, keeps in [(None, lambda *_: True), (mask, lambda _, feature, __: mask[feature]), (accept, accept)]:
        hits = index.search(points, 60, k=k, distinct=distinct, accept=given)
        for i, p in enumerate(points):
            kept = {name: ends for name, ends in table.items() if keeps(i, *name)}
            expected = [n for n in ranking(kept, p, distinct)[:k] if squared_distance(p, *kept[n]) <= 3600]
            assert list(zip(hits.feature[i], hits.segment[i])) == expected + [(-1, -1)] * (k - len(expected))
        assert (hits.distance[~hits.matched] == np.inf).all()


@pytest.mark.parametrize("threads", [1, 3])
def test_distinct_sees_past_features_of_many_parts(rng, threads):
    dashes = [[[(x, y), (x + 0.5, y)] for x in range(50)] for y in (0, 10, 20, 30)]
    points = rng.uniform((0, -1), (50, 1), (20_000, 2))
    points[7] = np.nan
    hits = segdist.Index(dashes, threads=threads).search(points, k=5, distinct=True)
    assert (np.delete(hits.feature, 7, axis=0) == [0, 1, 2, 3, -1]).all()
    assert np.isnan(hits.distance[7]).all()


def test_within_gives_the_pairs_of_strtree(rng):
    features, points = mixed_features(rng), shapely.points(rng.uniform(0, 100, (20_000, 2)))
    expected = shapely.STRtree(as_lines(features)).query(points, "dwithin", 5)
    expected = expected[:, np.lexsort(expected[::-1])]
    assert_array_equal(segdist.Index(features, solid=False, threads=3).within(points, 5), expected, strict=True)
    assert segdist.Index(features).within([(-999, 0)], 5).shape == (2, 0)


def test_segments_within(rng):
    features, points = mixed_features(rng, 24), rng.uniform(0, 100, (15, 2))
    table = segments_of(features)
    positions, hits = segdist.Index(features).segments_within(points, 20)
    expected = [(i, n) for i, p in enumerate(points) for n in table if squared_distance(p, *table[n]) <= 400]
    assert list(zip(positions, names(hits))) == expected
    positions, hits = segdist.Index(RAILS).segments_within([(99, 99), (15, 1)], 2)
    assert (positions.tolist(), hits.distance.tolist(), hits.along.tolist()) == ([1, 1], [1, 2], [15, 15])


def test_nearest_to_segment(rng):
    features = mixed_features(rng, 24)
    edges = np.array([walk(rng, 2) for _ in range(100)])
    distances = shapely.distance(shapely.linestrings(edges)[:, None], as_lines(features))
    hits = segdist.Index(features, solid=False).nearest_to_segment(edges[:, 0], edges[:, 1])
    assert_allclose(hits.distance, np.nanmin(distances, axis=1), atol=1e-12)
    assert_allclose(hits.distance, distances[range(100), hits.feature], atol=1e-12)
    hits = segdist.Index(RAILS).nearest_to_segment([(15, 8), (15, 9), (np.nan, 0)], (15, 20), 2)
    assert_array_equal(hits.along, [15, np.nan, np.nan])
    assert_array_equal(hits.distance, [2, np.inf, np.nan])


def test_casts():
    index = segdist.Index(RAILS)
    fan = index.cast((15, 1), [(15, 9), (15, -3), (99, 1), (np.nan, 0)])
    assert (fan.feature.tolist(), fan.segment.tolist()) == ([1, 0, -1, -1], [1, 1, -1, -1])
    assert_array_equal(fan.fraction, [0.25, 0.25, np.inf, np.nan])
    assert_array_equal(fan.along, [15, 15, np.nan, np.nan])
    assert (fan.normal[:2].tolist(), fan.point[0].tolist(), fan.t[0]) == ([[0, -1], [0, 1]], [15, 3], 0.5)
    assert index.cast((15, 1), (15, 9), 0.5).fraction == pytest.approx(1.5 / 8)
    assert index.cast((15, 1), (15, 9), accept=[True, False, True]).feature == 2
    assert index.cast((15, 1), (15, 9), any_match=True).feature in (1, 2)
    assert index.cast((1, 1), (19, 1), 1).fraction == 0
    assert not index.cast((1, 1), (19, 1), 1, sliding=True).matched


def test_farthest_looks_between_vertices_and_through_parts():
    index = segdist.Index(RAILS)
    across = [(15, 0), (15, 3)]
    found = index.farthest([across, None, [[(0, 0), (1, 0), (2, 0)], [], [(5, 6), (5, 10)]], [(0, 0), (np.nan, 0)]])
    assert_allclose(found.distance, [1.5, np.inf, 4, np.nan])
    assert found.matched.tolist() == [True, False, True, False]
    assert (found.feature[2], found.segment[2], found.query_segment[2]) == (2, 0, 2)
    assert_allclose([found.on_query[2], found.on_target[2], found.normal[2]], [(5, 10), (5, 6), (0, 1)])
    assert 1 <= index.farthest(shapely.LineString(across), tolerance=0.5).distance.item() <= 1.5
    assert not segdist.Index([]).farthest(across).matched


def test_edits_follow_a_model(rng):
    """Whole coordinates make many ties."""
    features = [shapely.MultiLineString(list(rng.integers(0, 6, (2, 3, 2)))) if i % 3 else None for i in range(6)]
    index, table = segdist.Index(features), segments_of(features)
    given, edited = list(table), set()
    for _ in range(300):
        name = int(rng.integers(8)), int(rng.integers(6))
        if (choice := rng.random()) < 0.6:
            table[name] = rng.integers(0, 6, (2, 2))
            index.put(*name, *table[name])
            changed = [name]
        else:
            changed = [n for n in table if n == name or (choice > 0.95 and n[0] == name[0])]
            assert index.remove(name[0], None if choice > 0.95 else name[1]) == len(changed)
            table = {n: ends for n, ends in table.items() if n not in changed}
        edited |= {feature for feature, _ in changed}
        table = {n: table[n] for n in given if n in table} | table
        if rng.random() < 0.1:
            index = pickle.loads(pickle.dumps(index))
        p = rng.integers(0, 6, 2)
        hits = index.search(p, k=50)
        assert index.segment_count == len(table)
        assert names(hits) == ranking(table, p)
        assert np.isnan(hits.along[hits.matched]).tolist() == [f in edited for f, _ in names(hits)]
        assert names(index.search(p, k=4, distinct=True)) == ranking(table, p, distinct=True)[:4]
        assert index.within(p, 2).tolist() == sorted({n[0] for n in table if squared_distance(p, *table[n]) <= 4})


def test_an_edit_of_a_single_part_keeps_it_one_feature():
    index = segdist.Index(RAILS)
    index.put(0, 2, (20, 0), (20, 1))
    assert index.search((19, 0), k=3, distinct=True).feature.tolist() == [0, 1, 2]


def test_edits_in_arrays():
    index = segdist.Index(RAILS)
    index.put(index.feature_count, [0, 1], [(0, 9), (10, 9)], [(10, 9), (20, 9)])
    assert names(index.nearest([(5, 10), (15, 10)])) == [(3, 0), (3, 1)]
    assert index.nearest((5, 10), accept=[True, True, True, False]).feature == 2
    assert index.remove([0, 3, 77]) == 4
    assert index.remove(1, [1, 1, 2**31 - 1]) == 1
    assert index.remove([]) == 0
    assert (index.feature_count, index.segment_count) == (4, 3)


@pytest.mark.parametrize(
    "arguments",
    [
        ([0, 1], 0, [(0, 0), (np.nan, 0)], (1, 1)),
        ([0, 1], 0, (0, 0), [(0, 0), (1e101, 0)]),
        ([0, -1], 0, (0, 0), (1, 1)),
        ([0, 2**31 - 1], 0, (0, 0), (1, 1)),
        (0, [0, 2**31], (0, 0), (1, 1)),
        ([0, 1], [0, 1, 2], (0, 0), (1, 1)),
    ],
)
def test_a_bad_edit_changes_nothing(arguments):
    index = segdist.Index(RAILS)
    with pytest.raises(ValueError, match=r"expected|range|finite"):
        index.put(*arguments)
    assert_same(index.search((3, 1), k=9), segdist.Index(RAILS).search((3, 1), k=9))


def test_memory_follows_what_is_held():
    index = segdist.Index(RAILS)
    for feature in range(10**9, 10**9 + 20):
        index.put(feature, np.arange(1000), (0, 0), (1, 1))
        index.remove(feature)
    assert index.nbytes < 200_000
    assert len(pickle.dumps(index)) < 1000
