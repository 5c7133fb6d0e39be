"""Sliding puzzles, against slidy and an earlier build."""

from __future__ import annotations

import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import Answer, Bench, Row, Timed, agree, median, megabytes, seconds, timed

# slidy is under the GPL, so it is built apart and only ever run as its own process.
SLIDY_MANIFEST = """\
[package]
name = "slidy-driver"
edition = "2021"
[dependencies]
slidy = "=0.4.1"
[profile.release]
lto = true
[workspace]
"""
SLIDY_MAIN = """\
use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::{solver::Solver, Solver4x4Mtm, Solver4x4Stm};
fn positions() -> impl Iterator<Item = Puzzle> {
    std::io::stdin().lines().map(|line| line.unwrap().parse().unwrap())
}
fn main() {
    if std::env::args().len() == 1 {
        let solver = Solver4x4Stm::default();
        for puzzle in positions() {
            println!("{}", solver.solve(&puzzle).unwrap().len_stm::<u64>());
        }
        return;
    }
    let solver = Solver4x4Mtm::default();
    let started = std::time::Instant::now();
    for puzzle in positions() {
        println!("{}", solver.solve(&puzzle).unwrap().len_mtm::<u64>());
    }
    eprintln!("{}", started.elapsed().as_secs_f64());
}
"""


def build_slidy(bench: Bench) -> Path:
    folder = bench.scratch / "slidy"
    (folder / "src").mkdir(parents=True)
    (folder / "Cargo.toml").write_text(SLIDY_MANIFEST)
    (folder / "src/main.rs").write_text(SLIDY_MAIN)
    build = ["cargo", "build", "--release", "--manifest-path", str(folder / "Cargo.toml")]
    timed(build, env={"CARGO_TARGET_DIR": str(folder / "target")})
    return folder / "target/release/slidy-driver"


def tiles(answer: Answer) -> list[int]:
    """The answer's position, as an equally hard one for the goal with the blank last."""
    given, goal = (
        [int(tile) for tile in re.split("[ /]", answer["input"][field])]
        for field in ("position", "goal")
    )
    if goal[0] != 0:
        return given
    return [-tile % len(given) for tile in reversed(given)]


def scrambled(bench: Bench, *arguments: str) -> Path:
    file = bench.empty_cache() / "positions.txt"
    answers = bench.bachet("slide", "scramble", *arguments, "--seed", "1").answers()
    file.write_text("".join(answer["value"] + "\n" for answer in answers))
    return file


def stored_bytes(cache: Path) -> int:
    return sum(file.stat().st_size for file in cache.iterdir())


def fifteen(bench: Bench, driver: Path, file: Path | None, goal: str) -> Iterator[Row]:
    file = file or scrambled(bench, "4x4", "--count", "100", "--goal", goal)
    solve = ("slide", "solve", "--file", str(file), "--goal", goal)

    cold = median(lambda: bench.bachet(*solve), 5)
    cache = bench.empty_cache()
    # Each run that finds tables waiting may afford larger ones.
    for _ in range(3):
        bench.bachet(*solve, cache=cache)
    warm = median(lambda: bench.bachet(*solve, "--threads", "1", cache=cache), 9)
    stored = stored_bytes(cache)
    bench.bachet(*solve, "--heuristic", "tables:8-7", cache=cache)
    best = median(lambda: bench.bachet(*solve, "--threads", "1", cache=cache), 9)

    positions = [tiles(answer) for answer in warm.answers()]
    lines = [
        "/".join(" ".join(map(str, position[at : at + 4])) for at in range(0, 16, 4))
        for position in positions
    ]
    peer = median(lambda: timed([driver], "\n".join(lines)), 3)
    for ours in (cold, warm, best):
        agree(ours.proved(), peer.out.split(), "lengths")

    work = f"{len(lines)} positions of 4×4"
    yield Row.race(f"{work}, one thread, tables cached", warm.seconds, "slidy", peer.seconds)
    largest = f"The same, largest tables cached, {megabytes(stored_bytes(cache))}"
    yield Row.race(largest, best.seconds, "slidy", peer.seconds)
    yield Row.race("The same, empty cache, all cores", cold.seconds, "slidy", peer.seconds)
    alone = statistics.median(bench.bachet("slide", "solve", line).seconds for line in lines)
    yield Row.race("The median one alone, empty cache", alone, "slidy, for all", peer.seconds)
    yield Row("Tables that these leave in the cache", megabytes(stored))


