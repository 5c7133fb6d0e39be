# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def solve(position: Value | None = None, *, file: None = None, size: Value | None = None, goal: Value | None = None, wall: Value | None = None, metric: str | None = None, moves: str | None = None, fast: bool = False, shorten: Value | None = None, all: bool = False, heuristic: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Find a shortest solution, or the reason why there is none."""
@overload
def solve(position: Value | range | None = None, *, file: Value | range | None = None, size: Value | range | None = None, goal: Value | range | None = None, wall: Value | range | None = None, metric: str | None = None, moves: str | None = None, fast: bool = False, shorten: Value | range | None = None, all: bool = False, heuristic: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Find a shortest solution, or the reason why there is none."""

@overload
def check(position: Value | None = None, *, file: None = None, size: Value | None = None, goal: Value | None = None, wall: Value | None = None, metric: str | None = None, moves: str | None = None, **options: Unpack[Options]) -> Answer:
    """Say whether a position can be solved, on a tray of any size."""
@overload
def check(position: Value | range | None = None, *, file: Value | range | None = None, size: Value | range | None = None, goal: Value | range | None = None, wall: Value | range | None = None, metric: str | None = None, moves: str | None = None, **options: Unpack[Options]) -> Answers:
    """Say whether a position can be solved, on a tray of any size."""

@overload
def estimate(position: Value | None = None, *, file: None = None, size: Value | None = None, goal: Value | None = None, wall: Value | None = None, metric: str | None = None, moves: str | None = None, heuristic: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Give a heuristic's value: a number of moves that every solution needs."""
@overload
def estimate(position: Value | range | None = None, *, file: Value | range | None = None, size: Value | range | None = None, goal: Value | range | None = None, wall: Value | range | None = None, metric: str | None = None, moves: str | None = None, heuristic: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Give a heuristic's value: a number of moves that every solution needs."""

@overload
def apply(position: Value | None = None, moves: Value | None = None, *, file: None = None, size: Value | None = None, goal: Value | None = None, wall: Value | None = None, metric: str | None = None, notation: str | None = None, **options: Unpack[Options]) -> Answer:
    """Make moves, and show the position that they lead to."""
@overload
def apply(position: Value | range | None = None, moves: Value | range | None = None, *, file: Value | range | None = None, size: Value | range | None = None, goal: Value | range | None = None, wall: Value | range | None = None, metric: str | None = None, notation: str | None = None, **options: Unpack[Options]) -> Answers:
    """Make moves, and show the position that they lead to."""

@overload
def census(size: Value, *, depth: Value | None = None, goal: Value | None = None, wall: Value | None = None, metric: str | None = None, moves: str | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Count the positions at each distance from the goal."""
@overload
def census(size: Value | range, *, depth: Value | range | None = None, goal: Value | range | None = None, wall: Value | range | None = None, metric: str | None = None, moves: str | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Count the positions at each distance from the goal."""

@overload
def scramble(size: Value, *, length: Value | None = None, count: None = None, impossible: bool = False, goal: Value | None = None, wall: Value | None = None, metric: str | None = None, moves: str | None = None, **options: Unpack[Options]) -> Answer:
    """Draw random positions, and print them as a sheet with its key."""
@overload
def scramble(size: Value | range, *, length: Value | range | None = None, count: Value | range | None = None, impossible: bool = False, goal: Value | range | None = None, wall: Value | range | None = None, metric: str | None = None, moves: str | None = None, **options: Unpack[Options]) -> Answers:
    """Draw random positions, and print them as a sheet with its key."""
