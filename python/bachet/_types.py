"""The types of arguments, for the stubs."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, Protocol, TypeAlias, TypedDict


class Array(Protocol):
    def tolist(self) -> Any: ...


Collection: TypeAlias = list[Any] | tuple[Any, ...] | set[Any] | dict[Any, Any] | Array
Value: TypeAlias = float | Fraction | Decimal | str | PathLike[str] | Collection
Moves: TypeAlias = Callable[[Any], Iterable[Any]]


class Options(TypedDict, total=False):
    seed: int | None
    threads: int | None
    timeout: float | None
    memory: int | str | None
    progress: bool | None


class CountOptions(Options, total=False):
    mod: int | None
    shard: str | None
    checkpoint: str | PathLike[str] | None
