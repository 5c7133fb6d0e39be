# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def solve(layout: Value | None = None, *, file: None = None, goal: Value | None = None, metric: str | None = None, rails: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Find the fewest moves that bring some blocks to their places."""
@overload
def solve(layout: Value | range | None = None, *, file: Value | range | None = None, goal: Value | range | None = None, metric: str | None = None, rails: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Find the fewest moves that bring some blocks to their places."""

@overload
def count(layout: Value | None = None, *, file: None = None, goal: Value | None = None, metric: str | None = None, rails: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Count the positions that can be reached, those past the goal too."""
@overload
def count(layout: Value | range | None = None, *, file: Value | range | None = None, goal: Value | range | None = None, metric: str | None = None, rails: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Count the positions that can be reached, those past the goal too."""

@overload
def hardest(layout: Value | None = None, *, file: None = None, goal: Value | None = None, metric: str | None = None, rails: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Find the position in reach that needs the most moves."""
@overload
def hardest(layout: Value | range | None = None, *, file: Value | range | None = None, goal: Value | range | None = None, metric: str | None = None, rails: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Find the position in reach that needs the most moves."""
