"""Rollouts: each option of a decision is played out in the same sampled worlds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt

import numpy as np

from ..core.game import Effect
from ..core.player import Lineup
from ..errors import InputError
from ..kernel.lanes.passes import TABLES
from ..kernel.rollouts import ALL_PLAYED
from ..kernel.state import side_of
from ..search.beliefs import CHAIN
from ..search.options import play_options
from ..search.proofs import ENDING
from .equity import Equity
from .faults import illegal_move
from .spec import Spec
from .views import Sampler

CERTAINTY = 1 << 16  # chances are summed as whole numbers of this many parts
ROLLOUTS_AT_ONCE, WORLDS_AT_ONCE = 1 << 15, 1 << 11
BATCHES = 64
LONE_CHAIN = 8  # one chain cannot show how alike its worlds are; so many of them are usually as good as one
MATCH_EFFECTS = (
    Effect("wins_match", "wins the match with this deal"),
    Effect("loses_match", "loses the match with this deal", is_good=False),
)


@dataclass(frozen=True)
class Moments:
    """Exact sums over worlds of one figure for each option, so that they do not depend on chunks.

    The worlds of one chain are alike. So whole chains are also summed in batches, whose scatter gives the
    true error (the method of batch means).
    """

    sizes: np.ndarray  # the worlds in each batch
    batches: np.ndarray  # the sums, as [batch, option]
    products: np.ndarray  # of each two options' figures

    @classmethod
    def of(cls, figures: np.ndarray, first: int = 0) -> "Moments":
        """Sum figures that are laid out as [world, option], from the world with the number `first` on."""
        places = np.arange(first, first + len(figures)) // CHAIN % BATCHES
        batches = np.zeros((BATCHES, figures.shape[1]), np.int64)
        np.add.at(batches, places, figures)
        return cls(np.bincount(places, minlength=BATCHES), batches, figures.T @ figures)

    @cached_property
    def worlds(self) -> int:
        return int(self.sizes.sum())

    @cached_property
    def sums(self) -> np.ndarray:
        return self.batches.sum(axis=0)

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.sizes + other.sizes, self.batches + other.batches, self.products + other.products)

    def among(self, places: Sequence[int], options: int) -> "Moments":
        """Return these sums with their options at the given places among more, whose figures are 0."""
        batches, products = np.zeros((BATCHES, options), np.int64), np.zeros((options, options), np.int64)
        batches[:, places], products[np.ix_(places, places)] = self.batches, self.products
        return Moments(self.sizes, batches, products)

    def with_constant(self, option: int, figure: int) -> "Moments":
        """Return the sums as if an option had this figure in every world."""
        batches, products = self.batches.copy(), self.products.copy()
        batches[:, option] = self.sizes * figure
        products[option, :] = products[:, option] = batches.sum(axis=0) * figure
        return Moments(self.sizes, batches, products)

    def spread(self, option: int) -> float:
        """Return the standard deviation of an option's figure from world to world."""
        worlds, total = self.worlds, int(self.sums[option])
        return sqrt(
            (worlds * int(self.products[option, option]) - total * total) / max(worlds - 1, 1) / worlds
        )

    def _as_independent(self, batches: np.ndarray, squares: int) -> tuple[int, int, int]:
        worlds, total, filled = self.worlds, int(batches.sum()), int(np.count_nonzero(self.sizes))
        least = total * total // max(worlds, 1)
        if filled < 2:
            return worlds, total, least + (squares - least) * LONE_CHAIN
        offsets = (batches * worlds - self.sizes * total).tolist()
        scatter = sum(one * one for one in offsets) * filled * (worlds - 1) / (filled - 1) / worlds**3
        # Few batches show their scatter only roughly. This is near to Student's allowance for that.
        allowance = 1 + 1.4 / (filled - 1.75)
        return worlds, total, max(squares, least + int(scatter * allowance * allowance))

    def value(self, option: int) -> tuple[int, int, int]:
        """Return the count, the sum and the sum of squares of an option's figures.

        The last is raised to what independent worlds with the same standard error would have.
        """
        return self._as_independent(self.batches[:, option], int(self.products[option, option]))

    def gap(self, better: int, worse: int) -> tuple[int, int, int]:
        """Return what `value` does, for the difference between two options, world by world."""
        ours, theirs, both = (
            int(self.products[pair]) for pair in ((better, better), (worse, worse), (better, worse))
        )
        return self._as_independent(
            self.batches[:, better] - self.batches[:, worse], ours + theirs - 2 * both
        )


