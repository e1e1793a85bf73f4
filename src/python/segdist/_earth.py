"""Prepares geometry in longitude and latitude for the binding, which measures it on the ellipsoid.

An edge is straight in degrees, but its ends do not say which way round it goes. That is decided here, as a step of
longitude from each vertex to the next. The rings are then drawn on the map from -180 to 180 degrees, where the C
library locates points exactly. Lastly, the edges that only close a ring along the edge of that map are hidden from
searches.
"""

from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from segdist import _core
from segdist._features import RING, STARTS_POLYGON, Features, offsets_of, owners
from segdist._systems import DEGREE_ROUNDING

_Degrees: TypeAlias = NDArray[np.float64]

# The part of the edge `number` that is a border, from t = `from` to t = `to`. NaN is no part.
_STRETCH = np.dtype([("from", "f8"), ("to", "f8"), ("number", "i8")])
# A ring's long step is the short way round only where that cannot be the side of a wide box.
_BOX_EDGES, _MAX_CROSSING = 4, 5


def wrapped(x: _Degrees) -> _Degrees:
    """The same longitudes from -180 to 180. Nothing is rounded."""
    if np.abs(x).max(initial=0) <= 180:
        return x
    x = np.fmod(x, 360)
    return np.asarray(x - 360 * np.sign(x) * (np.abs(x) > 180))


def snapped(features: Features) -> Features:
    """With the vertices that miss the antimeridian or a pole by a rounding put on it."""
    x, y = features.vertices.T
    is_near = np.stack([180 - np.abs(wrapped(x)), 90 - np.abs(y)], axis=1) <= DEGREE_ROUNDING
    if not is_near.any():
        return features
    return replace(features, vertices=np.where(is_near, np.round(features.vertices), features.vertices))


def _to_next(features: Features, values: NDArray[Any]) -> NDArray[Any]:
    """The value at the other end of the edge that each vertex starts. A part's last vertex has its own."""
    lasts = features.parts[1:][np.diff(features.parts) > 0] - 1
    following = np.roll(values, -1)
    following[lasts] = values[lasts]
    return following


def _is_islet(ring: _Degrees) -> bool:
    """Whether a ring of four edges lies beside the antimeridian, with one side from -180 to 180 along it.

    TopoJSON's maps of the world's land have these. No box does, since its sides of 360 degrees are level.
    """
    gaps, sides = 180 - np.abs(wrapped(ring[:-1, 0])), np.diff(ring, axis=0)
    is_along = (np.abs(sides[:, 0]) == 360) & (sides[:, 1] != 0)
    return bool(is_along.any() and np.count_nonzero(gaps) == 2 and gaps.max() < _MAX_CROSSING)


def steps_of(features: Features) -> _Degrees:
    """The change of longitude from each vertex to the next."""
    x, y = features.vertices.T
    steps: _Degrees = _to_next(features, x) - x
    long = np.flatnonzero(np.abs(steps) > 180)
    if long.size == 0:
        return steps
    # Repeated vertices make no edges here, so that they cannot change what a step means.
    edges = np.flatnonzero((steps != 0) | (_to_next(features, y) != y))
    part, place = owners(features.parts, long), np.searchsorted(edges, long)
    start, end = features.parts[part], features.parts[part + 1]
    first, last = np.searchsorted(edges, start), np.searchsorted(edges, end) - 1
    before, after = edges[np.where(place > first, place - 1, last)], edges[np.where(place < last, place + 1, first)]
    is_closed = (features.vertices[start] == features.vertices[end - 1]).all(axis=1)

    is_on_seam = np.abs(wrapped(x)) == 180
    is_along_seam = is_on_seam & (steps == 0)
    is_between_sides = (is_closed | ((first < place) & (place < last))) & is_along_seam[before] & is_along_seam[after]
    is_whole_turn = (np.abs(steps[long]) == 360) & ((first == last) | is_between_sides)
    is_at_pole = (np.abs(y[long]) == 90) & (y[long] == y[long + 1])  # either way is the same point
    goes_short = ~(is_whole_turn | is_at_pole)

    short = wrapped(steps[long])
    is_crossing = (is_on_seam[long] | is_on_seam[long + 1]) & (np.abs(short) < _MAX_CROSSING)
    is_no_box = last - first + 1 > _BOX_EDGES
    for i in np.flatnonzero(is_crossing & (last - first + 1 == _BOX_EDGES)):
        is_no_box[i] = _is_islet(features.vertices[np.append(edges[first[i] : last[i] + 1], end[i] - 1)])
    is_unclear = goes_short & features.has_role(RING)[part] & ~(is_crossing & is_no_box)
    if is_unclear.any():
        vertex = long[is_unclear][0]
        raise ValueError(
            f"{features.name}: feature {features.feature_of_vertex(vertex)} has an edge from longitude {x[vertex]} to "
            f"{x[vertex + 1]}, which could go either way round the Earth. To cross the antimeridian, go on past 180, "
            "as in 170 to 190. To go the long way, add vertices, as with segmentize(90)."
        )
    steps[long[goes_short]] = short[goes_short]
    return steps


