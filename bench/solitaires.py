"""Mousetrap against the plain path; Bulgarian solitaire."""

from __future__ import annotations

from collections.abc import Iterator

from harness import Bench, Row, agree, median, megabytes, seconds


def mousetrap(bench: Bench) -> Iterator[Row]:
    asked = ("mousetrap", "count", "16", "--threads", "1")
    yield from bench.beside_plain("Winning Mousetrap decks of 16 cards, one thread", *asked)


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
