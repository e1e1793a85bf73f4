"""Metres from pyproj's geodesics, which owe nothing to segdist."""

import numpy as np
import pyproj

WGS_84 = pyproj.Geod(ellps="WGS84")


def metres(p, q, geod=WGS_84):
    p, q = np.broadcast_arrays(np.asarray(p, float), np.asarray(q, float))
    return np.reshape(geod.inv(*p.reshape(-1, 2).T, *q.reshape(-1, 2).T)[2], p.shape[:-1])


def to_edges(p, a, b):
    """The least distance from p to each edge that runs straight in degrees from a to b, found by closing in on it."""
    p, a, b = (array[..., None, :] for array in np.broadcast_arrays(p, a, b))
    low, high = np.zeros(p.shape[:-1]), np.ones(p.shape[:-1])
    for _ in range(int(np.log(max(np.abs(b - a).max(), 1e-6) / 1e-8) / np.log(4)) + 1):
        t = low + (high - low) * np.linspace(0, 1, 9)
        distances = metres(p, a + t[..., None] * (b - a))
        best, step = np.take_along_axis(t, distances.argmin(axis=-1)[..., None], -1), (high - low) / 8
        low, high = np.maximum(best - step, 0), np.minimum(best + step, 1)
    return distances.min(axis=-1)


def allowance(distance):
    """The error that the manual allows."""
    return np.where(distance <= 1e6, 1e-3 * distance + 0.01, 5e-3 * distance)


def assert_metres(found, expected):
    found, expected = np.broadcast_arrays(found, expected)
    is_wrong = ~(np.abs(found - expected) <= allowance(expected))
    assert not is_wrong.any(), (found[is_wrong], expected[is_wrong])
