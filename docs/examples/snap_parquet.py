"""Snaps a partitioned Parquet table of points to streets, on a local Dask cluster.

An index pickles as its geometry, so each worker builds its own, once. To go past one machine, give the Client
a scheduler's address, and paths that every worker can reach.
"""

import tempfile
from pathlib import Path

import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask import delayed
from dask.distributed import Client, LocalCluster

import segdist

STREETS_EACH_WAY = 101


def streets() -> segdist.Index:
    """A square kilometre with a street every 10 m: first those that run east, then those that run north."""
    ticks = np.linspace(0, 1000, STREETS_EACH_WAY)
    east = np.stack(np.meshgrid(ticks, ticks), axis=-1)
    return segdist.Index(np.concatenate([east, east[..., ::-1]]))


def write_points(directory: Path) -> None:
    """The centre of every square metre, in eight files."""
    directory.mkdir()
    ticks = np.arange(0.5, 1000)
    for part, rows in enumerate(np.split(ticks, 8)):
        x, y = np.meshgrid(ticks, rows)
        pd.DataFrame({"x": x.ravel(), "y": y.ravel()}).to_parquet(directory / f"part.{part}.parquet")


def snap(points: pd.DataFrame, index: segdist.Index) -> pd.DataFrame:
    hits = index.nearest((points["x"], points["y"]))
    return points.assign(street=hits.feature, distance=hits.distance, along=hits.along)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as work,
        LocalCluster(n_workers=2, dashboard_address=None) as cluster,
        Client(cluster),
    ):
        source, target = Path(work, "points"), Path(work, "snapped")
        write_points(source)

        index = streets()
        points = dd.read_parquet(source)
        no_rows = snap(pd.DataFrame({"x": [], "y": []}), index)
        points.map_partitions(snap, delayed(index), meta=no_rows).to_parquet(target)

        snapped = pd.read_parquet(target)
        print(f"points: {len(snapped)}")
        print(f"mean distance to a street: {snapped['distance'].mean():.6f}")
        print(f"greatest distance: {snapped['distance'].max():.6f}")
        print(f"matched to a street that runs east: {(snapped['street'] < STREETS_EACH_WAY).sum()}")
        print(f"mean distance along the street: {snapped['along'].mean():.6f}")


if __name__ == "__main__":
    main()
