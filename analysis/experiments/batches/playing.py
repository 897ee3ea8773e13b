"""Playing a batch's jobs as one piece of work, after timing a few deals of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sim.errors import located
from sim.progress import watcher
from sim.runner import (
    LONG_JOB,
    Play,
    Spec,
    Totals,
    Workers,
    is_client,
    play_clock,
    run_series,
    runs_python,
    short_jobs,
    thread_count,
)
from sim.text import counted

from .jobs import Job, describe

MIN_TIMING_SECONDS = 0.0005  # This is enough to time a job, and small beside even the smallest one.
SURE_SECONDS = 0.2  # A timing that is shorter than this is repeated.
MIN_UNIT_SECONDS = 2e-8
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
    start = play_clock()
    Play(job.spec)(0, count)
    return play_clock() - start


def _unit_seconds(job: Job, least_seconds: float) -> float:
    """Return the time of one deal or match. This also finds a faulty player before any job is played."""
    with located(f"With {describe(job.rules, job.varied, job.lineup)}"), short_jobs():
        overhead, count = min(_timed(job, 0) for _ in range(3)), 1
        while True:
            seconds = _timed(job, count) - overhead
            if least_seconds <= seconds < SURE_SECONDS:  # one pause of the system's could be all of it
                seconds = min(seconds, _timed(job, count) - overhead)
            if seconds >= least_seconds or count == job.count:
                return max(seconds / count, MIN_UNIT_SECONDS)
            count = min(8 * count, job.count)


def _paces(jobs: Sequence[Job], threads: int) -> list[float]:
    """Return each job's time for one unit. Lanes that will repay their compiling are compiled first."""
    least_seconds = max(MIN_TIMING_SECONDS, STEP_SECONDS / len(jobs))
    paces = [_unit_seconds(job, least_seconds) for job in jobs]
    by_strategies = defaultdict(list)  # lanes serve all rules and settings
    for place, job in enumerate(jobs):
        if all(player.strategy.runs_in_lanes for player in job.lineup):
            by_strategies[*(player.strategy.name for player in job.lineup)].append(place)
    for places in by_strategies.values():
        if sum(jobs[place].count * paces[place] for place in places) > LONG_JOB * threads:
            for place in places:
                Play(jobs[place].spec, eager=True)(0, 0)
                paces[place] = _unit_seconds(jobs[place], least_seconds)
    return paces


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
    in_python = any(runs_python(player) for job in jobs for player in job.lineup)
    threads = 1 if in_python and not is_client(workers) else thread_count(workers)
    paces = _paces(jobs, threads)
    watcher().expect(
        f"{done}Playing {counted(len(jobs), 'combination')} of {counted(count, jobs[0].spec.unit)} will take "
        f"{about(count * sum(paces) / threads)}."
    )
    tasks, strides = [_TotalsTask(job.spec) for job in jobs], [int(STEP_SECONDS / pace) + 1 for pace in paces]
    result = nothing = JobTotals(Totals(), 0)
    for place, piece in run_series(tasks, count, workers, label=label, strides=strides):
        result += piece
        if result.totals.units == count:
            yield jobs[place], result
            result = nothing
