#!/usr/bin/env python3
"""Draws the peer benchmark as an SVG: bench/run peers | bench/chart.py > chart.svg"""

import re
import sys
from dataclasses import dataclass
from html import escape
from itertools import dropwhile, takewhile

HEADING = "### Nearest segment in each library's index"
BASELINE = "Boost"

# Mid-tones on no background, which read on a light page and on a dark one.
INK = "#767f8a"
COLOURS = {
    "segdist batch": "#2f81f7",
    "segdist": "#2bb3c0",
    "Boost": "#d98a1f",
    "CGAL": "#b072d6",
    "GEOS": "#8b949e",
}

LEFT, TOP, PANEL_WIDTH, LABEL_ROOM, BAR_PITCH, GROUP_GAP = 150, 100, 245, 62, 14, 16


@dataclass(frozen=True)
class Results:
    isa: str
    speeds: dict[tuple[str, str], dict[str, float]]  # by map and query pattern, then by library


def parse(output: str) -> Results:
    lines = list(dropwhile(lambda line: not line.startswith(HEADING), output.splitlines()))
    table = takewhile(lambda line: line.startswith("|"), lines[2:])
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in table]
    speeds = {}
    for map_name, pattern, *cells in rows[2:-1]:  # between the rule and the means
        times = {name: float(cell.split()[0]) for name, cell in zip(rows[0][2:], cells) if cell != "-"}
        if BASELINE in times:
            speeds[map_name, pattern] = {name: times[BASELINE] / time for name, time in times.items()}
    if not speeds:
        sys.exit(f"chart.py: the input has no table from `bench/run peers` with times for {BASELINE}")
    return Results(re.findall(r"\((\w+)\)", lines[0])[-1], speeds)


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def bar(x: float, y: float, width: float, library: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="11" fill="{COLOURS[library]}"/>'


def draw_group(x: float, y: float, speeds: dict[str, float], libraries: list[str], scale: float) -> list[str]:
    shapes = []
    for place, library in enumerate(libraries):
        if library in speeds:
            speed, top = speeds[library], y + place * BAR_PITCH
            label = f"{speed:.2f}×" if speed < 0.995 else f"{speed:.1f}×"
            shapes.append(bar(x, top, speed * scale, library))
            shapes.append(text(x + speed * scale + 4, top + 10, label, 'font-size="11"'))
    return shapes


def draw(results: Results) -> str:
    maps = list(dict.fromkeys(map_name for map_name, _ in results.speeds))
    patterns = list(dict.fromkeys(pattern for _, pattern in results.speeds))
    libraries = [name for name in COLOURS if any(name in case for case in results.speeds.values())]
    scale = (PANEL_WIDTH - LABEL_ROOM) / max(max(case.values()) for case in results.speeds.values())
    group_height = len(libraries) * BAR_PITCH + GROUP_GAP
    title = f"Nearest segment: speed relative to Boost's R-tree, one core, {results.isa} (longer is faster)"

    shapes = [f"<title>{escape(title)}</title>", text(10, 22, title, 'font-size="15" font-weight="bold"')]
    for place, library in enumerate(libraries):
        shapes += [bar(LEFT + 130 * place, 40, 11, library), text(LEFT + 130 * place + 16, 50, library)]
    for column, pattern in enumerate(patterns):
        shapes.append(text(LEFT + column * PANEL_WIDTH, TOP - 14, f"Queries {pattern}", 'font-weight="bold"'))
    for row, map_name in enumerate(maps):
        middle = TOP + row * group_height + (group_height - GROUP_GAP) / 2
        shapes.append(text(LEFT - 12, middle + 3, map_name.removesuffix(".xy"), 'text-anchor="end"'))
    for (map_name, pattern), speeds in results.speeds.items():
        x, y = LEFT + patterns.index(pattern) * PANEL_WIDTH, TOP + maps.index(map_name) * group_height
        shapes += draw_group(x, y, speeds, libraries, scale)

    width, height = LEFT + 3 * PANEL_WIDTH, TOP + len(maps) * group_height
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{INK}">'
    )
    return "\n".join([opening, *shapes, "</svg>"])


if __name__ == "__main__":
    print(draw(parse(sys.stdin.read())))
