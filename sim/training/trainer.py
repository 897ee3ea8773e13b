"""Training. Several learners play batches side by side, and their gradients are applied in a fixed order.

Each learner plays with the weights as they were when its last batch was applied. So the result depends on the
number of learners, and not on the threads or on which of them finishes first.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle

import numpy as np

from ..core.player import Lineup, Player, built_in
from ..kernel.engine import LINEUP_SIZE
from ..kernel.jit import call_compiled
from ..network.layout import blank_network
from ..network.weights import Progress, Weights
from ..runner.equity import equity_of
from ..runner.faults import illegal_move
from ..runner.spec import Spec
from ..search.learned import GUIDE, listing_address, network_links
from ..search.proofs import ENDING
from .descent import BETA_2, adam_step, add_gradients, as_floats, limits_of, random_floats, round_into
from .labels import Labeller, Teacher
from .recipe import BATCH, FINE_BATCHES, FINE_TUNING, FOR_MATCH, LEARNERS, SELF_PLAY, WARM_UP, Schedule
from .self_play import PICKS, PLAN, STATES, collect_samples, sample_type

MAX_OTHER_RULES = LEARNERS // 2


class Learner:
    """One stream of games, with its samples and its own rounded copy of the network."""

    def __init__(
        self,
        spec: Spec,
        labeller: Labeller | Teacher,
        weights: Weights,
        rival: Player | None,
        settings: dict[str, float],
        batch: int,
    ) -> None:
        game = spec.game
        self._spec, self._labeller, self._states = spec, labeller, spec.new_states(STATES)
        self._lineup = Lineup([rival or built_in(game, GUIDE)])
        self._network = blank_network(weights.width, weights.rows)
        links = network_links(game, self._lineup, self._network, weights.is_guided)
        given = links | settings | {"rival": self._lineup.handles[0] if rival else 0}
        given["learner"] = links["policy"]  # proofs would double the time, and change few moves
        given["list_inputs"] = listing_address(game, weights.width, weights.rows)
        given["rolls_out"] = isinstance(labeller, Labeller)
        self._plan = np.array([tuple(given.get(name, 0) for name in PLAN.names or ())], PLAN)
        self.samples = np.zeros(batch, sample_type(game.state["seen"]))
        self._endings = np.zeros((batch, PICKS), ENDING)
        self.gradients = np.zeros_like(as_floats(self._network))

    def prepare(self, floats: np.ndarray, schedule: Schedule) -> None:
        """Take a copy of the weights for the next batch."""
        call_compiled(round_into, self._spec.game.name, floats, self._network, self._spec.game.encoding.step)
        self._mixers = floats[self._network["rows"].shape[1] :].copy()
        self._plan["guide_rollouts"] = schedule.guide_rollouts

    def play(self) -> None:
        """Fill the samples."""
        arrays = self._states, np.zeros((2, LINEUP_SIZE), np.int64), self._plan, self.samples, self._endings
        if not call_compiled(collect_samples, self._spec.game.name, *arrays):
            raise illegal_move(self._spec, self._states, self._lineup, int(self._plan["match"][0]))

    def backpropagate(self, errors: np.ndarray) -> None:
        arrays = self._network, self._mixers, self._plan, self.samples, errors, self.gradients
        call_compiled(add_gradients, self._spec.game.name, *arrays)

    def find_gradients(self) -> "Learner":
        self.play()
        self.backpropagate(self._labeller.errors(self.samples, self._endings))
        return self


def _new_weights(spec: Spec) -> Weights:
    """Return a random network of the kind that the game's encoding asks for."""
    game, encoding = spec.game.name, spec.game.encoding
    network = blank_network(encoding.width)
    call_compiled(round_into, game, random_floats(spec.seed, encoding.width), network, encoding.step)
    return Weights(
        game, encoding.name, {}, network.tobytes(), width=encoding.width, is_guided=encoding.is_guided
    )