def _with_repeats_apart(drawn: Features, rings: Features, steps: _Degrees, sources: NDArray[np.intp]) -> Features:
    """A polygon that is written over 360 degrees wide can cover a place twice, so each repeat of it is filled by itself.

    `sources` has the ring that each part of `drawn` repeats.
    """
    x, starts, polygons = rings.vertices[:, 0], rings.parts[:-1], rings.polygons()
    is_wide = np.maximum.reduceat(x, starts) - np.minimum.reduceat(x, starts) > 360
    if not is_wide.any():
        return drawn
    goes_short = np.logical_or.reduceat(steps != _to_next(rings, x) - x, starts)
    is_apart = np.logical_or.reduceat(is_wide, polygons[:-1]) & ~np.logical_or.reduceat(goes_short, polygons[:-1])
    polygon = owners(polygons, sources)
    shift = np.round((drawn.vertices[drawn.parts[:-1], 0] - x[starts[sources]]) / 360) * is_apart[polygon]
    order, sizes = np.lexsort((shift, polygon)), np.diff(drawn.parts)
    is_first = np.append(True, (np.diff(polygon[order]) != 0) | (np.diff(shift[order]) != 0))
    vertices = drawn.vertices[np.lexsort((np.repeat(shift, sizes), np.repeat(polygon, sizes)))]
    roles = (RING + STARTS_POLYGON * is_first).astype(np.uint8)
    return replace(drawn, vertices=vertices, parts=offsets_of(sizes[order]), roles=roles)


