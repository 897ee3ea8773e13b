"""Compiling side by side: what helpers compile ahead, for a report on several games and for advice."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..core.player import Lineup, built_in
from ..errors import InputError
from ..games import find_game
from ..games.common.tips import difference_tip, with_tips
from ..kernel.cache import digest, is_first_use, processor, read_cached, write_cached
from ..kernel.jit import Whole, loading_with
from ..players.specs import PlayersLike
from ..progress import SilentProgress, watcher, watching
from ..search.beliefs import CHAIN
from ..search.options import play_options
from ..search.proofs import ENDING, proof_address, prove
from ..search.sampling import walk
from .batches import Play
from .duplicate import head_to_head
from .equity import USUAL_PLAYER, equity_of
from .forks import Fork
from .helpers import Helpers, Job
from .match import Match
from .pool import Workers, is_client, thread_count
from .proofs import Prover
from .rollouts import Rollout
from .spec import Spec, make_spec
from .views import Sampler, beliefs_about, seen_by_mover

ADVICE_HELPERS = 4  # more would not finish sooner, and each needs a few hundred megabytes


def _done_marker(*job: str) -> str:
    return f"warm_{digest(repr((job, processor(), sys.version)).encode())}"


def _compile_strong_play(spec: Spec) -> None:
    """Compile the network, a tip over it, and what advice needs."""
    strong, table = spec.seating("learned"), spec.new_table()
    Lineup([with_tips([difference_tip(*[strong.players[0]] * 2)], strong.players[0])])
    Match.start(table).deal()
    Rollout(strong, Sampler(spec.game, seen_by_mover(table)), tuple(table.choices()))(0, 0)
    Prover(table)
    equity_of(spec.seating(USUAL_PLAYER), tuple(table.total), workers=1)


def _compile_lanes(spec: Spec, in_lanes: bool, for_book: bool) -> None:
    """Compile the spec's players and, for the book, a table at which one side has dropped a tip."""
    Play(spec, eager=in_lanes)(0, 0)
    if in_lanes and for_book and (book := spec.seating("book").players[0]).strategy.tips:
        drops = book.with_settings(**{book.strategy.tips[0].switch: False})
        Play(replace(spec, players=(drops, *[book] * (spec.sides - 1))), eager=True)(0, 0)


def compile_game(game: str, in_lanes: str, for_book: str) -> None:
    """Compile what most questions use: the loops, the fast players, and lanes for the named players."""
    spec = make_spec(game, in_lanes or "heuristic")
    _compile_lanes(spec, bool(in_lanes), bool(for_book))
    Fork(spec, spec.game.decisions[0])(0, 0)
    spec.new_table()
    for name in spec.game.fast_players:
        head_to_head(spec, *spec.seating(name).players[:2])(0, 0)
    if for_book:
        _compile_strong_play(spec)
    write_cached(game, _done_marker(in_lanes, for_book), b"done")


def _spare_cores(workers: Workers) -> int:
    return 0 if is_client(workers) else thread_count(workers) - 1


@contextmanager
def compiling_ahead(
    specs: Sequence[Spec], workers: Workers, in_lanes: bool, for_book: bool = False
) -> Iterator[Callable[[Spec], None]]:
    """Compile the games after the first on spare cores. Yield a function to call before playing each."""

    def job(spec: Spec) -> tuple[str, str, str]:
        strategies = [player.strategy for player in spec.players]
        can = in_lanes and all(strategy.runs_in_lanes and not strategy.salt for strategy in strategies)
        return spec.game.name, ",".join(strategy.name for strategy in strategies if can), "book" * for_book

    def wait_for(spec: Spec) -> None:
        helpers.wait_for(job(spec))
        _compile_lanes(spec, in_lanes, for_book)

    cold = [one for one in map(job, specs[1:]) if not read_cached(one[0], _done_marker(*one[1:]))]
    with closing(Helpers(compile_game, min(len(cold), _spare_cores(workers)))) as helpers:
        helpers.share(cold)
        yield wait_for


def advice_code(name: str, players: str) -> list[Whole]:
    """List what advice by these players compiles after it has read its position.

    The later ones share most of their parts with the rules and the sampler, which reading compiles.
    """
    game, numbers = find_game(name), np.zeros(1, np.int64)
    if game.has_other_rules:  # which of its parts hold is only found out by playing
        return []
    states, endings, effects = (np.zeros(1, kind) for kind in (game.state, ENDING, game.effect_row))
    wholes: list[Whole] = []

    def note(whole: Whole) -> SimpleNamespace:
        wholes.append(whole)
        return SimpleNamespace(address=1)

    with loading_with(note), watching(SilentProgress()), suppress(InputError):
        proof_address(game)
        named = (one.name for one in game.strategies if one.name in players.replace(",", " ").split())
        lineups = [Lineup([built_in(game, player)]) for player in named]
        note(Whole.like(prove, name, states, 0, 0, 0, 0, 0, endings))
        note(Whole.like(play_options, name, states, numbers, numbers, numbers, 0, states, endings, effects))
        for lineup in lineups:
            beliefs_about(lineup, CHAIN)
    return list(dict.fromkeys(wholes))


def compile_for_advice(game: str, players: str, place: str) -> None:
    advice_code(game, players)[int(place)].load()


class _SharedLoader:
    """Compiles advice's code from the back of its list, while helpers compile it from the front."""

    def __init__(self, players: str, workers: Workers) -> None:
        self._players, self._workers = players, workers
        self._jobs: dict[Whole, Job] = {}
        self._helpers: Helpers | None = None

    def _start(self, game: str) -> Helpers:
        count = min(_spare_cores(self._workers), ADVICE_HELPERS)
        if is_first_use(game):  # every job is to do, and they can start while the source is hashed
            self._helpers = Helpers(compile_for_advice, count)
        if count:
            write_cached(game, "writable", b"yes")  # helpers can pass code on only through the cache
            wholes = advice_code(game, self._players) if read_cached(game, "writable") else []
            missing = (pair for pair in enumerate(wholes) if not pair[1].is_compiled)
            self._jobs = {whole: (game, self._players, str(place)) for place, whole in missing}
        # The walk takes longest, so with helpers to spare it is worth compiling its shared parts twice.
        order = sorted(self._jobs, key=lambda whole: not (count > 1 and whole.function is walk))
        self._helpers = self._helpers or Helpers(compile_for_advice, min(count, len(order)))
        self._helpers.share(map(self._jobs.__getitem__, order))
        return self._helpers

    def __call__(self, whole: Whole) -> Any:
        if is_first_use(whole.game) or not whole.is_compiled:
            helpers = self._helpers or self._start(whole.game)
            if job := self._jobs.get(whole):
                for other, other_job in reversed(self._jobs.items()):
                    if not helpers.is_done(job) and helpers.take_back(other_job):
                        other.load()
                if not helpers.is_done(job):
                    with watcher().compiling_part(whole.game):
                        helpers.wait_for(job)
        return whole.load()

    def close(self) -> None:
        if self._helpers:
            self._helpers.close()


@contextmanager
def compiling_advice(players: PlayersLike, workers: Workers) -> Iterator[None]:
    """If the block has to compile, have spare cores compile the rest of these players' advice."""
    loader = _SharedLoader(players if isinstance(players, str) else "", workers)
    with closing(loader), loading_with(loader):
        yield
