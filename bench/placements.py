"""Queens and domination, against the plain path and OR-Tools CP-SAT."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from harness import Bench, Row, agree, median, megabytes, timed

MOST_PEER_SECONDS = 120

# Prints its bound, its best and the seconds of the search alone.
CP_SAT = """\
import sys
from ortools.sat.python import cp_model
piece, n, level = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
def covers(a, b):
    x, y = abs(a[0] - b[0]), abs(a[1] - b[1])
    return x * y == 0 or x == y if piece == "queen" else x * y == 2 or a == b
model = cp_model.CpModel()
on = {(x, y): model.new_bool_var("") for x in range(n) for y in range(n)}
for cell in on:
    model.add_bool_or([on[other] for other in on if covers(other, cell)])
model.minimize(sum(on.values()))
solver = cp_model.CpSolver()
solver.parameters.num_workers = 1
solver.parameters.linearization_level = level
solver.parameters.max_time_in_seconds = float(sys.argv[4])
solver.solve(model)
print(round(solver.best_objective_bound), round(solver.objective_value), solver.wall_time)
"""


def queens(bench: Bench) -> Iterator[Row]:
    asked = ("queens", "count", "18", "--threads")
    yield from bench.beside_plain("18 queens, one thread", *asked, "1", times=3)
    one, both = (median(partial(bench.bachet, *asked, threads), 3) for threads in "12")
    agree(both.proved(), one.proved(), "counts")
    work = f"The same, two threads, {megabytes(both.peak_bytes)} at most"
    yield Row.race(work, both.seconds, "one thread", one.seconds)


def fewest(bench: Bench, piece: str, side: int, linearization: int) -> Row:
    asked = ("place", "fewest", piece, "--board", str(side), "--threads", "1")
    ours = median(lambda: bench.bachet(*asked), 3)
    python = bench.python_with("ortools")
    settings = map(str, (side, linearization, MOST_PEER_SECONDS))
    bound, best, searching = timed([python, "-c", CP_SAT, piece, *settings]).out.split()
    optimum = int(ours.proved()[0])
    agree(optimum, min(max(optimum, int(bound)), int(best)), "optima")
    work = f"Fewest {piece}s on {side}×{side}, one thread, {megabytes(ours.peak_bytes)} at most"
    peer = "CP-SAT, search alone" if bound == best else "CP-SAT, stopped without a proof"
    return Row.race(work, ours.seconds, peer, float(searching))


def rows(bench: Bench) -> Iterator[Row]:
    yield from queens(bench)
    yield fewest(bench, "queen", 12, linearization=1)
    yield fewest(bench, "knight", 14, linearization=2)
