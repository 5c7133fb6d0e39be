"""Short solutions of sliding puzzles: mean moves in a given time."""

from __future__ import annotations

import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Row, Timed, agree, seconds, timed
from slide import scrambled

# For each size: a published set, and its goal.
PUBLISHED = {
    "5x5": ("korf-felner-50.tsv", "blank-first"),
    "6x6": ("deepcubea-6x6.tsv", "blank-last"),
    "7x7": ("deepcubea-7x7.tsv", "blank-last"),
}
COUNTS = {"10x10": 10, "20x20": 1, "100x100": 1}


def solved(bench: Bench, published: Path | None, size: str, *effort: str) -> Timed:
    if published and size in PUBLISHED:
        name, goal = PUBLISHED[size]
        file = published / name
    else:
        file, goal = scrambled(bench, size, "--count", str(COUNTS.get(size, 50))), "blank-last"
    run = bench.bachet("slide", "solve", "--file", file, "--goal", goal, *effort)
    verdicts = timed([bench.program, "verify", "-", "--value"], run.out).out.split()
    agree(set(verdicts), {"checked"}, "verdicts")
    return run


def lengths(run: Timed) -> str:
    moves = [int(answer["value"]) for answer in run.answers()]
    each = seconds(run.seconds / len(moves))
    if len(moves) == 1:
        return f"{moves[0]:,} moves in {each}"
    return f"{statistics.mean(moves):,.1f} moves, at most {max(moves):,}, in {each} each"


def rows(bench: Bench, published: Path | None) -> Iterator[Row]:
    for size, time in (
        ("5x5", 1),
        ("6x6", 10),
        ("7x7", 10),
        ("10x10", 10),
        ("20x20", 60),
        ("100x100", 60),
    ):
        quick = solved(bench, published, size, "--fast")
        work = f"{len(quick.answers())} of {size.replace('x', '×')}, `--fast`"
        yield Row(work, lengths(quick))
        patient = solved(bench, published, size, "--shorten", str(time))
        yield Row(f"The same, `--shorten {time}`", lengths(patient))
