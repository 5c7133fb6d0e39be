"""A game whose rules are Python functions."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from . import _graphs, _native
from ._answer import Answer
from ._asking import only

Position = TypeVar("Position", bound=Hashable)
Moves = Callable[[Position], Iterable[Position]]
Rules = Moves[Position] | tuple[Moves[Position], Moves[Position]]

_PLAYERS = {"left": 0, "l": 0, "right": 1, "r": 1}


@dataclass(frozen=True)
class Label(Generic[Position]):
    """What is known of one position."""

    outcome: str
    """`win`, `loss` or `draw`, for the player to move."""
    grundy: int | None
    """None if play can reach a cycle, or the players have different moves."""
    length: int | None
    """The moves to the end, if the winner hurries and the loser delays. None for a draw."""
    best_move: Position | None
    """What the quickest win leaves, or the slowest loss, or a move that holds the draw."""
    winning_moves: list[Position]
    """What each move leaves that wins."""


def are_rules(rules: object) -> bool:
    """Whether this is a function, or one for Left and one for Right."""
    if isinstance(rules, tuple | list):
        return len(rules) == 2 and all(map(callable, rules))
    return callable(rules) and not isinstance(rules, Iterable)


class _Explored(Generic[Position]):
    """The positions that play can reach, numbered as they are met, and each player's options."""

    def __init__(self, rules: Rules[Position], starts: Iterable[Position]) -> None:
        if not are_rules(rules):
            raise TypeError("the rules are a function, or a pair of them for Left and Right")
        self.rules = [rules] if callable(rules) else list(rules)
        self.positions: list[Position] = []
        self.options: list[list[list[int]]] = []
        self._numbers: dict[Position, int] = {}
        for start in starts:
            self._number(start)

    def _number(self, position: Position) -> int:
        number = self._numbers.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def _options(self, moves: Moves[Position], position: Position) -> list[int]:
        options = moves(position)
        if options is None or isinstance(options, str):
            raise TypeError(
                f"the moves of {position!r} are {options!r}: return or yield the positions that "
                "they leave, and an empty list at an end"
            )
        return list(dict.fromkeys(map(self._number, options)))

    def explore(self, number: int) -> list[int]:
        """The options of either player. Positions are explored in the order of their numbers."""
        self.options.append([self._options(it, self.positions[number]) for it in self.rules])
        return [option for options in self.options[number] for option in options]

    def turns_after(self, turn: int) -> list[int]:
        """A turn is a position and its player, who changes fastest."""
        players = len(self.rules)
        number, player = divmod(turn, players)
        return [it * players + (player + 1) % players for it in self.options[number][player]]

    def edges(self) -> list[list[object]]:
        marks: list[list[object]] = [[]] if len(self.rules) == 1 else [["L"], ["R"]]
        edges: list[list[object]] = [[position] for position in self.positions]
        for position, options in zip(self.positions, self.options, strict=True):
            for mark, own in zip(marks, options, strict=True):
                edges += [[position, self.positions[it], *mark] for it in own]
        return edges


class Analysis(Mapping[Position, Label[Position]]):
    """A table from each position that play can reach to its `Label`, the starts first."""

    status: str
    """`proved`, or `stopped` with an empty table."""
    reason: str | None
    """`timeout` or `memory`, if the status is `stopped`."""

    def __init__(
        self,
        game: _Explored[Position],
        misere: bool,
        player: str,
        timeout: float | None,
        memory: str | None,
    ) -> None:
        if player.lower() not in _PLAYERS:
            raise ValueError(f"there is no player `{player}`: use left or right")
        self._game = game
        self._flags = {"misere": misere, "player": player}
        players = len(game.rules)
        labels, self.reason = _native.analyse_game(
            game.explore, len(game.positions), misere, timeout, memory
        )
        if players > 1 and not self.reason:
            labels, self.reason = _native.analyse_game(
                game.turns_after, players * len(labels), misere, timeout, memory
            )
        self.status = "stopped" if self.reason else "proved"
        self._table: dict[Position, Label[Position]] = {}
        for turn in range(_PLAYERS[player.lower()] % players, len(labels), players):
            outcome, grundy, length, best = labels[turn]
            wins = [it for it in game.turns_after(turn) if labels[it][0] == "loss"]
            self._table[game.positions[turn // players]] = Label(
                outcome,
                grundy if players == 1 else None,
                length,
                None if best is None else game.positions[best // players],
                [game.positions[it // players] for it in wins],
            )

    def _require_whole(self) -> None:
        if self.reason:
            raise ValueError(f"the analysis was stopped by its {self.reason}: allow more")

    def __getitem__(self, position: Position) -> Label[Position]:
        self._require_whole()
        return self._table[position]

    def __iter__(self) -> Iterator[Position]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<Analysis: {self.status}, {len(self)} positions>"

    def edges(self) -> list[list[object]]:
        """The game as a graph, which any question of `bachet.game` takes in place of its rules."""
        self._require_whole()
        return self._game.edges()

    def answer(self) -> Answer:
        """The same table as an answer of `game table`, to draw, explain or verify."""
        fields = json.dumps({"rules": "graph", "edges": _graphs.text(self.edges()), **self._flags})
        return only(_native.Asking(fields, ask="game table"), None)


def analyse(
    rules: Rules[Position],
    *starts: Position,
    misere: bool = False,
    player: str = "left",
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Analysis[Position]:
    """Solve a game of your own, once for every position that play can reach from the starts.

    `rules(position)` returns or yields the positions that one move can leave. A position is any
    value that can be hashed. For players with different moves, give a pair of such functions,
    Left's and Right's, and name the `player` to move. An exception in them reaches you.
    """
    size = None if memory is None else str(memory)
    return Analysis(_Explored(rules, starts), misere, player, timeout, size)
