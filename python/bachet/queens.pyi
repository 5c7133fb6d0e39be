# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def count(n: Value, *, torus: bool = False, fixed: Value | None = None, reserved: Value | None = None, shape: Value | None = None, symmetry: str | None = None, without: Value | None = None, distinct: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Count the ways to place N queens with none attacking another."""
@overload
def count(n: Value | range, *, torus: bool = False, fixed: Value | range | None = None, reserved: Value | range | None = None, shape: Value | range | None = None, symmetry: str | None = None, without: Value | range | None = None, distinct: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Count the ways to place N queens with none attacking another."""

@overload
def find(n: Value, *, torus: bool = False, fixed: Value | None = None, reserved: Value | None = None, shape: Value | None = None, symmetry: str | None = None, **options: Unpack[Options]) -> Answer:
    """Place N queens with none attacking another, or prove that the given ones allow no solution."""
@overload
def find(n: Value | range, *, torus: bool = False, fixed: Value | range | None = None, reserved: Value | range | None = None, shape: Value | range | None = None, symmetry: str | None = None, **options: Unpack[Options]) -> Answers:
    """Place N queens with none attacking another, or prove that the given ones allow no solution."""

def list(n: Value | range, *, torus: bool = False, fixed: Value | range | None = None, reserved: Value | range | None = None, shape: Value | range | None = None, symmetry: str | None = None, distinct: bool = False, limit: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """List the solutions in lexicographic order: the row of each column's queen."""

@overload
def random(n: Value, *, torus: bool = False, fixed: Value | None = None, reserved: Value | None = None, shape: Value | None = None, symmetry: str | None = None, count: None = None, **options: Unpack[Options]) -> Answer:
    """Draw a solution with exactly equal chances."""
@overload
def random(n: Value | range, *, torus: bool = False, fixed: Value | range | None = None, reserved: Value | range | None = None, shape: Value | range | None = None, symmetry: str | None = None, count: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """Draw a solution with exactly equal chances."""

@overload
def superpose(n: Value, *, count: bool = False, distinct: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Find the most solutions that share no cell."""
@overload
def superpose(n: Value | range, *, count: bool = False, distinct: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Find the most solutions that share no cell."""
