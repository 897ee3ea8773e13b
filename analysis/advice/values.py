"""The values of one decision's options, from proofs where there are any, and otherwise from rollouts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from sim.core import Lineup, Player, Table, built_in
from sim.errors import look_up
from sim.notation import Position
from sim.progress import SilentProgress, watching
from sim.runner import (
    CERTAINTY,
    FULL_EFFORT,
    USUAL_PLAYER,
    Bounds,
    Equity,
    Moments,
    Prover,
    Rollout,
    RolloutSums,
    Sampler,
    Spec,
    Workers,
    equity_of,
    make_spec,
    seen_by_mover,
)
from sim.text import whole_number

from ..stats.intervals import ALPHA, Estimate, critical_value
from ..stats.limits import unseen_share

ROLLOUT_PLAYER, PLAIN_PLAYER = "learned", "heuristic"
GOALS = ("match", "deal")
MAX_WORLDS = 10**9


def read_worlds(given: int | str | None) -> int | None:
    return None if given is None else whole_number(given, "The number of worlds", 2, MAX_WORLDS)


def read_goal(given: str | None, is_scored: bool) -> str:
    return look_up("goal", given, GOALS) if given is not None else "match" if is_scored else "deal"


def affordable(spec: Spec, usual: int, with_network: int) -> int:
    """Return the budget of rollouts that suits the players, since a network's rollouts take longer."""
    return with_network if any(player.strategy.has_network for player in spec.players) else usual


def usual_equity(table: Table, workers: Workers) -> Equity:
    """Return the match equity that advice goes by. It is between equal players, whoever rolls out."""
    with watching(SilentProgress()):
        spec = make_spec(table.game, USUAL_PLAYER, rules=table.rules)
    return equity_of(spec, tuple(table.total), workers=workers)


def chances_before(table: Table, equity: Equity) -> list[float]:
    """Return each side's chance before the deal that is being played."""
    view, model = table.look(), equity.model
    given = {"dealer": view.dealer} if view.dealer >= 0 else {}
    return equity.at(tuple(table.total), model.deals_left(view) + bool(model.rounds), given)


@dataclass(frozen=True)
class Proof:
    """The proved bounds on an option's worth, and on its chance of the match in parts of `CERTAINTY`."""

    floor: float = -inf
    ceiling: float = inf
    win_floor: int = 0
    win_ceiling: int = CERTAINTY
    decides_match: bool = False  # whether every ending decides the match, which makes those chances exact
    is_refuted: bool = False  # whether the ceilings hold only against the best replies

    @property
    def loses_match(self) -> bool:
        return self.decides_match and not self.win_ceiling


def within(estimate: Estimate, least: float, most: float) -> Estimate:
    """Return the estimate without the part of its interval that is proved impossible."""
    return estimate.widened(1, least, most) if least < most else Estimate.exact(least, estimate.n)


def chance_within(estimate: Estimate, least: int, most: int) -> Estimate:
    """Return an estimate in chances of the match, within proved bounds that are in parts of `CERTAINTY`."""
    low, high = least / CERTAINTY, most / CERTAINTY
    if not estimate.error:  # a world that was not dealt may still reach either bound, but go no further
        mean, share = estimate.mean, unseen_share(estimate.n)
        estimate = replace(estimate, ends=(mean + share * (low - mean), mean + share * (high - mean)))
    return within(estimate, low, high)


def _held_between(figures: Moments, option: int, least: float, most: float) -> Moments:
    mean = figures.sums[option] / figures.worlds
    return (
        figures if least <= mean <= most else figures.with_constant(option, int(min(max(mean, least), most)))
    )


