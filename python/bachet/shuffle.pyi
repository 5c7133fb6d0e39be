# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def apply(*shuffles: Value, cards: Value | None = None, file: Value | None = None, times: Value | None = None, **options: Unpack[Options]) -> Answer:
    """The pack after some shuffles in turn."""
@overload
def apply(*shuffles: Value | range, cards: Value | range | None = None, file: Value | range | None = None, times: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """The pack after some shuffles in turn."""

@overload
def order(*shuffles: Value, cards: Value | None = None, file: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """How many repeats bring the pack back, with the cycles and the fixed and exchanged cards."""
@overload
def order(*shuffles: Value | range, cards: Value | range | None = None, file: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """How many repeats bring the pack back, with the cycles and the fixed and exchanged cards."""

@overload
def group(*shuffles: Value, cards: Value | None = None, file: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """How many orders of the pack some shuffles can reach, each done at will."""
@overload
def group(*shuffles: Value | range, cards: Value | range | None = None, file: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """How many orders of the pack some shuffles can reach, each done at will."""

@overload
def route(*shuffles: Value, cards: Value | None = None, file: Value | None = None, from_: Value, to: Value, **options: Unpack[Options]) -> Answer:
    """The fewest shuffles that bring the card in one place to another."""
@overload
def route(*shuffles: Value | range, cards: Value | range | None = None, file: Value | range | None = None, from_: Value | range, to: Value | range, **options: Unpack[Options]) -> Answers:
    """The fewest shuffles that bring the card in one place to another."""

@overload
def solve(*shuffles: Value, cards: Value | None = None, file: Value | None = None, to: Value, from_: Value | None = None, inverses: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """The fewest shuffles that bring the pack to an order."""
@overload
def solve(*shuffles: Value | range, cards: Value | range | None = None, file: Value | range | None = None, to: Value | range, from_: Value | range | None = None, inverses: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """The fewest shuffles that bring the pack to an order."""

@overload
def census(*shuffles: Value, cards: Value | None = None, file: Value | None = None, inverses: bool = False, depth: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """How many orders of the pack need 0, 1, 2… shuffles."""
@overload
def census(*shuffles: Value | range, cards: Value | range | None = None, file: Value | range | None = None, inverses: bool = False, depth: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """How many orders of the pack need 0, 1, 2… shuffles."""

@overload
def longest(cards: Value, **options: Unpack[CountOptions]) -> Answer:
    """The greatest order of any shuffle of N cards, and a shuffle that has it."""
@overload
def longest(cards: Value | range, **options: Unpack[CountOptions]) -> Answers:
    """The greatest order of any shuffle of N cards, and a shuffle that has it."""
