"""Timing two ways of doing one job, turn about."""

import hashlib
import re
import sys
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from operator import eq
from pathlib import Path
from statistics import median
from time import perf_counter

import django

from benchmarks.table import Result, duration, ratio

# Given the number of the round, does the job, and returns the seconds it took and its answer.
Runner = Callable[[int], tuple[float, object]]


@dataclass(frozen=True)
class Race:
    name: str
    target: float | None
    baseline: Runner
    product: Runner
    rounds: int = 5
    warm_ups: int = 1
    agree: Callable[[object, object], bool] = eq
    before_round: Callable[[int], object] = lambda number: None
    with_memory: bool = False  # Each side then has a process of its own, whose peak is shown.


def run_race(race: Race) -> Result:
    """Each side's median. Stops if their answers ever differ."""
    apart = partial(ProcessPoolExecutor, 1, get_context("spawn"), django.setup)
    start = apart if race.with_memory else partial(ThreadPoolExecutor, 1)
    with start() as baseline, start() as product:
        rounds = []
        for number in range(race.warm_ups + race.rounds):
            race.before_round(number)
            slow, expected = baseline.submit(race.baseline, number).result()
            quick, answer = product.submit(race.product, number).result()
            if not answer or not race.agree(expected, answer):
                sys.exit(f"{race.name}: the answers differ.\n{expected!s:.3000}\n{answer!s:.3000}")
            rounds.append((slow, quick))
        slow, quick = map(median, zip(*rounds[race.warm_ups :], strict=True))
        figures = [duration(slow), duration(quick)]
        if race.with_memory:
            peaks = [side.submit(peak_megabytes).result() for side in (baseline, product)]
            figures = [f"{time}, {peak:.0f} MB" for time, peak in zip(figures, peaks, strict=True)]
    target = f"{race.target:g}x" if race.target else ""
    return Result(race.name, target, *figures, ratio(slow / quick, race.target))


def timed(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = perf_counter()
    work(*arguments, **options)
    return perf_counter() - started


def digest(rows: Collection[object]) -> object:
    """A large answer, made small enough to send between processes. An empty one stays empty."""
    return rows and hashlib.sha256(repr(list(rows)).encode()).hexdigest()


def peak_megabytes(pid: int | str = "self") -> float:
    """From Linux's own count. `getrusage` would include the peak of the process's parent."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0
