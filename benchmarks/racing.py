"""Timing two ways of doing one job, turn about, each in a process of its own."""

import hashlib
import re
import sys
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter

import django

# Given the number of the round, does the job, and returns the seconds it took and its answer.
Runner = Callable[[int], tuple[float, object]]

HEADER = (
    "| Work | Baseline | Product | Ratio | Target | Peak MB: baseline, product |\n"
    "| --- | ---: | ---: | ---: | ---: | ---: |"
)


@dataclass(frozen=True)
class Race:
    name: str
    target: float
    baseline: Runner
    product: Runner
    rounds: int = 5
    warm_ups: int = 1
    is_served: bool = False  # The work is done in the web server, which both sides share.


def run_race(race: Race) -> str:
    """A row of the table, with each side's median. Stops if their answers ever differ."""
    with ExitStack() as stack:
        sides = [
            stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), django.setup))
            for _ in range(2)
        ]
        rounds = []
        for number in range(race.warm_ups + race.rounds):
            (slow, expected), (quick, answer) = (
                side.submit(runner, number).result()
                for side, runner in zip(sides, (race.baseline, race.product), strict=True)
            )
            if not answer or answer != expected:
                sys.exit(f"{race.name}: the answers differ.\n{expected!s:.300}\n{answer!s:.300}")
            rounds.append((slow, quick))
        peaks = [side.submit(peak_megabytes).result() for side in sides]
    slow, quick = map(median, zip(*rounds[race.warm_ups :], strict=True))
    memory = "" if race.is_served else ", ".join(f"{peak:.0f}" for peak in peaks)
    target = f"{race.target:g}x" + (", missed" if slow / quick < race.target else "")
    cells = [race.name, duration(slow), duration(quick), f"{slow / quick:.1f}x", target, memory]
    return f"| {' | '.join(cells)} |"


def timed(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = perf_counter()
    work(*arguments, **options)
    return perf_counter() - started


def digest(rows: Collection[object]) -> object:
    """A large answer, made small enough to send between processes. An empty one stays empty."""
    return rows and hashlib.sha256(repr(list(rows)).encode()).hexdigest()


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1}f} ms"


def peak_megabytes(pid: int | str = "self") -> float:
    """From Linux's own count. `getrusage` would include the peak of the process's parent."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0