class OptionValues:
    """The proofs and the rollout task for some moves, and the estimates that combine them.

    An option is an index into `moves`. With an `equity` the goal is the match, and otherwise the deal.
    """

    def __init__(
        self,
        position: Position,
        spec: Spec,
        moves: Sequence[int],
        equity: Equity | None,
        effort: int = FULL_EFFORT,
    ) -> None:
        table = position.table
        if not (equity or spec.game.pays_from_total):
            table = table.copy()
            table.view.total[:] = 0  # else players who chase the match would skew the deal's value
            if "rounds" in table.rules:  # nor is it the last deal
                table.view.rules.rounds = table.view.deal + max(int(table.rules["rounds"]), 2)
        self.task = Rollout(
            spec, Sampler(spec.game, seen_by_mover(table), position.memory), tuple(moves), equity
        )
        self.table, self.prover = table, Prover(table, effort, position.alternatives)
        self.gone = None if position.memory is None else position.known.played
        provable = position.is_provable and len(self.prover.endings)
        bounds = self.prover.bounds_by_best_play
        self.proofs = [self._proof(bounds(move)) if provable else Proof() for move in moves]

    @cached_property
    def network_move(self) -> int:
        """The move that the seat's rollout player would make, or 0 unless the players have networks."""
        players = self.task.spec.players
        return self._move_of(players) if all(player.strategy.has_network for player in players) else 0

    @cached_property
    def usual_move(self) -> int:
        """The move that a plain player would make, or 0 if the game has none."""
        game = self.table.game
        return self._move_of([built_in(game, PLAIN_PLAYER)]) if PLAIN_PLAYER in game.fast_players else 0

    def _move_of(self, players: Sequence[Player]) -> int:
        return self.table.canonical_move(self.table.copy().ask(Lineup(players)))

    def _proof(self, bounds: Bounds) -> Proof:
        proof = Proof(bounds.floor, bounds.ceiling, is_refuted=bounds.is_refuted)
        if not self.task.equity:
            return proof
        wins, is_exact = self.task.chances(bounds.endings)
        return replace(
            proof, win_floor=int(wins.min()), win_ceiling=int(wins.max()), decides_match=bool(is_exact.all())
        )

    def forces_best_deal(self, option: int) -> bool:
        return self.proofs[option].floor >= max(proof.ceiling for proof in self.proofs)

    def forces_best_match(self, option: int) -> bool:
        """Return whether an option forces the best end of the match, when some other option may not."""
        proof, proofs = self.proofs[option], self.proofs
        is_open = min(other.win_floor for other in proofs) < proof.win_floor
        return (
            proof.decides_match and is_open and proof.win_floor >= max(other.win_ceiling for other in proofs)
        )

    def with_bounds(self, sums: RolloutSums) -> RolloutSums:
        """Return the sums, with an option's proved bound wherever the rollouts' mean lay beyond it."""
        values, wins = sums.values, sums.wins
        for option, proof in enumerate(self.proofs):
            values = _held_between(values, option, proof.floor, proof.ceiling)
            wins = _held_between(wins, option, proof.win_floor, proof.win_ceiling)
        return RolloutSums(values, wins, sums.effects)

    def value(self, sums: RolloutSums, option: int) -> Estimate:
        proof = self.proofs[option]
        return within(Estimate.from_sums(*sums.values.value(option)), proof.floor, proof.ceiling)

    def win(self, sums: RolloutSums, option: int) -> Estimate:
        proof, found = self.proofs[option], Estimate.share_from_sums(*sums.wins.value(option), CERTAINTY)
        return chance_within(found, proof.win_floor, proof.win_ceiling)

    def gap(self, sums: RolloutSums, better: int, worse: int) -> Estimate:
        """Return how much more the deal is worth after one option than another, paired by world."""
        ours, theirs = self.proofs[better], self.proofs[worse]
        least, most = (
            (0, 0) if better == worse else (ours.floor - theirs.ceiling, ours.ceiling - theirs.floor)
        )
        return within(Estimate.from_sums(*sums.values.gap(better, worse)), least, most)

    def win_gap(self, sums: RolloutSums, better: int, worse: int) -> Estimate:
        ours, theirs = self.proofs[better], self.proofs[worse]
        least, most = (
            (0, 0)
            if better == worse
            else (ours.win_floor - theirs.win_ceiling, ours.win_ceiling - theirs.win_floor)
        )
        found = Estimate.from_sums(*sums.wins.gap(better, worse), CERTAINTY)
        return chance_within(found, least, most)

    def may_be_as_good(self, sums: RolloutSums, option: int, leader: int) -> bool:
        """Return whether an option has all that is proved of the leader, and may be behind it by chance."""
        ours, theirs = self.proofs[option], self.proofs[leader]
        gap = (self.win_gap if sums.wins.gap(leader, option)[2] else self.gap)(sums, leader, option)
        if ours.floor < theirs.floor or ours.loses_match > theirs.loses_match or gap.low > 0:
            return False
        if self.is_certain(sums, leader):  # only a move that can be refuted leaves the others room to slip
            return theirs.is_refuted and self.is_certain(sums, option)
        return gap.error > 0

    def _fault(self, figures: Moments, option: int) -> float:
        """Return by how much the policy's faults may misjudge an option's lead."""
        return self.task.spec.game.rollout_fault * figures.spread(option)

    def _leads(self, figures: Moments, better: int, worse: int, faults: float) -> bool:
        """Return whether a lead is beyond chance, and beyond this share of the policy's faults."""
        gap = Estimate.from_sums(*figures.gap(better, worse))
        # The best was picked from them all, so a gap must be wider than its own interval to count.
        by_chance = critical_value(gap.n, ALPHA / max(len(self.proofs) - 1, 1)) * gap.error
        return gap.mean > max(by_chance, faults * self._fault(figures, better))

    def is_clearly_better(self, sums: RolloutSums, better: int, worse: int, faults: float = 1) -> bool:
        """Compare two options by the goal, or by worth if their match chances were equal in every world.

        Unless the lead is proved, it must be more than this share of the policy's `faults`.
        """
        if self.proofs[worse].loses_match and not self.proofs[better].loses_match:
            return True
        if sums.wins.gap(better, worse)[2]:
            return self._leads(sums.wins, better, worse, faults * (not self.forces_best_match(better)))
        return self._leads(sums.values, better, worse, faults * (not self.forces_best_deal(better)))

    def is_slightly_better(self, sums: RolloutSums, better: int, worse: int, faults: float) -> bool:
        """Return whether a lead is known to be at most this share of the policy's faults."""
        figures = sums.wins if sums.wins.gap(better, worse)[2] else sums.values
        gap = Estimate.from_sums(*figures.gap(better, worse))
        is_enough = (
            unseen_share(gap.n) <= faults * self.task.spec.game.rollout_fault
        )  # few worlds may all agree
        return is_enough and gap.mean + critical_value(gap.n) * gap.error <= faults * self._fault(
            figures, better
        )

    def is_certain(self, sums: RolloutSums, option: int) -> bool:
        """Return whether an option forces the best result still possible, judged by the goal."""
        if self.forces_best_match(option):
            return True
        if not self.forces_best_deal(option):
            return False
        most_wins = int(sums.wins.sums.argmax())
        is_outdone = self._leads(sums.wins, most_wins, option, 1) or (
            self.proofs[option].loses_match and not all(proof.loses_match for proof in self.proofs)
        )
        return not is_outdone

    def merit(self, sums: RolloutSums, option: int) -> tuple[int, ...]:
        """Return the key by which options are ranked: the greater, the better."""
        has_hope = not self.proofs[option].loses_match
        return self.is_certain(sums, option), sums.wins.sums[option], has_hope, sums.values.sums[option]
