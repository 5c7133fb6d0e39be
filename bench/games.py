"""Octal games against ogsolve and the plain path; misère quotients, Chomp and SOS."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Row, Timed, agree, median, seconds, timed

OFFICERS = 2**20
# Guy and Smith's test proves the period of 0.376 with this many heaps.
ENOUGH = 2 * (2_268_248 + 4) + 3


def ask(bench: Bench, *arguments: str, times: int = 3) -> Timed:
    return median(lambda: bench.bachet("game", *arguments, "--threads", "1"), times)


def install_ogsolve(bench: Bench) -> Path:
    timed(["cargo", "install", "--quiet", "--root", bench.scratch, "ogsolve", "--version", "0.0.7"])
    return bench.scratch / "bin/ogsolve"


def octal(bench: Bench) -> Iterator[Row]:
    ogsolve = install_ogsolve(bench)

    asked, work = ("grundy", "0.6", str(OFFICERS)), "Officers (0.6) to 2²⁰ heaps"
    ours = ask(bench, *asked)
    peer = timed([ogsolve, "0.6", "-n", str(OFFICERS), "-m", "rc"])
    agree(ours.proved(), re.findall(r"nimber of \d+: (\d+)", peer.out), "values")
    yield Row.race(work, ours.seconds, "ogsolve 0.0.7", peer.seconds)
    yield from bench.beside_plain("The same", "game", *asked, "--threads", "1", times=3)
    listed = timed([bench.program, "game", "grundy", "0.6", f"0..{OFFICERS}", "--value"])
    agree(listed.out.split()[OFFICERS:], ours.proved(), "values")
    yield Row("The same, printing every value", seconds(listed.seconds))

    ours = ask(bench, "period", "0.376")
    agree(ours.proved(), ["2268248 4"], "periods")
    peer = timed([ogsolve, "0.376", "-n", str(ENOUGH), "-m", "rc"])
    yield Row.race("The period of 0.376", ours.seconds, "ogsolve 0.0.7", peer.seconds)


def long_tables(bench: Bench) -> Iterator[Row]:
    asked = ("grundy", "0.6", str(2**24))
    one = ask(bench, *asked)
    two = median(lambda: bench.bachet("game", *asked, "--threads", "2"), 3)
    agree(two.proved(), one.proved(), "values")
    yield Row.race("Officers to 2²⁴ heaps, two threads", two.seconds, "one thread", one.seconds)

    dense = ("game", "grundy", "0.007", "200000", "--threads", "1")
    yield bench.beside_baseline("0.007 to 200,000 heaps", *dense, times=3)


def quotients(bench: Bench) -> Iterator[Row]:
    for rules in ("kayles", "0.644"):
        ours = ask(bench, "quotient", rules)
        work = f"The misère quotient of {rules}, of order {ours.proved()[0]}"
        yield Row(work, seconds(ours.seconds))


def chomp(bench: Bench) -> Row:
    asked = ("game", "moves", "chomp", "16x15", "--threads", "1")
    return bench.beside_baseline("Chomp 16×15, every winning bite, {peak} at most", *asked, times=3)


def sos(bench: Bench) -> Iterator[Row]:
    for board in ("20x1", "4x4", "5x4", "5x5"):
        ours = ask(bench, "solve", "sos", board, times=1)
        yield Row(f"SOS {board.replace('x', '×')}, a {ours.proved()[0]}", seconds(ours.seconds))


def rows(bench: Bench) -> Iterator[Row]:
    yield from octal(bench)
    yield from long_tables(bench)
    yield from quotients(bench)
    yield chomp(bench)
    yield from sos(bench)