def drawn_on_map(rings: Features) -> Features:
    """Rings that fill the map as these do the Earth.

    A ring is unrolled, and repeated every 360 degrees wherever it meets the map. No vertex on the map is rounded. The
    repeats of a ring that circles the Earth are joined, and closed along the nearer pole.
    """
    rings = rings.only(np.diff(rings.parts) > 0)
    steps, x, y = steps_of(rings), wrapped(rings.vertices[:, 0]), rings.y
    jumps = np.round((steps - (_to_next(rings, x) - x)) / 360)
    if not jumps.any() and np.array_equal(x, rings.vertices[:, 0]):
        return rings
    starts, sizes = rings.parts[:-1], np.diff(rings.parts)
    circuits = np.add.reduceat(jumps, starts)
    if (coiled := np.flatnonzero(np.abs(circuits) > 1)).size:
        feature = owners(rings.features, coiled[0])
        raise ValueError(f"{rings.name}: feature {feature} has a ring that circles the Earth more than once")
    turns = np.cumsum(jumps) - jumps
    unrolled = x + 360 * turns
    lowest = np.ceil((-180 - np.maximum.reduceat(unrolled, starts)) / 360)
    highest = np.floor((180 - np.minimum.reduceat(unrolled, starts)) / 360)
    repeats = (highest - lowest + 1).astype(np.intp)

    ends = offsets_of(repeats * sizes)
    ring = np.repeat(np.arange(len(sizes)), repeats * sizes)
    repeat, place = np.divmod(np.arange(ends[-1]) - ends[ring], sizes[ring])
    shifts = np.where(circuits[ring] < 0, highest[ring] - repeat, lowest[ring] + repeat)
    source = starts[ring] + place
    vertices = np.column_stack([x[source] + 360 * (turns[source] + shifts), y[source]])

    circles = circuits != 0
    northness = circuits * np.add.reduceat(steps * np.sin(np.radians(y + _to_next(rings, y)) / 2), starts)
    corners = vertices[np.column_stack([ends[1:] - 1, ends[:-1]])[circles]]
    corners[..., 1] = np.where(northness[circles, None] < 0, -90, 90)
    vertices = np.insert(vertices, np.repeat(ends[1:][circles], 2), corners.reshape(-1, 2), axis=0)
    counts = np.where(circles, 1, repeats)
    parts = offsets_of(np.repeat(np.where(circles, repeats * sizes + 2, sizes), counts))
    roles = np.full(len(parts) - 1, RING, np.uint8)
    roles[offsets_of(counts)[:-1]] = rings.roles
    drawn = replace(rings, vertices=vertices, parts=parts, features=offsets_of(counts)[rings.features], roles=roles)
    return _with_repeats_apart(drawn, rings, steps, np.repeat(np.arange(len(sizes)), counts))


def _lies_on_both_sides(rings: Features, flags: int, latitudes: _Degrees) -> NDArray[np.bool_]:
    """Whether one feature, as drawn on the map, holds the points just east and west of the antimeridian."""
    region = _core.Map(rings.for_core(), (rings.for_core(), rings.polygons(), flags), None, True, 1)
    x = np.tile([np.nextafter(180, 0), np.nextafter(-180, 0)], len(latitudes))
    found = np.empty(len(x), [("feature", "i4"), ("where", "i4")])
    region.locate((x, np.repeat(latitudes, 2)), found)
    return np.asarray((found["feature"] == 0).reshape(-1, 2).all(axis=1))


def stretches_of(features: Features, steps: _Degrees, drawn: Features, flags: int) -> NDArray[np.void]:
    """The parts that are borders, of each ring's edges along the antimeridian or at a pole."""
    x, y = features.vertices.T
    is_in_ring = np.repeat(features.has_role(RING), np.diff(features.parts))
    is_on_seam = is_in_ring & (np.abs(wrapped(x)) == 180)
    is_level = _to_next(features, y) == y
    is_along_seam = is_on_seam & (steps == 0)
    # An edge of no length is hidden too. If its point is on a border, the edges beside it have that point.
    is_point = is_level & (is_along_seam | (is_in_ring & (np.abs(y) == 90)))
    rows = [(np.nan, np.nan, number) for number in np.flatnonzero(is_point | is_along_seam)]
    seams = np.flatnonzero(is_along_seam & ~is_level)
    holders = features.feature_of_vertex(seams)
    for feature in np.unique(holders):
        own = slice(*features.parts[features.features[feature : feature + 2]])
        cuts = np.unique(y[own][is_on_seam[own]])
        is_border = ~_lies_on_both_sides(drawn.feature(feature), flags, (cuts[:-1] + cuts[1:]) / 2)
        for edge in seams[holders == feature]:
            first, last = np.searchsorted(cuts, sorted(y[edge : edge + 2]))
            t = (cuts[first : last + 1] - y[edge]) / (y[edge + 1] - y[edge])
            rows += [(t[i], t[i + 1], edge) for i in np.flatnonzero(is_border[first:last])]
    stretches = np.array(rows, _STRETCH)
    return stretches[np.argsort(stretches["number"], kind="stable")]
