# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def most(piece: Value | None = None, *, fixed: Value | None = None, count: bool = False, list: Literal[False] = False, distinct: bool = False, symmetry: str | None = None, limit: Value | None = None, proof: Value | None = None, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, graph: Value | None = None, edges: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Place the most pieces with none attacking another."""
@overload
def most(piece: Value | range | None = None, *, fixed: Value | range | None = None, count: bool = False, list: bool = False, distinct: bool = False, symmetry: str | None = None, limit: Value | range | None = None, proof: Value | range | None = None, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, graph: Value | range | None = None, edges: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Place the most pieces with none attacking another."""

@overload
def fewest(piece: Value | None = None, *, independent: bool = False, protected: bool = False, fixed: Value | None = None, count: bool = False, list: Literal[False] = False, distinct: bool = False, symmetry: str | None = None, limit: Value | None = None, proof: Value | None = None, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, graph: Value | None = None, edges: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Place the fewest pieces that occupy or attack every cell."""
@overload
def fewest(piece: Value | range | None = None, *, independent: bool = False, protected: bool = False, fixed: Value | range | None = None, count: bool = False, list: bool = False, distinct: bool = False, symmetry: str | None = None, limit: Value | range | None = None, proof: Value | range | None = None, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, graph: Value | range | None = None, edges: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Place the fewest pieces that occupy or attack every cell."""

@overload
def cover(*pieces: Value, least: bool = False, fixed: Value | None = None, count: bool = False, list: Literal[False] = False, distinct: bool = False, symmetry: str | None = None, limit: Value | None = None, proof: Value | None = None, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Place so many pieces that they occupy or attack the most cells, or the least."""
@overload
def cover(*pieces: Value | range, least: bool = False, fixed: Value | range | None = None, count: bool = False, list: bool = False, distinct: bool = False, symmetry: str | None = None, limit: Value | range | None = None, proof: Value | range | None = None, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Place so many pieces that they occupy or attack the most cells, or the least."""

@overload
def no_three(size: Value | None = None, *, fixed: Value | None = None, count: bool = False, list: Literal[False] = False, distinct: bool = False, symmetry: str | None = None, limit: Value | None = None, proof: Value | None = None, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Place the most points with no three in any straight line."""
@overload
def no_three(size: Value | range | None = None, *, fixed: Value | range | None = None, count: bool = False, list: bool = False, distinct: bool = False, symmetry: str | None = None, limit: Value | range | None = None, proof: Value | range | None = None, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Place the most points with no three in any straight line."""

@overload
def count(piece: Value | None = None, number: Value | None = None, *, fixed: Value | None = None, total: bool = False, list: Literal[False] = False, distinct: bool = False, symmetry: str | None = None, limit: Value | None = None, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, graph: Value | None = None, edges: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Count the ways to place K pieces with none attacking another."""
@overload
def count(piece: Value | range | None = None, number: Value | range | None = None, *, fixed: Value | range | None = None, total: bool = False, list: bool = False, distinct: bool = False, symmetry: str | None = None, limit: Value | range | None = None, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, graph: Value | range | None = None, edges: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Count the ways to place K pieces with none attacking another."""

@overload
def formula(piece: Value, number: Value, *, glue: str | None = None, **options: Unpack[Options]) -> Answer:
    """Derive the ways to place K pieces on n by n, none attacking another, as a formula in n."""
@overload
def formula(piece: Value | range, number: Value | range, *, glue: str | None = None, **options: Unpack[Options]) -> Answers:
    """Derive the ways to place K pieces on n by n, none attacking another, as a formula in n."""

@overload
def strip(piece: Value, width: Value, *, glue: str | None = None, **options: Unpack[Options]) -> Answer:
    """Prove the least recurrence of all placements on W by n, with none attacking another."""
@overload
def strip(piece: Value | range, width: Value | range, *, glue: str | None = None, **options: Unpack[Options]) -> Answers:
    """Prove the least recurrence of all placements on W by n, with none attacking another."""

@overload
def random(piece: Value | None = None, number: Value | None = None, *, fixed: Value | None = None, symmetry: str | None = None, count: None = None, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, graph: Value | None = None, edges: Value | None = None, **options: Unpack[Options]) -> Answer:
    """Draw a placement of K pieces, none attacking another, with exactly equal chances."""
@overload
def random(piece: Value | range | None = None, number: Value | range | None = None, *, fixed: Value | range | None = None, symmetry: str | None = None, count: Value | range | None = None, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, graph: Value | range | None = None, edges: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """Draw a placement of K pieces, none attacking another, with exactly equal chances."""

@overload
def check(*pieces: Value, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, graph: Value | None = None, edges: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Count the cells that given pieces occupy or attack."""
@overload
def check(*pieces: Value | range, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, graph: Value | range | None = None, edges: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Count the cells that given pieces occupy or attack."""
