"""Mousetrap against the `mousetrap` yardstick; Bulgarian solitaire."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness import Bench, Row, agree, median, megabytes, seconds, timed


def mousetrap(bench: Bench) -> Iterator[Row]:
    yardstick = bench.yardstick("mousetrap")
    for cards in (15, 16):
        asked = ("mousetrap", "count", str(cards), "--threads", "1")
        ours, work = bench.bachet(*asked), f"Winning Mousetrap decks of {cards} cards, one thread"
        if yardstick:
            peer = timed([yardstick, str(cards), "8"])
            agree(ours.proved(), re.findall(r"wins=(\d+)", peer.out), "counts")
            yield Row.race(work, ours.seconds, "`mousetrap`", peer.seconds)
        else:
            yield Row(work, seconds(ours.seconds))
    narrow = bench.bachet(*asked, simd="avx2")
    agree(narrow.proved(), ours.proved(), "counts")
    yield Row.race("The same, capped to AVX2", narrow.seconds, "not capped", ours.seconds)


def bulgarian(bench: Bench) -> Iterator[Row]:
    census = median(lambda: bench.bachet("bulgarian", "census", "100", "--threads", "1"), 3)
    positions = sum(map(int, census.answers()[0]["result"]["counts"]))
    agree(positions, 190_569_292, "positions")
    pace = f"{positions / census.seconds / 1e6:.0f} million positions a second"
    figures = f"{seconds(census.seconds)}, {pace}, {megabytes(census.peak_bytes)} at most"
    yield Row("Bulgarian census of 100 coins, one thread", figures)

    game = median(lambda: bench.bachet("bulgarian", "play", "1000000"), 3)
    moves = int(game.proved()[0])
    yield Row("A million coins in one pile", f"{moves:,} moves, {seconds(game.seconds)}")


def rows(bench: Bench) -> Iterator[Row]:
    yield from mousetrap(bench)
    yield from bulgarian(bench)
