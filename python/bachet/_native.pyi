from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

VERSION: str
MOST_PANELS: int

class Answer:
    status: str
    origin: str | None
    def line(self) -> str: ...
    def summary(self) -> str: ...
    def has_panel(self) -> bool: ...
    def details(self) -> str: ...
    def explain(self) -> str: ...
    def svg(self) -> str | None: ...
    def value(self) -> Any: ...

class Asking:
    is_range: bool
    is_listing: bool
    def __init__(
        self,
        fields: str,
        *,
        ask: str | None = None,
        text: str | None = None,
        shards: list[Path] = ...,
        contents: dict[str, str] = ...,
        plain: bool = False,
    ) -> None: ...
    def wait(self) -> Answer | None: ...
    def news(self) -> tuple[tuple[str, int, int | None] | None, str | None, list[str]]: ...
    def stop(self) -> None: ...

def grammar() -> str: ...
def verify(
    line: str,
    full: bool,
    timeout: float | None,
    threads: int | None,
    memory: str | None,
    checkpoint: str | PathLike[str] | None,
) -> tuple[str, str]: ...
def draw(answers: list[Answer], file: str | PathLike[str], unsolved: bool) -> None: ...
def save_shard(file: Path, line: str) -> None: ...
def command_line(launcher: list[str], words: list[str]) -> int: ...
def solve_states(
    moves: Callable[[int], list[int]],
    is_goal: Callable[[int], object],
    timeout: float | None,
    memory: str | None,
) -> tuple[str, list[int] | None, int, str | None]: ...
def census_of_states(
    moves: Callable[[int], list[int]], depth: int | None, timeout: float | None, memory: str | None
) -> tuple[list[int], list[int], bool, str | None]: ...
def analyse_game(
    moves: Callable[[int], list[int]],
    starts: int,
    misere: bool,
    timeout: float | None,
    memory: str | None,
) -> tuple[list[tuple[str, int | None, int | None, int | None]], str | None]: ...
