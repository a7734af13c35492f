#!/usr/bin/env python3
"""Turns the output of `juliaview bench --backend cuda --csv` into an SVG chart of the kernels."""

import csv
import math
import sys

COLORS = {"book": "#b9bfca", "textbook": "#27a0e0", "unrolled": "#f2b01e", "tuned": "#bd1f55"}
LEFT, TOP, DECADE, ROW = 120, 50, 150, 26
LOWEST, HIGHEST = -2, 2  # Powers of ten, in milliseconds.


def across(ms: float) -> float:
    return LEFT + DECADE * (math.log10(ms) - LOWEST)


def text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def dot(x: float, y: float, kernel: str) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="7" fill="{COLORS[kernel]}"/>'


def main() -> None:
    rows = list(csv.DictReader(sys.stdin))
    scenes = [row["scene"] for row in rows if row["kernel"] == "textbook"]
    bottom = TOP + ROW * len(scenes)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{bottom + 30}"')
    print(' font-family="sans-serif" font-size="14">')
    print('<rect width="100%" height="100%" fill="white"/>')
    for power in range(LOWEST, HIGHEST + 1):
        x = across(10.0**power)
        print(f'<path d="M{x:.0f} {TOP - 12}V{bottom - 8}" stroke="#ddd"/>')
        print(text(x, bottom + 12, f"{10.0**power:g} ms", "middle"))
    for index, kernel in enumerate(reversed(COLORS)):
        x = LEFT + 110 * index
        print(dot(x, 18, kernel), text(x + 12, 23, kernel, "start"))
    for index, scene in enumerate(scenes):
        y = TOP + ROW * index
        print(text(LEFT - 12, y + 5, scene, "end"))
        for row in rows:
            if row["scene"] == scene:
                print(dot(across(float(row["ms"])), y, row["kernel"]))
    print("</svg>")


main()
