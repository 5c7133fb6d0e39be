"""Tours, against an earlier build and Graphillion."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from harness import Bench, Row, Timed, agree, median, seconds, timed

# Prints the count and the seconds of the count alone.
GRAPHILLION = """\
import os, time
os.environ["OMP_NUM_THREADS"] = "1"
from graphillion import GraphSet
across = [(cell, cell + 1) for cell in range(1, 197) if cell % 14]
down = [(cell, cell + 14) for cell in range(1, 183)]
GraphSet.set_universe(sorted(across + down), traversal="as-is")
started = time.perf_counter()
print(GraphSet.cycles(is_hamilton=True).len(), time.perf_counter() - started)
"""


def knights(bench: Bench) -> Iterator[Row]:
    for width, threads, times in ((7, 1, 3), (8, 2, 1)):
        asked = f"tour count --board {width}x8 --closed --threads {threads} --memory 3GiB".split()
        cores = "one thread" if threads == 1 else "two threads"
        work = f"Closed knight's tours of {width}×8, {cores}, {{peak}} at most"
        yield bench.beside_baseline(work, *asked, times=times)


def grid(bench: Bench) -> Row:
    asked = ["tour", "count", "--piece", "wazir", "--board", "14", "--closed", "--threads", "1"]
    ours = median(lambda: bench.bachet(*asked), 5)
    count, counting = timed([bench.python_with("graphillion"), "-c", GRAPHILLION]).out.split()
    agree(ours.proved(), [count], "counts")
    work = "Hamiltonian cycles of the 14×14 grid, one thread"
    return Row.race(work, ours.seconds, "Graphillion, count alone", float(counting))


def finding(bench: Bench) -> Iterator[Row]:
    def find(side: int) -> Timed:
        return median(lambda: bench.bachet("tour", "find", "--board", str(side), "--closed"), 5)

    small, large = find(200), find(2000)
    verdict = timed([bench.program, "verify", "-", "--value"], large.out)
    agree(verdict.out.split(), ["checked"], "verdicts")
    yield Row.race("Find a closed tour of 200×200", small.seconds, "2000×2000", large.seconds)
    yield Row("Verify that of 2000×2000", seconds(verdict.seconds))


def puzzles(bench: Bench) -> Iterator[Row]:
    for name, piece in (("Hidato", "king"), ("Numbrix", "wazir"), ("knight", "knight")):
        asked = f"tour puzzle --piece {piece} --grade hard --count 12 --seed 1".split()
        ours = median(partial(bench.bachet, *asked), 3)
        agree(len(set(ours.proved())), 12, "numbers of puzzles")
        yield Row(f"A dozen hard {name} puzzles of 8×8", seconds(ours.seconds))


def rows(bench: Bench) -> Iterator[Row]:
    yield from knights(bench)
    yield grid(bench)
    yield from finding(bench)
    yield from puzzles(bench)
