#!/usr/bin/env python3
"""Draws the races against other programs in docs/performance.md as docs/pictures/speed.svg."""

from __future__ import annotations

import math
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
OURSELVES = (
    "the baseline",
    "one thread",
    "two threads",
    "the plain path",
    "2000×2000",
    "slidy, for all",
    "solving it",
)
CACHES = ("empty cache", "largest tables")
LEFT, DECADE, ROW = 540, 85, 22


def races() -> list[tuple[str, float]]:
    found, work = [], ""
    for line in (DOCS / "performance.md").read_text().splitlines():
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if len(cells) != 4:
            continue
        if not cells[0].startswith("The same"):
            work = cells[0].split(", ")[0]
        if cells[3].endswith("×") and not cells[2].startswith(OURSELVES):
            peer = cells[2].split(":")[0].split(",")[0]
            cache = "".join(f", {kind}" for kind in CACHES if kind in cells[0])
            label = f"{work}{cache}, against {peer}".replace("`", "")
            found.append((label, float(cells[3][:-1].replace(",", ""))))
    return found


def chart(bars: list[tuple[str, float]]) -> str:
    bottom = ROW * (len(bars) + 2)
    parts = [
        f'<text x="{LEFT}" y="20" font-weight="bold">Times as fast as the other program</text>'
    ]
    for decade in range(5):
        x = LEFT + DECADE * decade
        parts.append(f'<path d="M{x} {1.5 * ROW}V{bottom}" stroke="#ccc"/>')
        parts.append(f'<text x="{x}" y="{bottom + 16}" text-anchor="middle">{10**decade:,}</text>')
    for row, (label, ratio) in enumerate(bars, 2):
        y, length = ROW * row, DECADE * math.log10(ratio)
        colour = "#2f6f9f" if ratio >= 1 else "#c0392b"
        parts.append(f'<text x="{LEFT - 30}" y="{y + 9}" text-anchor="end">{escape(label)}</text>')
        parts.append(
            f'<path d="M{LEFT} {y + 4}h{length:.1f}" stroke="{colour}" stroke-width="14"/>'
        )
        parts.append(f'<text x="{LEFT + max(length, 0) + 5:.0f}" y="{y + 9}">{ratio:,g}</text>')
    size = f'width="{LEFT + 4 * DECADE + 70}" height="{bottom + 28}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">\n'
        f'<rect {size} fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


if __name__ == "__main__":
    (DOCS / "pictures/speed.svg").write_text(chart(races()))
