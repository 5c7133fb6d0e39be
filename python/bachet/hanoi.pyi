# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def solve(discs: Value | None = None, *, from_: Value | None = None, to: Value | None = None, pegs: Value | None = None, rule: Value | None = None, prove: bool = False, count: bool = False, list: Literal[False] = False, limit: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Find the fewest moves for a tower, or between any two positions."""
@overload
def solve(discs: Value | range | None = None, *, from_: Value | range | None = None, to: Value | range | None = None, pegs: Value | range | None = None, rule: Value | range | None = None, prove: bool = False, count: bool = False, list: bool = False, limit: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Find the fewest moves for a tower, or between any two positions."""

@overload
def at(discs: Value | None = None, moves: Value | None = None, *, from_: Value | None = None, to: Value | None = None, pegs: Value | None = None, rule: Value | None = None, **options: Unpack[Options]) -> Answer:
    """Give the position after K moves of the solution, without making them."""
@overload
def at(discs: Value | range | None = None, moves: Value | range | None = None, *, from_: Value | range | None = None, to: Value | range | None = None, pegs: Value | range | None = None, rule: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """Give the position after K moves of the solution, without making them."""

@overload
def census(discs: Value, *, pegs: Value | None = None, rule: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Count the positions at each distance from a tower on peg A."""
@overload
def census(discs: Value | range, *, pegs: Value | range | None = None, rule: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Count the positions at each distance from a tower on peg A."""
