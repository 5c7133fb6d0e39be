# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value
from ._own_rules import analyse as analyse
from ._own_rules import Analysis as Analysis
from ._own_rules import Label as Label
from ._types import Moves

@overload
def solve(rules: Value | Moves, position: Value | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, edges: Value | None = None, **options: Unpack[Options]) -> Answer:
    """Say whether the player to move wins, loses or draws, and give a best move."""
@overload
def solve(rules: Value | range | Moves, position: Value | range | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, edges: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """Say whether the player to move wins, loses or draws, and give a best move."""

@overload
def moves(rules: Value | Moves, position: Value | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, count: bool = False, edges: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """List the positions that the winning moves leave."""
@overload
def moves(rules: Value | range | Moves, position: Value | range | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, count: bool = False, edges: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """List the positions that the winning moves leave."""

@overload
def grundy(rules: Value | Moves, position: Value | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, edges: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Give the Grundy value: the least number that is not the value of an option."""
@overload
def grundy(rules: Value | range | Moves, position: Value | range | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, edges: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Give the Grundy value: the least number that is not the value of an option."""

@overload
def table(rules: Value | Moves, limit: Value | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, edges: Value | None = None, **options: Unpack[Options]) -> Answer:
    """Solve every node of a graph, or every position up to a limit, in one analysis."""
@overload
def table(rules: Value | range | Moves, limit: Value | range | None = None, *, misere: bool = False, player: str | None = None, no_diagonals: bool = False, edges: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """Solve every node of a graph, or every position up to a limit, in one analysis."""

@overload
def quotient(rules: Value, *, misere: bool = False, **options: Unpack[Options]) -> Answer:
    """Find the misère quotient, which decides every misère sum of the game's heaps, and give its order."""
@overload
def quotient(rules: Value | range, *, misere: bool = False, **options: Unpack[Options]) -> Answers:
    """Find the misère quotient, which decides every misère sum of the game's heaps, and give its order."""

@overload
def period(rules: Value, *, misere: bool = False, **options: Unpack[Options]) -> Answer:
    """Prove the least preperiod and period of the Grundy values, heap 0 included."""
@overload
def period(rules: Value | range, *, misere: bool = False, **options: Unpack[Options]) -> Answers:
    """Prove the least preperiod and period of the Grundy values, heap 0 included."""

@overload
def count(rules: Value, n: Value, *, misere: bool = False, **options: Unpack[CountOptions]) -> Answer:
    """Count the single heaps from 1 to N that are wins for the player to move."""
@overload
def count(rules: Value | range, n: Value | range, *, misere: bool = False, **options: Unpack[CountOptions]) -> Answers:
    """Count the single heaps from 1 to N that are wins for the player to move."""
