"""The sequences of docs/records.md, with all the terms of the OEIS entries that we read."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import factorial


def headline(_: int, value: str) -> int:
    return 0 if value == "impossible" else int(value)


@dataclass(frozen=True)
class Sequence:
    name: str
    question: str
    """With {n} for the size, which is from 1 up."""
    published: str
    last: int
    """The last size that is computed."""
    verified_to: int = 0
    """Up to this size `verify --full` confirms a new term, and past it a second run does."""
    other_split: Callable[[int], str] = lambda _: "--shard 1/1"
    term: Callable[[int, str], int] = headline


def other_meeting(cards: int) -> str:
    return f"--meet {cards // 2 + (1 if cards % 2 else -1)}"


FIVELEAPER = "leaper:0,5+leaper:3,4"

SEQUENCES = (
    Sequence(
        "A007709",
        "mousetrap count {n}",
        "1 1 2 6 15 84 330 1812 9978 65503 449719 3674670 28886593 266242729 2527701273 "
        "25749021720",
        last=19,
        other_split=other_meeting,
    ),
    Sequence(
        "A007711",
        "mousetrap count {n}",
        "0 1 4 18 105 636 4710 38508 352902 3563297 39467081 475326930 6198134207 86912048471 "
        "1305146666727 20897040866280",
        last=19,
        other_split=other_meeting,
        term=lambda cards, wins: factorial(cards) - int(wins),
    ),
    Sequence(
        "A007710",
        "mousetrap count {n} --hits",
        "1 0 2 6 31 180 1255 9949 89162 886837 9722814 116236256 1507191024 21042127239",
        last=15,
        other_split=lambda cards: f"--meet {(cards + 1) // 2}",
        term=lambda _, by_hits: int(by_hits.split()[1]),
    ),
    Sequence(
        "A002566",
        "place fewest queen --board {n} --protected --count",
        "0 6 20 12 70 960 22 352 10 216 4814",
        last=12,
        verified_to=12,
    ),
    Sequence(
        "A002565",
        "place fewest queen --board {n} --protected --count --distinct",
        "0 2 5 3 15 150 5 56 3 39 681",
        last=12,
        verified_to=12,
    ),
    Sequence(
        "A303156",
        "place fewest king --board {n} --protected --count",
        "0 6 8 35 1 8684 208 604 1192 276696 1362 2 2986 32 38772 28520 441984 1024 5047188",
        last=21,
    ),
    Sequence(
        "A381904",
        "place fewest zebra --board {n} --protected --count",
        "0 0 0 0 0 144 11616 30976",
        last=14,
        verified_to=14,
    ),
    Sequence(
        "A382385",
        f"place fewest {FIVELEAPER} --board {{n}} --count",
        "1 1 1 1 1 112 12 32",
        last=13,
        verified_to=13,
    ),
    Sequence(
        "A382743",
        f"place fewest {FIVELEAPER} --board {{n}} --protected --count",
        "0 0 0 0 0 0 0 16 16 100 40",
        last=14,
        verified_to=13,
    ),
    Sequence(
        "A382386",
        "place fewest giraffe --board {n} --count",
        "1 1 1 1 56 172 14 152 18 56 2 192",
        last=13,
        verified_to=13,
    ),
    Sequence(
        "A201861",
        "place count ferz {n} --board {n}",
        "1 4 38 661 16286 527654 21191208 1015335608 56484795166 3576188894116 253756155257774 "
        "19937566770720487 1717714713900798962 160977153444563000938 16300053518916522372836 "
        "1773133639291617644092637 206197950879511078156507433",
        last=19,
        verified_to=19,
    ),
    Sequence(
        "A352661",
        "place count amazon {n} --board {n} --symmetry quarter-turn",
        "0 0 0 0 0 0 0 0 0 0 0 2 2 0 0 12 17 0 0 60 82",
        last=29,
        verified_to=29,
        term=lambda n, count: headline(n, count) // 2,
    ),
    Sequence(
        "A143807",
        "hanoi solve {n} --pegs 4 --count",
        "1 2 2 22 40 18 2468 11698 11426 2178 74056628",
        last=13,
        verified_to=13,
    ),
)