@dataclass(frozen=True)
class RolloutSums:
    values: Moments  # of the deal's worth
    wins: Moments  # of the chance to win the match, in parts of `CERTAINTY`; 0 if that is not the goal
    effects: dict[str, np.ndarray]  # in how many worlds each came, as [option] or [option, card]

    def __add__(self, other: "RolloutSums") -> "RolloutSums":
        effects = {name: counts + other.effects[name] for name, counts in self.effects.items()}
        return RolloutSums(self.values + other.values, self.wins + other.wins, effects)

    def among(self, places: Sequence[int], options: int) -> "RolloutSums":
        effects = {
            name: np.zeros((options, *counts.shape[1:]), np.int64) for name, counts in self.effects.items()
        }
        for name, counts in self.effects.items():
            effects[name][places] = counts
        return RolloutSums(self.values.among(places, options), self.wins.among(places, options), effects)


def _counted(happened: np.ndarray, is_cards: bool) -> np.ndarray:
    """Return in how many worlds an effect came, given its values as [world, option]."""
    if is_cards:
        masks = np.ascontiguousarray(happened, "<i8")[..., None].view(np.uint8)
        happened = np.unpackbits(masks, axis=-1, bitorder="little")
    return np.count_nonzero(happened, axis=0)


@dataclass(frozen=True, eq=False)
class Rollout:
    """The task of playing some moves out. The spec's seed and a world's number decide that world."""

    spec: Spec
    sampler: Sampler
    moves: tuple[int, ...]
    equity: Equity | None = None  # if the goal is the match
    infer: bool = True  # whether to favour the worlds that fit how the others have played
    follow_ups: tuple[int, ...] = ()  # for each move, the seat's next one, or 0 to leave it to its player

    grain = CHAIN  # a chunk that starts within a chain must walk to there first

    @property
    def effects(self) -> tuple[Effect, ...]:
        return (*MATCH_EFFECTS * bool(self.equity), *self.spec.game.effects)

    def only(self, options: Sequence[int]) -> "Rollout":
        """Return the task for the moves at these places."""
        moves, follow_ups = (
            one and tuple(one[place] for place in options) for one in (self.moves, self.follow_ups)
        )
        return replace(self, moves=moves, follow_ups=follow_ups)

    def chances(self, endings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the mover's chance after each ending, in parts of `CERTAINTY`, and whether each is exact."""
        if not self.equity or not len(endings):
            return np.zeros(len(endings), np.int64), np.zeros(len(endings), bool)
        view, model = self.sampler.view.view(np.recarray)[0], self.equity.model
        side, deals = side_of(view, view.seat), model.deals_left(view)
        parts = np.rint(CERTAINTY * self.equity.after(endings, deals)[:, side]).astype(np.int64)
        is_exact = (endings["over"] != 0) | model.is_decided(endings["total"][:, : model.sides], side, deals)
        return np.where(is_exact, parts, parts.clip(1, CERTAINTY - 1)), is_exact

    def __call__(self, first: int, count: int) -> RolloutSums:
        lineup = Lineup(self.spec.players)
        size = min(ROLLOUTS_AT_ONCE // len(self.moves) // CHAIN * CHAIN, WORLDS_AT_ONCE)
        sums = self._block(lineup, first, min(count, size))
        for done in range(size, count, size):
            sums += self._block(lineup, first + done, min(count - done, size))
        return sums

    def worlds(self, lineup: Lineup, first: int, count: int) -> np.ndarray:
        states = self.sampler.draw(self.spec.seed, first, count, lineup if self.infer else None)
        lineup.check()
        if len(states) < count:
            raise InputError("No dealing of the unseen cards fits this position. Check its moves.")
        return states

    def _block(self, lineup: Lineup, first: int, count: int) -> RolloutSums:
        game, shape = self.spec.game, (count, len(self.moves))
        worlds, options = self.worlds(lineup, first, count), np.array(self.moves, np.int64)
        copies = np.zeros(min(max(count, 1) * len(options), TABLES), game.state)
        endings, rows = np.zeros(shape, ENDING), np.zeros(shape, game.effect_row)
        lines = options, np.array(self.follow_ups or 0 * options, np.int64)
        lanes = lineup.lanes(worlds["seen"])
        job = (worlds, *lines, lineup.handles, lanes, copies, endings.ravel(), rows.ravel())
        if (faulty := lineup.run(play_options, *job)) != ALL_PLAYED:
            raise illegal_move(self.spec, copies[faulty : faulty + 1], lineup, first)
        wins, is_over = self.chances(endings.ravel())[0].reshape(shape), endings["over"] != 0
        figures = {"wins_match": is_over & (wins == CERTAINTY), "loses_match": is_over & (wins == 0)}
        figures |= {effect.name: rows[effect.name] for effect in game.effects}
        effects = {effect.name: _counted(figures[effect.name], effect.is_cards) for effect in self.effects}
        worths = endings["worth"].astype(np.int64)
        return RolloutSums(Moments.of(worths, first), Moments.of(wins, first), effects)
