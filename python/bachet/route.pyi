# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def count(size: Value, *, self_avoiding: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Count the routes along the lines of a grid, from corner to corner, that never turn back."""
@overload
def count(size: Value | range, *, self_avoiding: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Count the routes along the lines of a grid, from corner to corner, that never turn back."""

@overload
def fewest(*, piece: Value, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, closed: bool = False, from_: Value | None = None, to: Value | None = None, no_crossing: bool = False, revisit: bool = False, retrace: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Find the fewest moves that stop on or pass over every cell, each once."""
@overload
def fewest(*, piece: Value | range, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, closed: bool = False, from_: Value | range | None = None, to: Value | range | None = None, no_crossing: bool = False, revisit: bool = False, retrace: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Find the fewest moves that stop on or pass over every cell, each once."""

@overload
def longest(*, piece: Value, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, from_: Value | None = None, moves: Value | None = None, **options: Unpack[Options]) -> Answer:
    """Find the longest track that never meets itself."""
@overload
def longest(*, piece: Value | range, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, from_: Value | range | None = None, moves: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """Find the longest track that never meets itself."""

@overload
def shortest(*, piece: Value, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, from_: Value, to: Value, **options: Unpack[CountOptions]) -> Answer:
    """Find the fewest moves from one cell to another."""
@overload
def shortest(*, piece: Value | range, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, from_: Value | range, to: Value | range, **options: Unpack[CountOptions]) -> Answers:
    """Find the fewest moves from one cell to another."""

@overload
def swap(*, piece: Value, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, white: Value, black: Value | None = None, to_white: Value | None = None, to_black: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Find the fewest moves, in any order of colours, that exchange or rearrange white and black men."""
@overload
def swap(*, piece: Value | range, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, white: Value | range, black: Value | range | None = None, to_white: Value | range | None = None, to_black: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Find the fewest moves, in any order of colours, that exchange or rearrange white and black men."""
