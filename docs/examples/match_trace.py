"""Matches a noisy trace to a road network, and cuts out the stretches of road that were driven.

The nearest road to a fix is often the wrong one: a side street at a junction, or the other leg of a hairpin. So each
fix keeps several candidates, and the Viterbi algorithm chooses the sequence that best explains the whole trace. A
candidate is likely if it is near its fix. A move between two is likely if it is about as long by road as the straight
line between their fixes.

The roads are two-way, in metres, and meet only at their ends.
"""

import functools
import heapq
import itertools
import math
import random
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import segdist

NOISE = 8.0  # the standard deviation of a fix along each axis, in metres
DETOUR = 10.0  # a move that is this much longer by road is e times less likely
CANDIDATES = 8

Vertices = NDArray[np.float64]
Junction = tuple[float, float]


class Place(NamedTuple):
    road: int
    along: float


class Stretch(NamedTuple):
    """Part of a road, which is driven backwards if `end` is less than `start`."""

    road: int
    start: float
    end: float


def length_of(route: list[Stretch]) -> float:
    return sum(abs(stretch.end - stretch.start) for stretch in route)


class Network:
    def __init__(self, roads: list[Vertices]) -> None:
        self.index = segdist.Index(roads)
        self.paths = [segdist.Path(road) for road in roads]
        # Each road's two junctions, with their distances along it.
        self.ends: list[list[tuple[Junction, float]]] = []
        self.exits: dict[Junction, list[tuple[Junction, Stretch]]] = defaultdict(list)
        for road, (vertices, path) in enumerate(zip(roads, self.paths)):
            first, last = (vertices[0, 0], vertices[0, 1]), (vertices[-1, 0], vertices[-1, 1])
            self.ends.append([(first, 0.0), (last, path.length)])
            self.exits[first].append((last, Stretch(road, 0.0, path.length)))
            self.exits[last].append((first, Stretch(road, path.length, 0.0)))
        self.routes_from = functools.cache(self._routes_from)

    def _routes_from(self, source: Junction) -> dict[Junction, list[Stretch]]:
        """Dijkstra's algorithm, as far as a vehicle could go between two fixes."""
        routes: dict[Junction, list[Stretch]] = {}
        queue: list[tuple[float, Junction, list[Stretch]]] = [(0.0, source, [])]
        while queue and queue[0][0] < 2000:
            length, junction, route = heapq.heappop(queue)
            if junction not in routes:
                routes[junction] = route
                for other, stretch in self.exits[junction]:
                    heapq.heappush(queue, (length + length_of([stretch]), other, [*route, stretch]))
        return routes

    def route(self, a: Place, b: Place) -> list[Stretch] | None:
        """The shortest way by road, if there is one."""
        ways = [[Stretch(a.road, a.along, b.along)]] if a.road == b.road else []
        for (leaves, at_exit), (enters, at_entry) in itertools.product(self.ends[a.road], self.ends[b.road]):
            if (between := self.routes_from(leaves).get(enters)) is not None:
                ways.append([Stretch(a.road, a.along, at_exit), *between, Stretch(b.road, at_entry, b.along)])
        return min(ways, key=length_of, default=None)


class Guess(NamedTuple):
    """The best way to reach a candidate. Its cost is minus the logarithm of its likelihood."""

    cost: float
    place: Place
    route: list[Stretch]
    previous: "Guess | None"


def best_guess(network: Network, earlier: list[Guess], place: Place, straight: float) -> Guess | None:
    guesses = []
    for previous in earlier:
        if (route := network.route(previous.place, place)) is not None:
            guesses.append(Guess(previous.cost + abs(length_of(route) - straight) / DETOUR, place, route, previous))
    return min(guesses, key=lambda guess: guess.cost, default=None)


def match(network: Network, fixes: Vertices) -> list[Stretch]:
    """The stretches that were driven, in order. A fix that is missing or cannot be reached is passed over."""
    # The candidates are the nearest segments and not the nearest roads, since one road can pass a fix twice.
    hits = network.index.search(fixes, 5 * NOISE, k=CANDIDATES)
    guesses: list[Guess] = []
    last_fix = fixes[0]
    for fix, roads, alongs, distances in zip(fixes, hits.feature, hits.along, hits.distance):
        reached = []
        for road, along, distance in zip(roads[roads >= 0], alongs, distances):
            place = Place(int(road), float(along))
            guess = (
                best_guess(network, guesses, place, math.dist(fix, last_fix)) if guesses else Guess(0, place, [], None)
            )
            if guess is not None:
                reached.append(guess._replace(cost=guess.cost + (distance / NOISE) ** 2 / 2))
        if reached:
            guesses, last_fix = reached, fix

    moves: list[Stretch] = []
    chosen = min(guesses, key=lambda guess: guess.cost, default=None)
    while chosen is not None:
        moves += reversed(chosen.route)
        chosen = chosen.previous
    return joined(moves[::-1])


def joined(moves: list[Stretch]) -> list[Stretch]:
    """Joins the moves along one road. A turn back that is no longer than the noise is taken for noise."""
    driven: list[Stretch] = []
    for move in moves:
        while driven and driven[-1].road == move.road and driven[-1].end == move.start:
            steps = driven[-1].end - driven[-1].start, move.end - move.start
            if steps[0] * steps[1] < 0 and min(map(abs, steps)) > 3 * NOISE:
                break
            move = move._replace(start=driven.pop().start)
        if move.start != move.end:
            driven.append(move)
    return driven


TOWN = {
    "High Street": [(0, 0), (300, 0)],
    "Station Road": [(300, 0), (600, 0)],
    "Service Road": [(0, 0), (20, 15), (280, 15), (300, 0)],
    "Mill Lane": [(300, 0), (300, 200)],
    "Hairpin Hill": [(300, 200), (500, 200), (500, 220), (320, 220), (320, 420)],
    "Back Lane": [(300, 200), (0, 200), (0, 0)],
}


def main() -> None:
    names, network = list(TOWN), Network([np.array(road, float) for road in TOWN.values()])
    # The car takes High Street from 50 m on, Mill Lane, and Hairpin Hill up to 550 m. It has a fix every 25 m.
    truth = segdist.Path([(50, 0), (300, 0), *TOWN["Hairpin Hill"][:-1], (320, 370)])
    noise = random.Random(1)
    fixes = truth.pose_at(np.arange(0, truth.length + 1, 25)).point
    fixes += [(noise.gauss(0, NOISE), noise.gauss(0, NOISE)) for _ in fixes]
    fixes[14] = np.nan

    for road, start, end in match(network, fixes):
        vertices = network.paths[road].slice(start, end)
        print(
            f"{names[road]}: from about {25 * round(start / 25)} m to {25 * round(end / 25)} m, {len(vertices)} vertices"
        )


if __name__ == "__main__":
    main()
