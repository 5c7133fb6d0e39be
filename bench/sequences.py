"""Whole sequences and open tours, against single terms and an earlier build."""

from __future__ import annotations

from collections.abc import Iterator

from harness import Bench, Row, Timed, agree, median, seconds, timed


def ask(bench: Bench, question: str, times: int = 1) -> Timed:
    return median(lambda: bench.bachet(*question.split()), times)


def strips(bench: Bench) -> Iterator[Row]:
    def values(board: str) -> Timed:
        asked = ["tour", "count", "--closed", "--board", board, "--value"]
        return median(lambda: timed([bench.program, *asked]), 15)

    every, last = values("3x1..2000"), values("3x2000")
    agree(every.out.split()[-1:], last.out.split(), "counts")
    work = "Closed knight's tours of 3×1..2000, values alone"
    yield Row.race(work, every.seconds, "3×2000", last.seconds)

    every = ask(bench, "tour count --closed --board 6x1..100")
    work = "Closed knight's tours of 6×1..100"
    if earlier := bench.earlier():
        one = ask(earlier, "tour count --closed --board 6x30")
        agree(every.proved()[29:30], one.proved(), "counts")
        yield Row.race(work, every.seconds, "the baseline, on 6×30", one.seconds)
    else:
        yield Row(work, seconds(every.seconds))


def open_tours(bench: Bench) -> Row:
    opened = ask(bench, "tour count --board 7", 3)
    closed = ask(bench, "tour count --board 8 --closed", 3)
    return Row.race("Open knight's tours of 7×7", opened.seconds, "closed, of 8×8", closed.seconds)


def grids(bench: Bench) -> Iterator[Row]:
    for work, question, times in (
        ("Hamiltonian cycles of the 16×16 grid", "tour count --piece wazir --board 16 --closed", 9),
        ("Self-avoiding routes of the 16×16 grid", "route count 16 --self-avoiding", 1),
    ):
        yield bench.beside_baseline(work, *question.split(), times=times)


def rows(bench: Bench) -> Iterator[Row]:
    yield from strips(bench)
    yield open_tours(bench)
    yield from grids(bench)
