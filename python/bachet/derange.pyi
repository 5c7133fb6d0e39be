# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value

@overload
def count(n: Value | None = None, *, names: Value | None = None, forbid: Value | None = None, apart: Value | None = None, one_loop: bool = False, no_pairs: bool = False, fixed: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """Count the orders of N items with none in its own place, or exactly K."""
@overload
def count(n: Value | range | None = None, *, names: Value | range | None = None, forbid: Value | range | None = None, apart: Value | range | None = None, one_loop: bool = False, no_pairs: bool = False, fixed: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """Count the orders of N items with none in its own place, or exactly K."""

@overload
def chance(n: Value, *, at_least: Value | None = None, fixed: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """The chance that a random order of N items has none in its own place."""
@overload
def chance(n: Value | range, *, at_least: Value | range | None = None, fixed: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """The chance that a random order of N items has none in its own place."""

@overload
def word(word: Value, **options: Unpack[CountOptions]) -> Answer:
    """Count the anagrams in which no place keeps its letter."""
@overload
def word(word: Value | range, **options: Unpack[CountOptions]) -> Answers:
    """Count the anagrams in which no place keeps its letter."""

def list(n: Value | range | None = None, *, names: Value | range | None = None, forbid: Value | range | None = None, apart: Value | range | None = None, one_loop: bool = False, no_pairs: bool = False, limit: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """List the derangements in lexicographic order: the item in each place."""

@overload
def random(n: Value | None = None, *, names: Value | None = None, forbid: Value | None = None, apart: Value | None = None, one_loop: bool = False, no_pairs: bool = False, count: None = None, slips: Value | None = None, **options: Unpack[Options]) -> Answer:
    """Draw a derangement, or a gift exchange, with exactly equal chances."""
@overload
def random(n: Value | range | None = None, *, names: Value | range | None = None, forbid: Value | range | None = None, apart: Value | range | None = None, one_loop: bool = False, no_pairs: bool = False, count: Value | range | None = None, slips: Value | range | None = None, **options: Unpack[Options]) -> Answers:
    """Draw a derangement, or a gift exchange, with exactly equal chances."""

@overload
def rank(order: Value, **options: Unpack[CountOptions]) -> Answer:
    """How many derangements come before this one in lexicographic order."""
@overload
def rank(order: Value | range, **options: Unpack[CountOptions]) -> Answers:
    """How many derangements come before this one in lexicographic order."""

@overload
def unrank(n: Value, rank: Value, **options: Unpack[Options]) -> Answer:
    """The derangement of N items that has R before it in lexicographic order."""
@overload
def unrank(n: Value | range, rank: Value | range, **options: Unpack[Options]) -> Answers:
    """The derangement of N items that has R before it in lexicographic order."""