def _labeller_maker(spec: Spec, teacher: Weights | None, threads: int) -> Callable[[], Labeller | Teacher]:
    """Each learner needs its own labeller, which keeps sums, but they can share the match's equity."""
    if teacher:
        return partial(Teacher, spec.game, teacher)
    table = spec.new_table()
    table.start_match()
    equity = equity_of(spec.seating(GUIDE), tuple(table.total), workers=threads)
    return partial(Labeller, equity, spec.game.encoding.spread, FOR_MATCH)


class Trainer:
    """Trains under the first spec's rules, and gives one learner in eight to each other spec.

    With a `rival`, it learns to beat that, and with a `teacher`, to score as that does. A run that must
    `repeat` uses eight threads at most.
    """

    def __init__(
        self,
        specs: Sequence[Spec],
        start: Weights | None,
        threads: int,
        repeat: bool,
        rival: Player | None = None,
        teacher: Weights | None = None,
        fine_tunes: bool = False,
    ) -> None:
        encoding = specs[0].game.encoding
        start = (start or _new_weights(specs[0])).grown_to(encoding.width, encoding.rows)
        self._game, self._threads, self._steps = specs[0].game.name, threads, 0
        self._encoding, self._batch = encoding, BATCH * (FINE_BATCHES if fine_tunes else 1)
        rules, *also = (spec.rules for spec in specs)
        self._blank = Weights(
            self._game,
            start.encoding,
            rules,
            b"",
            also=tuple(also),
            width=start.width,
            rows=start.rows,
            is_guided=start.is_guided,
        )
        self._floats = as_floats(start.network)
        self._limits = limits_of(start.network, in_bytes=encoding.in_lanes and not start.is_guided)
        self._moments = np.zeros((2, *self._floats.shape), np.float32)
        # With the weights in the seed, a resumed run repeats no deal.
        chance = np.random.default_rng([specs[0].seed, int(start.sha256, 16)])
        seeds = chance.integers(1 << 62, size=LEARNERS if repeat else max(LEARNERS, threads + 1)).tolist()
        tables = [(spec, _labeller_maker(spec, teacher, threads)) for spec in specs]
        tables += tables[:1] * (LEARNERS - len(tables))
        self_play = FINE_TUNING if fine_tunes else SELF_PLAY
        self.learners = [
            Learner(spec, make_labeller(), start, rival, self_play | {"seed": seed}, self._batch)
            for (spec, make_labeller), seed in zip(cycle(tables), seeds, strict=False)
        ]
        # This step learns nothing. It compiles, so that the minutes all go into training.
        self.learners[0].prepare(self._floats, Schedule())
        self._apply(self.learners[0].find_gradients(), Schedule())

    def weights(self) -> Weights:
        network = blank_network(self._blank.width, self._blank.rows)
        call_compiled(round_into, self._game, self._floats, network, self._encoding.step)
        return replace(self._blank, data=network.tobytes())

    def _apply(self, learner: Learner, schedule: Schedule) -> None:
        self._steps += 1
        rate = schedule.rate * min(self._steps / WARM_UP, 1.0)
        arrays = (self._floats, learner.gradients, self._moments, self._limits)
        call_compiled(adam_step, self._game, *arrays, rate, schedule.decay, 1 / (1 - BETA_2**self._steps))

    def train(self, progress: Progress, until: float) -> Iterator[Progress]:
        """Train until this share of the run is done, and yield the progress after every step."""
        began, playing = time.monotonic() - progress.spent, deque[Future[Learner]]()
        pool = ThreadPoolExecutor(self._threads)
        try:
            while True:
                schedule = Schedule.at(progress, self._threads)
                while (
                    len(playing) < len(self.learners)
                    and replace(progress, decisions=progress.decisions + self._batch * len(playing)).done
                    < until
                ):
                    learner = self.learners[(self._steps + len(playing)) % len(self.learners)]
                    learner.prepare(self._floats, schedule)
                    playing.append(pool.submit(learner.find_gradients))
                if not playing:
                    return
                self._apply(playing.popleft().result(), schedule)
                progress = replace(
                    progress, spent=time.monotonic() - began, decisions=progress.decisions + self._batch
                )
                yield progress
        finally:
            pool.shutdown(cancel_futures=True)
