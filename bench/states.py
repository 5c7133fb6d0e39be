"""The engine for moving puzzles: against CayleyPy and an earlier build."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Row, agree, median, megabytes, seconds, timed

CAYLEYPY = """\
import time
from cayleypy import CayleyGraph, PermutationGroups
graph = CayleyGraph(PermutationGroups.pancake(11), device="cpu")
started = time.perf_counter()
print(*graph.bfs().layer_sizes)
print(time.perf_counter() - started)
"""


def rush_hour(bench: Bench, file: Path) -> Row:
    ours = median(lambda: bench.bachet("blocks", "count", "--file", file, "--threads", "1"), 3)
    return Row(f"{len(ours.proved()):,} Rush Hour clusters, one thread", seconds(ours.seconds))


def census(bench: Bench, work: str, *question: str, times: int = 1) -> Row:
    return bench.beside_baseline(work + ", {peak} at most", *question, times=times)


def alone(bench: Bench, work: str, *question: str) -> Row:
    ours = bench.bachet(*question)
    total = sum(map(int, ours.proved()[0].split()))
    peak = megabytes(ours.peak_bytes)
    return Row(f"{work}, {peak} at most", f"{seconds(ours.seconds)}, {total:,} positions")


def pancakes(count: int) -> list[str]:
    flips = [f"flip:{top}" for top in range(2, count + 1)]
    return ["shuffle", "census", *flips, "--cards", str(count)]


def rows(bench: Bench, published: Path | None) -> Iterator[Row]:
    if published:
        yield rush_hour(bench, published / "rush-hour.txt")
    yield census(bench, "Census of 4×3", "slide", "census", "4x3", times=3)
    wide = ("slide", "census", "6x6", "--depth")
    yield census(bench, "Census of 6×6 to 16 moves", *wide, "16", times=3)
    yield alone(bench, "Census of 6×6 to 21 moves", *wide, "21", "--memory", "8GiB")
    yield census(bench, "Census of 15 discs on 4 pegs", "hanoi", "census", "15", "--pegs", "4")
    yield alone(bench, "Census of 12 pancakes", *pancakes(12), "--memory", "1GiB")
    ours = bench.bachet(*pancakes(11))
    peer = timed([bench.python_with("cayleypy==0.2.0"), "-c", CAYLEYPY])
    counts, searching = peer.out.splitlines()
    agree(ours.proved(), [counts], "counts")
    yield Row.race(
        "Census of 11 pancakes", ours.seconds, "CayleyPy, search alone", float(searching)
    )
    yield alone(bench, "Census of 7×2", "slide", "census", "7x2")
