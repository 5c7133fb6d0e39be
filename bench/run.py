#!/usr/bin/env python3
"""Times bachet beside its peers and prints the table of docs/performance.md.

Needs Linux, cargo and PARI/GP. Run it on a quiet machine.
"""

from __future__ import annotations

import argparse
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import browser
import cards
import cluster
import frontier
import games
import placements
import sequences
import serve
import short
import slide
import solitaires
import states
import tours
import verify
from harness import Bench, Row, built

FAMILIES: dict[str, Callable[[Bench, argparse.Namespace], Iterator[Row]]] = {
    "slide": lambda bench, given: slide.rows(bench, given.fifteen, given.twenty_four, given.goal),
    "short": lambda bench, given: short.rows(bench, given.published),
    "states": lambda bench, given: states.rows(bench, given.published),
    "placements": lambda bench, _: placements.rows(bench),
    "frontier": lambda bench, given: frontier.rows(bench, given.patience),
    "tours": lambda bench, _: tours.rows(bench),
    "sequences": lambda bench, _: sequences.rows(bench),
    "games": lambda bench, _: games.rows(bench),
    "cards": lambda bench, _: cards.rows(bench),
    "solitaires": lambda bench, _: solitaires.rows(bench),
    "verify": lambda bench, given: verify.rows(bench, given.fifteen, given.goal),
    "cluster": lambda bench, _: cluster.rows(bench),
    "serve": lambda bench, _: serve.rows(bench),
    "site": lambda bench, _: browser.rows(bench),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--family", action="append", choices=list(FAMILIES), help="default: all")
    add("--program", type=Path, metavar="FILE", help="default: a release build of this checkout")
    add("--baseline", type=Path, metavar="FILE", help="an earlier build to race against")
    add("--published", type=Path, metavar="DIR", help="test sets of 5×5 to 7×7, and of Rush Hour")
    add("--fifteen", type=Path, metavar="FILE", help="4×4 positions; default: 100 scrambles")
    add("--twenty-four", type=Path, metavar="FILE", help="5×5 positions; default: 6 scrambles")
    add("--patience", type=float, default=8, metavar="SECONDS", help="for each frontier term")
    add("--goal", choices=["blank-last", "blank-first"], default="blank-last", help="of both files")
    return parser.parse_args()


def hardware() -> str:
    info = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", info)
    vectors = next((name for name in ("avx512f", "avx2", "asimd") if name in info), "no vectors")
    cores = len(os.sched_getaffinity(0))
    return f"{model[1] if model else os.uname().machine}, {cores} cores, {vectors}"


def print_rows(family: str, bench: Bench, given: argparse.Namespace) -> None:
    print(f"| **{family}** |  |  |  |", flush=True)
    for row in FAMILIES[family](bench, given):
        print(f"| {row.work} | {row.ours} | {row.peer} | {row.ratio} |", flush=True)


def main() -> None:
    given = arguments()
    program = given.program.resolve() if given.program else built()
    print(f"{hardware()}\n\n| Work | bachet | Against | Ratio |\n{'| --- ' * 4}|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(program, Path(scratch), given.baseline)
        for family in given.family or FAMILIES:
            # A program's peak memory starts from that of its parent, so each family gets a new one.
            with ProcessPoolExecutor(1) as parent:
                parent.submit(print_rows, family, bench, given).result()


if __name__ == "__main__":
    main()
