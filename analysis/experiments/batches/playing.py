"""Playing a batch's jobs as one piece of work, after timing a few deals of each."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sim.errors import located
from sim.progress import watcher
from sim.runner import Play, Spec, Totals, Workers, run_series, thread_count
from sim.text import counted

from .jobs import Job, describe

MIN_TIMING_SECONDS = 0.0005  # This is enough to time a job, and small beside even the smallest one.
STEP_SECONDS = 0.01


@dataclass(frozen=True)
class JobTotals:
    totals: Totals
    deals_squared: int

    def __add__(self, other: "JobTotals") -> "JobTotals":
        return JobTotals(self.totals + other.totals, self.deals_squared + other.deals_squared)


@dataclass(frozen=True)
class _TotalsTask:
    """The task of playing a job for its sums alone."""

    spec: Spec

    def __call__(self, first: int, count: int) -> JobTotals:
        batch = Play(self.spec)(first, count)
        return JobTotals(batch.totals, batch.deals_squared)


def _timed(job: Job, count: int) -> float:
    start = time.perf_counter()
    Play(job.spec)(0, count)
    return time.perf_counter() - start


def _unit_seconds(job: Job, least_seconds: float) -> float:
    """Return the time of one deal or match. This also finds a faulty player before any job is played."""
    with located(f"With {describe(job.rules, job.varied, job.lineup)}"):
        _timed(job, 0)
        overhead, count = _timed(job, 0), 1
        while (seconds := _timed(job, count) - overhead) < least_seconds and count < job.count:
            count = min(8 * count, job.count)
    return max(seconds, 1e-7 * count) / count


def about(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        if seconds >= 1.5 * length:
            return f"about {counted(round(seconds / length), unit)}"
    return "a second or so"


def play_jobs(jobs: Sequence[Job], workers: Workers, kept: int = 0) -> Iterator[tuple[Job, JobTotals]]:
    """Yield each job as it is finished. `kept` is how many others an earlier run finished."""
    done = f"{counted(kept, 'combination')} finished already. " if kept else ""
    if not jobs:
        return watcher().expect(f"{done}There is nothing left to play.")
    count, label = jobs[0].count, f"{jobs[0].spec.game.title}: {counted(len(jobs), 'combination')}"
    paces = [_unit_seconds(job, max(MIN_TIMING_SECONDS, STEP_SECONDS / len(jobs))) for job in jobs]
    watcher().expect(
        f"{done}Playing {counted(len(jobs), 'combination')} of {counted(count, jobs[0].spec.unit)} will take "
        f"{about(count * sum(paces) / thread_count(workers))}."
    )
    tasks, strides = [_TotalsTask(job.spec) for job in jobs], [int(STEP_SECONDS / pace) + 1 for pace in paces]
    result = nothing = JobTotals(Totals(), 0)
    for place, piece in run_series(tasks, count, workers, label=label, strides=strides):
        result += piece
        if result.totals.units == count:
            yield jobs[place], result
            result = nothing
