"""Time double-dummy solving: a Mpourloto deal beside colver's Belote, and Kakeya's last seven tricks."""

import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from statistics import mean, median

from sim.core.player import Lineup
from sim.runner.double_dummy import Solver, tricks_left
from sim.runner.spec import make_spec

from .timing import Figure, ratios

PEERS = ("colver",)
DEALS = 150
ROUNDS = 3


def _ours(game: str, tricks: int) -> Iterator[Callable[[], object]]:
    """Yield a job that solves every legal card, for each deal of `heuristic` with so many tricks left."""
    spec = make_spec(game)
    table, lineup, solver = (
        spec.new_table(),
        Lineup(spec.players),
        Solver(spec.game),
    )
    for number in range(10 * DEALS * ROUNDS):
        table.start_match(0, number)
        table.shuffle()
        table.start_deal()
        while table.legal() and tricks_left(table) != tricks:
            table.move(table.ask(lineup))
        if table.legal():
            yield lambda: solver.worths(table, table.choices())


def _colver() -> Iterator[Callable[[], object]]:
    """Yield a job that solves every legal first card, for each deal that colver's own bot has bid."""
    import colver

    table = colver.Env()
    while True:
        table.reset()
        while not table.is_terminal() and table.phase() == 0:
            table.step(table.bid_improved())
        if not table.is_terminal():
            yield table.solve_scores


def _milliseconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)


def measure() -> list[Figure]:
    whole, ending, peer = "a Mpourloto deal", "Kakeya's last seven tricks", "colver, a Belote deal"
    jobs = {whole: _ours("mpourloto", 8), ending: _ours("kakeya", 7)}
    jobs |= {peer: _colver()} if find_spec("colver") else {}
    times: dict[str, list[list[float]]] = {name: [] for name in (whole, ending, peer)}
    for _ in range(ROUNDS):
        for name, each in jobs.items():
            times[name].append([_milliseconds(next(each)) for _ in range(DEALS)])
    figures = []
    for average in (median, mean):
        rounds = {name: list(map(average, samples)) for name, samples in times.items()}
        figures += [Figure(f"{name}, {average.__name__}", values, "ms") for name, values in rounds.items()]
        speed = ratios(rounds[peer], rounds[whole]) if peer in jobs else []
        figures.append(Figure(f"Mpourloto's speed against colver's, by the {average.__name__}", speed, "×"))
    return figures
