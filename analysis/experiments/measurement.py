"""What a duel measured: the difference between two players, and their scores and wins."""

from dataclasses import dataclass
from math import hypot, inf, sqrt

from sim.core import WHOLE_WIN, Player
from sim.runner import Duel, Spec, Sums, Tally

from ..stats.intervals import Estimate, anytime_value, critical_value


def estimate(tally: Tally, sums: Sums, scale: int) -> Estimate:
    return Estimate.from_sums(tally.units, sums.total, sums.squares, scale)


def lead_of(duel: Duel, tally: Tally) -> Estimate:
    return estimate(tally, tally.lead, duel.lead_scale)


def unit_of(spec: Spec) -> str:
    """Such as "points a deal"."""
    return f"{spec.game.unit} a {spec.unit}"


@dataclass(frozen=True, repr=False)
class Measurement:
    a: Player
    b: Player
    field: tuple[Player, ...]
    duel: Duel
    tally: Tally
    seconds: float = 0
    sequential: bool = False  # whether play could stop early, so that the intervals must allow for it

    @property
    def estimate(self) -> Estimate:
        """A's score minus B's. Against a field, each is counted as its lead over the other sides' mean."""
        return self.widened(lead_of(self.duel, self.tally))

    @property
    def difference(self) -> float:
        """The mean of `estimate`."""
        return self.estimate.mean

    @property
    def low(self) -> float:
        """The lower end of the difference's 95% interval."""
        return self.estimate.low

    @property
    def high(self) -> float:
        """Its upper end."""
        return self.estimate.high

    @property
    def scores(self) -> tuple[Estimate, ...]:
        """A's own mean score, B's, and the first less the second."""
        return tuple(self.widened(estimate(self.tally, sums, self.duel.turns)) for sums in self.tally.scores)

    @property
    def wins(self) -> tuple[Estimate, ...]:
        """How often a side that A played won, the same for B, and the first less the second."""
        scale = self.duel.turns * WHOLE_WIN
        return tuple(self.widened(estimate(self.tally, sums, scale)) for sums in self.tally.wins)

    @property
    def win_share(self) -> Estimate:
        """A's share of the wins that went to A or B."""
        (a, b, gap), n = self.tally.wins, self.tally.units
        won = a.total + b.total
        if not won:
            return Estimate(0.5, inf, n)
        # The error of a ratio of sums comes from the squares of (1 - share) * A - share * B.
        share, products = a.total / won, (a.squares + b.squares - gap.squares) // 2
        squares = b.total**2 * a.squares + a.total**2 * b.squares - 2 * a.total * b.total * products
        return self.widened(Estimate(share, sqrt(squares * n / (n - 1)) / won**2 if n > 1 else inf, n))

    @property
    def win_rate(self) -> float:
        """The mean of `win_share`."""
        return self.win_share.mean

    @property
    def unpaired_error(self) -> float:
        """The standard error that the same work would have, if each table had cards of its own."""
        return hypot(*(estimate(self.tally, sums, self.duel.lead_scale).error for sums in self.tally.leads))

    @property
    def pairing_gain(self) -> float:
        """How many times as many deals the same interval would take without duplicate cards."""
        error = lead_of(self.duel, self.tally).error
        return (self.unpaired_error / error) ** 2 if error else inf

    def widened(self, plain: Estimate) -> Estimate:
        """An estimate whose interval allows for stopping early, if play could."""
        factor = anytime_value(plain.n) / critical_value(plain.n) if self.sequential else 1
        return Estimate(plain.mean, plain.error * factor, plain.n)
