"""Reports the coverage of src/, and fails if the exact arithmetic, a search or a tree has code that no test reaches.

Reads `llvm-cov export` on standard input. The kernels are compiled once for each instruction set, and code
counts as reached if any of its copies is. A safety limit that no input can reach is excused by the comment
"coverage: never false", "... never true" or "... never run" on its line.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
GATED = tuple(f"src/{name}/" for name in "exact segment tree search shape index sweep path region frame".split())
CODE_REGION = 0

Place = tuple[str, int, int, str]  # file, line, column, and "true", "false" or "code"


def count_visits(export: Any) -> Counter[Place]:
    visits: Counter[Place] = Counter()
    for function in export["data"][0]["functions"]:
        # A function's other files are those of the macros that it expands.
        path = Path(function["filenames"][0]).resolve()
        if not path.is_relative_to(ROOT / "src"):
            continue
        name = path.relative_to(ROOT).as_posix()
        for line, column, _, _, count, file_id, _, kind in function["regions"]:
            if file_id == 0 and kind == CODE_REGION:
                visits[name, line, column, "code"] += count
        for line, column, _, _, if_true, if_false, file_id, _, _ in function["branches"]:
            if file_id == 0:
                visits[name, line, column, "true"] += if_true
                visits[name, line, column, "false"] += if_false
    return visits


def is_excused(place: Place) -> bool:
    name, line, _, outcome = place
    return f"coverage: never {'run' if outcome == 'code' else outcome}" in (ROOT / name).read_text().splitlines()[line - 1]


def report(title: str, visits: Counter[Place], prefixes: tuple[str, ...]) -> list[Place]:
    """Prints one line of totals, and returns the places that were missed."""
    places = sorted(place for place in visits if place[0].startswith(prefixes))
    branches = [visits[place] > 0 for place in places if place[3] != "code"]
    blocks = [visits[place] > 0 for place in places if place[3] == "code"]
    print(f"coverage of {title}: {sum(branches)} of {len(branches)} branches,",
          f"{sum(blocks)} of {len(blocks)} blocks")
    return [place for place in places if visits[place] == 0 and not is_excused(place)]


def main() -> int:
    visits = count_visits(json.load(sys.stdin))
    for prefix in GATED:
        if not any(place[0].startswith(prefix) for place in visits):
            print(f"no code was measured in {prefix}")
            return 1
    missed = report("the library", visits, ("src/",))
    missed_in_gated = report("the exact arithmetic, searches and trees", visits, GATED)
    for place in sorted(missed, key=lambda place: place in missed_in_gated):
        name, line, column, outcome = place
        severity = "error" if place in missed_in_gated else "note"
        print(f"{name}:{line}:{column}: {severity}: never {'run' if outcome == 'code' else outcome}")
    return 1 if missed_in_gated else 0


if __name__ == "__main__":
    sys.exit(main())
