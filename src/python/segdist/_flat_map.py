"""Geometry in longitude and latitude as it lies on the map from -180 to 180 degrees.

An edge is straight in degrees, so the planar index decides exactly what meets on that map. Most geometry is on it
already. The rest is drawn again: what crosses or touches the antimeridian appears on both sides.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from segdist import _earth
from segdist._features import LINE, RING, Features, offsets_of, owners
from segdist._systems import DEGREE_ROUNDING

_Edges = NDArray[np.float64]  # of shape (n, 2, 2)


def is_on_map(vertices: NDArray[np.float64], parts: NDArray[np.int32]) -> bool:
    """Whether polylines keep clear of the map's edges, and take no step that goes the other way round."""
    if not (np.abs(vertices) < np.array([180, 90]) - DEGREE_ROUNDING).all():
        return False
    after_long_steps = np.flatnonzero(np.abs(np.diff(vertices[:, 0])) > 180) + 1
    return bool(np.isin(after_long_steps, parts).all())


def edge_starts(features: Features) -> NDArray[np.intp]:
    """The first vertex of each segment. A part of one vertex is a segment too."""
    is_start = np.ones(len(features.vertices), bool)
    is_start[features.parts[1:][np.diff(features.parts) > 1] - 1] = False
    return np.flatnonzero(is_start)


def _as_features(edges: _Edges, holders: NDArray[np.intp], count: int) -> Features:
    """Each edge is a part of the feature that holds it."""
    order = np.argsort(holders, kind="stable")
    parts, features = offsets_of(np.full(len(edges), 2)), offsets_of(np.bincount(holders, minlength=count))
    return Features(edges[order].reshape(-1, 2), parts, features, np.full(len(edges), LINE, np.uint8))


def _draw_edges(features: Features, starts: NDArray[np.intp]) -> tuple[_Edges, NDArray[np.intp]]:
    """The edges that start at these vertices, and the feature of each. No vertex on the map is rounded."""
    is_point = np.diff(features.parts)[owners(features.parts, starts)] == 1
    edges = features.vertices[np.column_stack([starts, starts + ~is_point])]
    x = edges[..., 0] = _earth.wrapped(edges[..., 0])
    turns = np.round((_earth.steps_of(features)[starts] - (x[:, 1] - x[:, 0])) / 360)
    unrolled = np.column_stack([np.zeros(len(edges)), turns])
    copies, sources = [], []
    for shift in (-1, 0, 1):
        moved = x + 360 * (unrolled + shift)
        meets_map = np.flatnonzero((moved.min(axis=1) <= 180) & (moved.max(axis=1) >= -180))
        copies.append(np.stack([moved[meets_map], edges[meets_map, :, 1]], axis=-1))
        sources.append(starts[meets_map])
    return np.concatenate(copies), features.feature_of_vertex(np.concatenate(sources))


def merged(first: Features, second: Features) -> Features:
    """Each feature has its parts from both. The second may have more features."""
    count = max(len(first), len(second))
    holders = np.concatenate([np.repeat(np.arange(len(own)), np.diff(own.features)) for own in (first, second)])
    sizes = np.concatenate([np.diff(first.parts), np.diff(second.parts)])
    order = np.argsort(holders, kind="stable")
    vertices = np.concatenate([first.vertices, second.vertices])[np.argsort(np.repeat(holders, sizes), kind="stable")]
    return replace(
        first,
        vertices=vertices,
        parts=offsets_of(sizes[order]),
        features=offsets_of(np.bincount(holders, minlength=count)),
        roles=np.concatenate([first.roles, second.roles])[order],
    )


def with_edits(features: Features, changes: NDArray[np.void], count: int) -> Features:
    """An index's features as they are now. One that was edited has a part for each of its segments."""
    starts = edge_starts(features)
    holders = features.feature_of_vertex(starts)
    places = np.arange(len(starts)) - np.searchsorted(holders, holders)
    changed = changes["feature"].astype(np.int64) << 32 | changes["segment"]
    stays = np.isin(holders, changes["feature"]) & ~np.isin(holders.astype(np.int64) << 32 | places, changed)
    left_over, left_over_holders = _draw_edges(features, starts[stays])
    puts = changes[~np.isnan(changes["a"][:, 0])]
    edges = np.concatenate([left_over, np.stack([puts["a"], puts["b"]], axis=1)])
    is_unedited = ~np.isin(owners(features.features, np.arange(len(features.roles))), changes["feature"])
    loose = _as_features(edges, np.concatenate([left_over_holders, puts["feature"]]), count)
    return merged(features.only(is_unedited), loose)


def outlines_on_map(features: Features) -> Features:
    """Every edge, as a line."""
    features = _earth.snapped(features)
    return _as_features(*_draw_edges(features, edge_starts(features)), len(features))


def borders_on_map(features: Features) -> Features:
    """Every edge but those of rings along the antimeridian or at a pole, which may be no borders."""
    features = _earth.snapped(features)
    starts = edge_starts(features)
    is_ring = features.has_role(RING)[owners(features.parts, starts)]
    start, end = features.vertices[starts], features.vertices[starts + is_ring * (starts + 1 < len(features.vertices))]
    is_at_edge = np.abs(np.column_stack([_earth.wrapped(start[:, 0]), start[:, 1]])) == (180, 90)
    is_along_edge = is_ring & (is_at_edge & (start == end)).any(axis=1)
    return _as_features(*_draw_edges(features, starts[~is_along_edge]), len(features))


def solids_on_map(features: Features) -> Features:
    """Features that meet on the map exactly if these do on the Earth."""
    features = _earth.snapped(features)
    is_ring = features.has_role(RING)
    x, y = features.vertices.T
    # A ring that only touches the antimeridian is drawn on one side, so its edges there are added as lines.
    is_loose = np.repeat(~is_ring, np.diff(features.parts)) | (np.abs(_earth.wrapped(x)) == 180)
    starts = edge_starts(features)
    edges, holders = _draw_edges(features, starts[is_loose[starts]])
    # A pole is the whole top or bottom of the map.
    at_pole = np.flatnonzero(np.abs(y) == 90)
    poles = np.stack(np.broadcast_arrays([-180.0, 180.0], y[at_pole, None]), axis=-1)
    holders = np.concatenate([holders, features.feature_of_vertex(at_pole)])
    lines = _as_features(np.concatenate([edges, poles]), holders, len(features))
    return merged(_earth.drawn_on_map(features.only(is_ring)), lines)
