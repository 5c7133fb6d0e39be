"""A puzzle of your own, by its start, its moves and its goal.

A state is any value that can be hashed, such as a tuple. The search is breadth first, and keeps
each state that it meets. An exception in one of your functions ends it, and reaches you.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from . import _native

__all__ = ["Census", "Solution", "census", "solve"]

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class Solution(Generic[State]):
    """What came of a search."""

    status: str
    """`proved`, `impossible` or `stopped`."""
    value: int | None
    """The fewest moves, if the status is `proved`."""
    path: list[State] | None
    """The states of such a solution, from the start to a goal."""
    lower_bound: int
    """No solution has fewer moves."""
    reason: str | None
    """`timeout` or `memory`, if the status is `stopped`."""


@dataclass(frozen=True)
class Census(Generic[State]):
    """The states by their distance from the start."""

    status: str
    """`proved` or `stopped`. Each count is exact either way."""
    value: list[int]
    """How many states lie at 0, 1, 2… moves."""
    farthest: list[State]
    """Up to five of those at the last distance."""
    complete: bool
    """Whether no state lies farther."""
    reason: str | None
    """`timeout` or `memory`, if the status is `stopped`."""


class _Numbered(Generic[State]):
    """Gives each state a number when it is first met."""

    def __init__(self, start: State, moves: Callable[[State], Iterable[State]]) -> None:
        self.states = [start]
        self._known = {start}
        self._moves = moves

    def fresh_moves(self, number: int) -> list[int]:
        first = len(self.states)
        for state in self._moves(self.states[number]):
            if state not in self._known:
                self._known.add(state)
                self.states.append(state)
        return list(range(first, len(self.states)))


def solve(
    start: State,
    moves: Callable[[State], Iterable[State]],
    goal: State | Callable[[State], object],
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Solution[State]:
    """The fewest moves from `start` to `goal`, which is a state or a test of one.

    `moves(state)` returns or yields the states to which one move leads.
    """
    puzzle = _Numbered(start, moves)
    if not callable(goal):
        # A list would never equal a state, and so would be proved out of reach.
        hash(goal)

    def is_goal(number: int) -> object:
        state = puzzle.states[number]
        return goal(state) if callable(goal) else state == goal

    size = None if memory is None else str(memory)
    status, numbers, bound, reason = _native.solve_states(
        puzzle.fresh_moves, is_goal, timeout, size
    )
    path = None if numbers is None else [puzzle.states[number] for number in numbers]
    return Solution(status, None if path is None else len(path) - 1, path, bound, reason)


def census(
    start: State,
    moves: Callable[[State], Iterable[State]],
    *,
    depth: int | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Census[State]:
    """How many states lie at each distance from `start`, out to `depth` or to the farthest."""
    puzzle = _Numbered(start, moves)
    size = None if memory is None else str(memory)
    counts, last, complete, reason = _native.census_of_states(
        puzzle.fresh_moves, depth, timeout, size
    )
    farthest = [puzzle.states[number] for number in last]
    return Census("stopped" if reason else "proved", counts, farthest, complete, reason)
