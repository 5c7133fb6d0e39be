# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def check(*pieces: Value, safe: bool = False, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answer:
    """The chance that a king, placed at random, is in check."""
@overload
def check(*pieces: Value | range, safe: bool = False, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answers:
    """The chance that a king, placed at random, is in check."""

@overload
def apart(piece: Value, number: Value, *, board: Value | None = None, shape: Value | None = None, torus: bool = False, glue: str | None = None, without: Value | None = None, reserved: Value | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answer:
    """The chance that of K pieces, placed at random, none attacks another."""
@overload
def apart(piece: Value | range, number: Value | range, *, board: Value | range | None = None, shape: Value | range | None = None, torus: bool = False, glue: str | None = None, without: Value | range | None = None, reserved: Value | range | None = None, colour: str | None = None, **options: Unpack[CountOptions]) -> Answers:
    """The chance that of K pieces, placed at random, none attacks another."""

@overload
def openings(plies: Value, *, diagrams: bool = False, pawns: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Count the games of chess that last N half-moves."""
@overload
def openings(plies: Value | range, *, diagrams: bool = False, pawns: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Count the games of chess that last N half-moves."""
