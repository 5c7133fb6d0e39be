"""Writes Python values in the notations of the command line."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

_SIZES = ("board", "size", "grid")
_GRIDS = ("position", "goal")
_ENDS = ("from_", "to")
# What stands between the halves of a pair, by the form that the flag's help gives.
_JOINTS = {"A-B": "-", "ITEM:PLACE": ":", "CELL=N": "=", "CELL": ".", "CELLS": "."}


def plain(value: Any) -> Any:
    """Arrays, tuples, sets and the like become lists."""
    if isinstance(value, str | range | os.PathLike | Real | Decimal) or value is None:
        return value
    if hasattr(value, "columns"):
        # It would list only the names of its columns.
        raise TypeError("give a data frame as `.to_numpy()`, or with its header as `.to_csv()`")
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return [[key, plain(item)] for key, item in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [plain(item) for item in value]
    raise TypeError(f"give a number, a text or a list, not {type(value).__name__}")


def word(value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        if value.step < 1 or not value:
            raise ValueError(f"{value} must go up, and hold a number")
        return f"{value.start}..{value[-1]}" + (f":{value.step}" if value.step > 1 else "")
    if isinstance(value, Integral):
        # `str` refuses a number of many digits.
        return format(Decimal(int(value)), "f")
    if isinstance(value, Real | Decimal):
        return repr(float(value)).removesuffix(".0")
    if value is None:
        return "."
    raise ValueError("the lists are nested too deeply: write a box flat, and give its size")


def _rows(rows: list[Any], gap: str) -> list[str]:
    return [gap.join(map(word, row)) if isinstance(row, list) else word(row) for row in rows]


def text(name: str, form: str | None, value: Any) -> str:
    """One word for a value that is `plain`."""
    if not isinstance(value, list):
        return word(value)
    if name in _SIZES:
        return "x".join(map(word, value))
    if form == "CELL":
        return ".".join(map(word, value))
    if form == "POSITION" and name in _ENDS and any(isinstance(item, list) for item in value):
        return _pegs(value)
    if form in ("LAYOUT", "PICTURE"):
        return "/".join(_rows(value, ""))
    if name in _GRIDS:
        # A text is a row, unless it is one tile.
        is_flat = all(not isinstance(item, list) and _is_tile(word(item)) for item in value)
        return ",".join(map(word, value)) if is_flat else "/".join(_rows(value, " "))
    return ",".join(_rows(value, _JOINTS.get(form or "", " ")))


def _pegs(pegs: list[Any]) -> str:
    """The discs of each peg. A dict has become pairs of a peg's name and its discs."""
    if all(isinstance(peg, list) and len(peg) == 2 and isinstance(peg[1], list) for peg in pegs):
        if all(isinstance(name, str) for name, _ in pegs):
            return " ".join(f"{name}: {' '.join(map(word, discs))}" for name, discs in pegs)
        pegs = [discs for _, discs in sorted(pegs)]
    return "/".join(_rows(pegs, " "))


def are_positions(value: Any, goal: Any) -> bool:
    """Whether a list holds whole positions, and not the rows of one.

    Only one row has tile 1, unless tiles are alike. Then the rows together are as long as the goal.
    """
    if not isinstance(value, list) or not all(isinstance(item, list | str) for item in value):
        return False
    texts = [text("position", None, item) for item in value]
    if goal is not None and _signs(wanted := text("goal", None, goal)):
        if _signs("".join(texts)) == _signs(wanted):
            return len(texts) == 1 and "/" in texts[0]
        if all(_signs(it) == _signs(wanted) for it in texts):
            return True
    with_first_tile = sum(bool(re.search(r"(?<![\d.])0*1(?!\d)|\w{9}", it)) for it in texts)
    are_grids = all("/" in it or "\n" in it.strip() for it in texts)
    if len(texts) == 1:
        return are_grids
    return with_first_tile > 1 and (are_grids or with_first_tile == len(texts))


def _signs(position: str) -> int:
    """The letters, digits and marks of a position. A goal's name has none."""
    is_name = re.fullmatch(r"blank.(last|first)|spiral", position, re.IGNORECASE)
    return 0 if is_name else len(re.findall(r"[\w.#*]", position))


def _is_tile(item: str) -> bool:
    return re.fullmatch(r"-?\d*(\.\.\d+)?|[_xX.]", item) is not None


def repeated(name: str, form: str | None, value: Any) -> list[str]:
    """The words for a flag that may be given several times."""
    if not isinstance(value, list):
        return [word(value)]
    is_grouped = any(isinstance(item, list) or "," in word(item) for item in value)
    if is_grouped and form not in _JOINTS:
        return [text(name, form, item) for item in value]
    return [text(name, form, value)] if value else []


def contents(name: str, value: Any) -> str | None:
    """What stands in for a file: a text of several lines, or a list of lines or rows."""
    if isinstance(value, list):
        if name == "file":
            value = [text("position", None, it) if _is_grid(it) else it for it in value]
        return "".join(f"{row}\n" for row in _rows(value, "" if name == "shape" else "\t"))
    return value if isinstance(value, str) and "\n" in value else None


def _is_grid(value: Any) -> bool:
    """Whether it is a list of rows, each a list or a text of several tiles."""
    return isinstance(value, list) and all(
        isinstance(row, list)
        or isinstance(row, str)
        and re.fullmatch(r"[\d_xX.]+( +[\d_xX.]+)+", row)
        for row in value
    )
