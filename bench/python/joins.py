"""Times the joins beside GeoPandas, from GeoDataFrames to the result and with every index's build.

It fails if their rows differ. Times are in milliseconds of the process's CPU time, and each is the least of some runs.
"""

import argparse
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import geopandas
import numpy as np
import shapely

import segdist
from compare import generated_roads, read_roads
from questions import Question, questions


def join_by(library: Any, question: Question) -> Any:
    if question.kind == "nearest":
        return library.sjoin_nearest(question.left, question.right, distance_col="d")
    return library.sjoin(question.left, question.right, predicate=question.kind, distance=question.distance or None)


def ours(question: Question) -> Any:
    if question.kind != "crossings":
        return join_by(segdist, question)
    found = segdist.Index(question.right).crossings(question.left)
    return {"i": found.query, "j": found.feature, "point": found.point}


def theirs(question: Question) -> Any:
    if question.kind != "crossings":
        return join_by(geopandas, question)
    left, right = np.asarray(question.left.geometry), np.asarray(question.right.geometry)
    i, j = shapely.STRtree(right).query(left, "intersects")
    points, pair = shapely.get_coordinates(shapely.intersection(left[i], right[j]), return_index=True)
    return {"i": i[pair], "j": j[pair], "point": points}


def timed(join: Callable[[Question], Any], question: Question, repeats: int) -> tuple[float, Any]:
    """Each run has fresh tables, since GeoPandas keeps a table's index. A slow join is run only once."""
    least, answer = math.inf, None
    for _ in range(repeats):
        fresh, answer = question._replace(left=question.left.copy(), right=question.right.copy()), None
        start = time.process_time()
        answer = join(fresh)
        least = min(least, time.process_time() - start)
        if least > 1:
            break
    return 1000 * least, answer


def pairs_of(answer: Any) -> Any:
    return np.asarray(answer["i"], np.int64) << 32 | np.asarray(answer["j"], np.int64)


def differences(question: Question, answer: Any, exact: Any) -> int:
    """How many pairs only one answer has, besides those that tie with a nearest or with the limit within a rounding."""
    odd = np.setxor1d(pairs_of(answer), pairs_of(exact))
    i, j = odd >> 32, odd & 0xFFFFFFFF
    distances = shapely.distance(np.asarray(question.left.geometry)[i], np.asarray(question.right.geometry)[j])
    bound = exact["d"].to_numpy()[np.searchsorted(exact["i"], i)] if question.kind == "nearest" else question.distance
    return int(np.count_nonzero(np.abs(distances - bound) > 1e-6))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", type=Path, help="roads: x y on each line, and a blank line between roads")
    parser.add_argument("--features", type=int, default=3000, help="how many roads to generate without a map")
    parser.add_argument("--share", type=float, default=0.1, help="of the points and buildings; 1 is a million points")
    parser.add_argument("--only", default="", help="the rows whose names have this text")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--databases", action="store_true", help="time SedonaDB and DuckDB too")
    options = parser.parse_args()

    engines: list[Any] = []
    if options.databases:
        from databases import DuckDB, SedonaDB

        engines = [SedonaDB(), DuckDB()]
    rng = np.random.default_rng(1)
    roads = read_roads(options.map) if options.map else generated_roads(rng, options.features)
    names = [f"GeoPandas {geopandas.__version__}", *(engine.name for engine in engines)]
    print(
        f"segdist {segdist.__version__} ({segdist.isa()}), GEOS {shapely.geos_version_string}. Times are ms, and in brackets multiples of segdist's."
    )
    print(f"\n| Join | Rows | segdist | {' | '.join(names)} |\n|---|--:|--:|{'--:|' * len(names)}")
    for question in questions(rng, roads, options.share):
        if options.only not in question.name:
            continue
        own, exact = timed(ours, question, options.repeats)
        taken, answer = timed(theirs, question, options.repeats)
        if differences(question, answer, exact) or (
            question.kind == "crossings" and len(answer["i"]) != len(exact["i"])
        ):
            raise SystemExit(f"GeoPandas gives other rows for {question.name}")
        cells = [f"{len(exact['i']):,}", f"{own:,.1f}", f"{taken:,.1f} ({taken / own:.1f}×)"]
        for engine in engines:
            if not engine.answers(question):
                cells.append("none")
                continue
            taken, answer = timed(engine.join, question, options.repeats)
            wrong = differences(question, answer, exact)
            cells.append(f"{taken:,.1f} ({taken / own:.1f}×)" + (f", {wrong:,} pairs differ" if wrong else ""))
        print(f"| {question.name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
