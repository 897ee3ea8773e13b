"""Training: each thread plays with its own rounded copy of the weights, and improves them in turn."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from threading import Event, Lock

import numpy as np

from ..core.player import Lineup, Player, built_in
from ..kernel.engine import LINEUP_SIZE
from ..kernel.jit import call_compiled
from ..network.features import FEATURES
from ..network.layout import blank_network
from ..network.weights import Progress, Weights
from ..runner.equity import equity_of
from ..runner.faults import illegal_move
from ..runner.spec import Spec
from ..search.learned import GUIDE, network_links
from ..search.proofs import ENDING, claiming
from .descent import BETA_2, adam_step, add_gradients, as_floats, random_floats, round_into
from .labels import Labeller
from .recipe import BATCH, FOR_MATCH, SELF_PLAY, WARM_UP, Schedule
from .self_play import MAX_WORLDS, PICKS, PLAN, SAMPLE, STATES, collect_samples

TICK = 0.2  # seconds


class Learner:
    """One thread's games, samples and copy of the network."""

    def __init__(self, spec: Spec, rival: Player | None, seed: int) -> None:
        self._spec, self._states = spec, spec.new_states(STATES)
        self._lineup, self._network = Lineup([rival or built_in(spec.game, GUIDE)]), blank_network()
        links = network_links(spec.game, self._lineup, self._network)
        given = links | SELF_PLAY | {"seed": seed, "rival": self._lineup.handles[0] if rival else 0}
        given["learner"] = self._lineup.link(spec.game, claiming, links)
        self._plan = np.array([tuple(given.get(name, 0) for name in PLAN.names or ())], PLAN)
        self.features, self._samples = np.zeros(BATCH, FEATURES), np.zeros(BATCH, SAMPLE)
        self._endings = np.zeros((BATCH, PICKS, MAX_WORLDS), ENDING)
        self.gradients = np.zeros_like(random_floats(0))

    def find_gradients(self, floats: np.ndarray, labeller: Labeller, schedule: Schedule) -> None:
        """Play a batch of samples with these weights, and add up their `gradients`."""
        game, lineups = self._spec.game, np.zeros((2, LINEUP_SIZE), np.int64)
        states, batch = self._states, (self.features, self._samples)
        self._plan["guide_rollouts"] = schedule.guide_rollouts
        call_compiled(round_into, game.name, floats, self._network)
        if not call_compiled(collect_samples, game.name, states, lineups, self._plan, *batch, self._endings):
            raise illegal_move(self._spec, self._states, self._lineup, int(self._plan["match"][0]))
        errors = labeller.errors(*batch, self._endings)
        call_compiled(add_gradients, game.name, self._network, floats, *batch, errors, self.gradients)


class Trainer:
    """Trains under a spec's rules, from some weights or none. With a `rival`, it learns to beat that."""

    def __init__(self, spec: Spec, start: Weights | None, threads: int, rival: Player | None = None) -> None:
        self._game, self._steps, self._turn = spec.game.name, 0, Lock()
        self._floats = as_floats(start.network) if start else random_floats(spec.seed)
        self._moments = np.zeros((2, *self._floats.shape), np.float32)
        table = spec.new_table()
        table.start_match()
        equity = equity_of(spec.seating(GUIDE), tuple(table.total), workers=threads)
        self._labeller = Labeller(equity, spec.game.encoding.spread, FOR_MATCH)
        # With the weights in the seed, a resumed run repeats no deal.
        chance = np.random.default_rng([spec.seed, int(start.sha256, 16) if start else 0])
        self.learners = [
            Learner(spec, rival, seed) for seed in chance.integers(1 << 62, size=threads).tolist()
        ]
        self.step(self.learners[0], Schedule())  # this compiles, so that the minutes all go into training

    def network(self) -> bytes:
        network = blank_network()
        call_compiled(round_into, self._game, self._floats, network)
        return network.tobytes()

    def step(self, learner: Learner, schedule: Schedule) -> None:
        learner.find_gradients(self._floats, self._labeller, schedule)
        with self._turn:
            self._steps += 1
            rate = schedule.rate * min(self._steps / WARM_UP, 1.0)
            bias_correction = 1 / (1 - BETA_2**self._steps)
            arrays = (self._floats, learner.gradients, self._moments)
            call_compiled(adam_step, self._game, *arrays, rate, schedule.decay, bias_correction)

    def train(self, progress: Progress, until: float) -> Iterator[Progress]:
        """Train until so many of the run's seconds are spent, and yield the progress every `TICK`."""
        began, steps, stop = time.monotonic() - progress.spent, self._steps, Event()
        schedule_at = partial(Schedule.at, progress, threads=len(self.learners))

        def work(learner: Learner) -> None:
            while not stop.is_set() and (spent := time.monotonic() - began) < until:
                self.step(learner, schedule_at(spent))

        with ThreadPoolExecutor(len(self.learners)) as pool:
            try:
                working = {pool.submit(work, learner) for learner in self.learners}
                while working:
                    finished, working = wait(working, TICK)
                    for one in finished:
                        one.result()
                    decisions = progress.decisions + BATCH * (self._steps - steps)
                    yield replace(progress, spent=min(time.monotonic() - began, until), decisions=decisions)
            finally:
                stop.set()
