"""Runs us and the peers as separate processes, and times them."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

Answer = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Timed:
    """One whole process, by the wall clock."""

    seconds: float
    peak_bytes: int
    out: str
    err: str

    def answers(self) -> list[Answer]:
        return [json.loads(line) for line in self.out.splitlines()]

    def proved(self) -> list[str]:
        """The headlines, all of which must be proved."""
        answers = self.answers()
        agree({answer["status"] for answer in answers}, {"proved"}, "statuses")
        return [answer["value"] for answer in answers]


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""

    @staticmethod
    def race(work: str, ours: float, peer_name: str, peer: float) -> Row:
        ratio = f"{float(f'{peer / ours:.3g}'):,g}×"
        return Row(work, seconds(ours), f"{peer_name}: {seconds(peer)}", ratio)


def seconds(amount: float) -> str:
    return f"{amount:.3g} s" if amount < 100 else f"{amount:.0f} s"


def megabytes(amount: int) -> str:
    return f"{amount / 1e6:.0f} MB"


def agree(ours: object, theirs: object, what: str) -> None:
    """A time counts only if the answer is right."""
    if ours != theirs:
        sys.exit(f"the {what} differ: {ours} against {theirs}")


def timed(
    command: Sequence[str | Path],
    text: str = "",
    env: Mapping[str, str] | None = None,
    may_fail: bool = False,
) -> Timed:
    with (
        tempfile.TemporaryFile("w+") as given,
        tempfile.TemporaryFile("w+") as out,
        tempfile.TemporaryFile("w+") as err,
    ):
        given.write(text)
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=given, stdout=out, stderr=err, env={**os.environ, **(env or {})}
        )
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode != 0 and not may_fail:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{err.read()}")
        return Timed(elapsed, usage.ru_maxrss * 1024, out.read(), err.read())


def built() -> Path:
    subprocess.run(["cargo", "build", "--release", "--target-dir", "target"], cwd=ROOT, check=True)
    return ROOT / "target/release/bachet"


def median(run: Callable[[], Timed], times: int) -> Timed:
    runs = [run() for _ in range(times)]
    middle = statistics.median_low(run.seconds for run in runs)
    return next(run for run in runs if run.seconds == middle)


@dataclass(frozen=True)
class Bench:
    program: Path
    scratch: Path
    baseline: Path | None

    def earlier(self) -> Bench | None:
        """The same bench for an earlier build, if one was given."""
        return replace(self, program=self.baseline) if self.baseline else None

    def empty_cache(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def bachet(self, *arguments: str | Path, cache: Path | None = None, simd: str = "") -> Timed:
        """Asks for JSON, with an empty cache unless one is given."""
        env = {"BACHET_CACHE": str(cache or self.empty_cache()), "BACHET_SIMD": simd}
        return timed([self.program, *arguments, "--json"], env=env)

    def python_with(self, package: str) -> Path:
        """An interpreter that has a peer from PyPI."""
        folder = self.scratch / "venv"
        if not folder.exists():
            timed([sys.executable, "-m", "venv", folder])
        timed([folder / "bin/pip", "install", "--quiet", package])
        return folder / "bin/python"

    def beside_baseline(self, work: str, *question: str | Path, times: int = 1) -> Row:
        """Races an earlier build, if one was given. `work` may ask for the `{peak}` of memory."""
        ours = median(lambda: self.bachet(*question), times)
        work, answers = work.format(peak=megabytes(ours.peak_bytes)), ours.proved()
        earlier = self.earlier()
        if earlier is None:
            return Row(work, seconds(ours.seconds))
        theirs = median(lambda: earlier.bachet(*question), times)
        agree(answers, theirs.proved(), "answers")
        return Row.race(work, ours.seconds, "the baseline", theirs.seconds)

    def beside_plain(self, work: str, *question: str, times: int = 1) -> Iterator[Row]:
        """Races the default, and then AVX2, against the path without vector kernels."""
        ours, narrow = (
            median(partial(self.bachet, *question, simd=simd), times) for simd in ("", "avx2")
        )
        plain = self.bachet(*question, simd="scalar")
        for name, run in ((work, ours), ("The same, capped to AVX2", narrow)):
            agree(run.proved(), plain.proved(), "answers")
            yield Row.race(name, run.seconds, "the plain path", plain.seconds)
