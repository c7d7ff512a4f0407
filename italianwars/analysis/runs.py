"""Many numbered runs of one job, on several cores, with the same results as on one."""

import gc
import hashlib
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from numbers import Integral
from typing import TypeVar

from italianwars.errors import InputError, Problem

Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # so many done, of so many; it may raise, to stop the runs

MOST_WORKERS = 61  # Windows allows no more

_ALLOCATIONS = 200_000  # between collections: a turn makes many objects, and hardly a cycle
_job: Callable[[int], object]


def trial_seed(*names: object) -> bytes:
    """Dice for a trial run. They depend on its names alone, and so on no campaign's seed."""
    return hashlib.sha256("|".join(map(str, names)).encode()).digest()


def check_counts(place: str, **counts: object) -> None:
    """Raises InputError unless each is a whole number above 0."""
    problems = [
        Problem(place, f"{name} cannot be {count!r}.", "Give a whole number, 1 or more.")
        for name, count in counts.items()
        if not isinstance(count, Integral) or int(count) < 1
    ]
    if problems:
        raise InputError(*problems)


def run_all(
    job: Callable[[int], Result], count: int, workers: int | None, progress: Progress | None
) -> list[Result]:
    """`job(0)` to `job(count - 1)`, in order. With no number of `workers`, one for each core."""
    report = progress or (lambda done, total: None)
    results: list[Result] = []
    report(0, count)
    for result in _each(job, count, min(workers or _cores(), count, MOST_WORKERS)):
        results.append(result)
        report(len(results), count)
    return results


def _each(job: Callable[[int], Result], count: int, workers: int) -> Iterator[Result]:
    if workers <= 1:
        usual = gc.get_threshold()
        gc.set_threshold(_ALLOCATIONS)
        try:
            yield from map(job, range(count))
        finally:
            gc.set_threshold(*usual)
        return
    # Spawned everywhere, as on Windows: a fork of a notebook's kernel is not safe.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _take_on, (job,))
    try:
        yield from pool.map(_do, range(count))  # type: ignore[misc]
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _take_on(job: Callable[[int], object]) -> None:
    """A worker gets the job once, so that what it derives from the tables stays cached."""
    global _job
    _job = job
    gc.set_threshold(_ALLOCATIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on


def _do(number: int) -> object:
    return _job(number)
