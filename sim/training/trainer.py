"""The trainer. Each thread plays with its own rounded copy of the weights, and improves them in turn."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from threading import Event, Lock

import numpy as np

from ..core.player import Lineup, Player, built_in
from ..kernel.jit import call_compiled
from ..network.features import FEATURES
from ..network.layout import blank_network
from ..network.weights import Progress, Weights
from ..runner.equity import equity_of
from ..runner.faults import illegal_move
from ..runner.spec import Spec
from ..search.learned import GUIDE, network_links
from ..search.monte_carlo import SEATS
from ..search.proofs import ENDING, claiming
from .descent import SQUARE_KEEPS, add_slopes, as_floats, descend, random_floats, round_into
from .labels import Marker
from .lessons import LESSON, MAX_WORLDS, PICKS, PLAN, gather
from .recipe import BATCH, FOR_MATCH, TEACHING, WARM_UP, Pace

TICK = 0.2  # seconds


class Pupil:
    """One thread's games, lessons and copy of the network."""

    def __init__(self, spec: Spec, rival: Player | None, seed: int) -> None:
        self._spec, self._states = spec, spec.new_states(3)
        self._lineup, self._network = Lineup([rival or built_in(spec.game, GUIDE)]), blank_network()
        links = network_links(spec.game, self._lineup, self._network)
        given = links | TEACHING | {"seed": seed, "rival": self._lineup.handles[0] if rival else 0}
        given["learner"] = self._lineup.link(spec.game, claiming, links)
        self._plan = np.array([tuple(given.get(name, 0) for name in PLAN.names or ())], PLAN)
        self.features, self._lessons = np.zeros(BATCH, FEATURES), np.zeros(BATCH, LESSON)
        self._endings, self.slopes = (
            np.zeros((BATCH, PICKS, MAX_WORLDS), ENDING),
            np.zeros_like(random_floats(0)),
        )

    def study(self, floats: np.ndarray, marker: Marker, pace: Pace) -> None:
        """Play a batch of lessons with these weights, and add up their `slopes`."""
        game, lineups = self._spec.game, np.zeros((2, SEATS), np.int64)
        states, batch = self._states.view(game.state, np.ndarray), (self.features, self._lessons)
        self._plan["guide_rollouts"] = pace.guide_rollouts
        call_compiled(round_into, game.name, floats, self._network)
        if not call_compiled(gather, game.name, states, lineups, self._plan, *batch, self._endings):
            raise illegal_move(self._spec, self._states, self._lineup, int(self._plan["match"][0]))
        errors = marker.errors(*batch, self._endings)
        call_compiled(add_slopes, game.name, self._network, floats, *batch, errors, self.slopes)


class Trainer:
    """Trains under a spec's rules, from some weights or none. With a `rival`, it learns to beat that."""

    def __init__(self, spec: Spec, start: Weights | None, threads: int, rival: Player | None = None) -> None:
        self._game, self._steps, self._turn = spec.game.name, 0, Lock()
        self._floats = as_floats(start.network) if start else random_floats(spec.seed)
        self._moments = np.zeros((2, *self._floats.shape), np.float32)
        table = spec.new_table()
        table.start_match()
        equity = equity_of(spec.seating(GUIDE), tuple(table.total), workers=threads)
        self._marker = Marker(equity, spec.game.encoding.spread, FOR_MATCH)
        chance = np.random.default_rng(
            [spec.seed, int(start.sha256, 16) if start else 0]
        )  # so no deal repeats
        self.pupils = [Pupil(spec, rival, seed) for seed in chance.integers(1 << 62, size=threads).tolist()]
        self.step(self.pupils[0], Pace())  # compiles, so that the minutes all go into training

    def network(self) -> bytes:
        network = blank_network()
        call_compiled(round_into, self._game, self._floats, network)
        return network.tobytes()

    def step(self, pupil: Pupil, pace: Pace) -> None:
        pupil.study(self._floats, self._marker, pace)
        with self._turn:
            self._steps += 1
            rate, trust = pace.rate * min(self._steps / WARM_UP, 1.0), 1 / (1 - SQUARE_KEEPS**self._steps)
            call_compiled(
                descend, self._game, self._floats, pupil.slopes, self._moments, rate, pace.decay, trust
            )

    def train(self, progress: Progress, until: float) -> Iterator[Progress]:
        """Go on until so many of the run's seconds are spent, telling of it several times a second."""
        began, steps, stop = time.monotonic() - progress.spent, self._steps, Event()
        pace_at = partial(Pace.at, progress, threads=len(self.pupils))

        def work(pupil: Pupil) -> None:
            while not stop.is_set() and (spent := time.monotonic() - began) < until:
                self.step(pupil, pace_at(spent))

        with ThreadPoolExecutor(len(self.pupils)) as pool:
            try:
                working = {pool.submit(work, pupil) for pupil in self.pupils}
                while working:
                    finished, working = wait(working, TICK)
                    for one in finished:
                        one.result()
                    decisions = progress.decisions + BATCH * (self._steps - steps)
                    yield replace(progress, spent=min(time.monotonic() - began, until), decisions=decisions)
            finally:
                stop.set()