def warmed(bench: Bench, solve: tuple[str, ...], times: int) -> Timed:
    """On one thread, once the tables are in the cache."""
    cache = bench.empty_cache()
    for _ in range(2):
        bench.bachet(*solve, cache=cache)
    return median(lambda: bench.bachet(*solve, "--threads", "1", cache=cache), times)


def beside_baseline(
    bench: Bench, work: str, solve: tuple[str, ...], ours: Timed, times: int
) -> Row:
    earlier = bench.earlier()
    if earlier is None:
        return Row(work, seconds(ours.seconds))
    theirs = warmed(earlier, solve, times)
    agree(ours.proved(), theirs.proved(), "lengths")
    return Row.race(work, ours.seconds, "the baseline", theirs.seconds)


def pushes(bench: Bench, driver: Path) -> Iterator[Row]:
    file = scrambled(bench, "4x4", "--count", "100")
    solve = ("slide", "solve", "--file", str(file), "--metric", "multi")
    warm = warmed(bench, solve, 7)
    peer = timed([driver, "multi"], file.read_text())
    agree(warm.proved(), peer.out.split(), "lengths")
    searching = float(peer.err)
    work = "100 positions of 4×4 in pushes, one thread, tables cached"
    yield Row.race(work, warm.seconds, "slidy, search alone", searching)
    yield beside_baseline(bench, "The same", solve, warm, 7)
    cold = bench.bachet(*solve, "--threads", "1")
    yield Row.race("The same, empty cache", cold.seconds, "slidy", peer.seconds)


def twenty_four(bench: Bench, file: Path | None, goal: str) -> Iterator[Row]:
    # Uniform positions of 5×5 may take hours each.
    file = file or scrambled(bench, "5x5", "--count", "6", "--length", "76", "--goal", goal)
    solve = ("slide", "solve", "--file", str(file), "--goal", goal)
    cache = bench.empty_cache()
    cold = bench.bachet(*solve, cache=cache)
    both = bench.bachet(*solve, cache=cache)
    warm = bench.bachet(*solve, "--threads", "1", cache=cache)
    for ours in (cold, both):
        agree(ours.proved(), warm.proved(), "lengths")

    work = f"{len(warm.proved())} positions of 5×5, one thread, tables cached"
    yield beside_baseline(bench, work, solve, warm, 1)
    yield Row.race("The same, all cores", both.seconds, "one thread", warm.seconds)
    peak = megabytes(cold.peak_bytes)
    yield Row("The same, empty cache, all cores", f"{seconds(cold.seconds)}, {peak} at most")
    yield Row("Tables that these leave in the cache", megabytes(stored_bytes(cache)))


def fast(bench: Bench, size: str) -> Row:
    solve = ("slide", "solve", "--fast", "--file", str(scrambled(bench, size)))
    run = median(lambda: bench.bachet(*solve), 3)
    moves = int(run.answers()[0]["value"])
    each = f"{run.seconds / moves * 1e9:.0f} ns a move"
    work = f"`--fast` on a random {size.replace('x', '×')}"
    return Row(work, f"{moves:,} moves, {seconds(run.seconds)}, {each}")


def rows(bench: Bench, small: Path | None, large: Path | None, goal: str) -> Iterator[Row]:
    driver = build_slidy(bench)
    yield from fifteen(bench, driver, small, goal)
    yield from pushes(bench, driver)
    yield from twenty_four(bench, large, goal)
    yield from (fast(bench, size) for size in ("100x100", "320x320"))
