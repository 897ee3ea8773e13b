"""What a duel showed: the difference between two players, its interval, and a verdict."""

from dataclasses import dataclass
from math import hypot, inf, isfinite, sqrt
from typing import TYPE_CHECKING, Any

from sim.duels import A, B, Duel, Sums, Tally
from sim.game import WHOLE_WIN
from sim.players import Player
from sim.spec import Spec

from .intervals import Estimate, anytime_value, critical_value, verdict

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

SMALLEST_SHARE = 0.01  # of the spread of one table's result: about 0.4% more wins
FEWEST_UNITS = 30  # for any verdict
UNSEEN_UNITS = 4
VERDICTS = {"helps": "better", "hurts": "worse"}


def estimate(tally: Tally, sums: Sums, scale: int) -> Estimate:
    return Estimate.from_sums(tally.units, sums.total, sums.squares, scale)


def lead_of(duel: Duel, tally: Tally) -> Estimate:
    return estimate(tally, tally.lead, duel.lead_scale)


def size_columns(units: int) -> dict[str, Any]:
    """The columns that say how much a row rests on, as in a table of `summarise`."""
    return {"n": units, "units": units, "thin": units < FEWEST_UNITS}


def with_interval(name: str, value: Estimate, least: float = -inf, most: float = inf) -> dict[str, float]:
    return {name: value.mean, f"{name}_low": max(value.low, least), f"{name}_high": min(value.high, most)}


def unit_of(spec: Spec) -> str:
    """Such as "points a deal"."""
    return f"{spec.game.unit} a {'match' if spec.whole_match else 'deal'}"


@dataclass(frozen=True, repr=False)
class Comparison:
    """A against B. `difference`, `low`, `high`, `win_rate` and `verdict` are the headline."""

    a: Player
    b: Player
    field: tuple[Player, ...]
    duel: Duel
    tally: Tally
    seconds: float = 0
    sequential: bool = False  # whether play could stop early, so that the intervals must allow for it
    worth_having: float | None = None

    @property
    def estimate(self) -> Estimate:
        """A's score minus B's. Against a field, each is counted as its lead over the other sides' mean."""
        return self._widened(lead_of(self.duel, self.tally))

    @property
    def difference(self) -> float:
        return self.estimate.mean

    @property
    def low(self) -> float:
        return self.estimate.low

    @property
    def high(self) -> float:
        return self.estimate.high

    @property
    def scores(self) -> tuple[Estimate, ...]:
        """A's own mean score, B's, and the first less the second."""
        return tuple(self._widened(estimate(self.tally, sums, self.duel.turns)) for sums in self.tally.scores)

    @property
    def wins(self) -> tuple[Estimate, ...]:
        """How often a side that A played won, the same for B, and the first less the second."""
        scale = self.duel.turns * WHOLE_WIN
        return tuple(self._widened(estimate(self.tally, sums, scale)) for sums in self.tally.wins)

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
        return self._widened(Estimate(share, sqrt(squares * n / (n - 1)) / won**2 if n > 1 else inf, n))

    @property
    def win_rate(self) -> float:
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

    @property
    def smallest(self) -> float:
        """The smallest difference worth having."""
        if self.worth_having is not None:
            return self.worth_having
        spread = self.unpaired_error * sqrt(self.tally.units * len(self.duel.seatings))
        return float(f"{SMALLEST_SHARE * spread:.1g}")

    @property
    def verdict(self) -> str:
        """Whether A is "better" or "worse" than B, or the difference is "negligible" or "unclear"."""
        lead, n = lead_of(self.duel, self.tally), self.tally.units
        if n < FEWEST_UNITS:
            return "unclear"
        # Players who seldom differ may not have done so yet. So judge as if a few more units had gone astray.
        error = hypot(lead.error, self.unpaired_error * sqrt(UNSEEN_UNITS / n))
        cautious = self._widened(Estimate(lead.mean, error, n))
        word = verdict(cautious.low, cautious.high, self.smallest)
        return VERDICTS.get(word, word)

    def _widened(self, plain: Estimate) -> Estimate:
        factor = anytime_value(plain.n) / critical_value(plain.n) if self.sequential else 1
        return Estimate(plain.mean, plain.error * factor, plain.n)

    @property
    def seated(self) -> str:
        """Who sat where, in a sentence."""
        tables, sides = len(self.duel.seatings), self.duel.spec.sides
        if self.field:
            field = ", then ".join(player.name for player in self.field)
            how = f"each of the two on each side in turn, against {field}"
        else:
            ways = (["AB"[role] for role in seating.roles] for seating in self.duel.seatings)
            how = f"the {sides} sides as {', '.join(map(''.join, ways))}"
        return f"The same cards were played at {tables} tables: {how}."

    @property
    def sentence(self) -> str:
        a, b, unit = self.a.name, self.b.name, unit_of(self.duel.spec)
        finding = {
            "better": f"{a} is better than {b}",
            "worse": f"{a} is worse than {b}",
            "negligible": f"{a} and {b} differ by less than is worth having ({self.smallest:g})",
            "unclear": f"It is unclear whether {a} is better than {b}",
        }[self.verdict]
        if (
            self.verdict not in VERDICTS.values()
            and self.tally.units >= FEWEST_UNITS
            and self.low * self.high > 0
        ):
            way, doubt = "ahead of" if self.low > 0 else "behind", "perhaps " * (self.verdict == "unclear")
            finding = f"{a} is {way} {b}, but {doubt}by less than is worth having ({self.smallest:g})"
        wins = self.win_share
        at_odds = (self.high < 0 and wins.low > 0.5) or (self.low > 0 and wins.high < 0.5)
        figures = f"{self.estimate.text(sign=True)} {unit}, {'but' if at_odds else 'and'} {wins.percent()}"
        return f"{finding}: {figures} of their wins, over {self.tally.units:,} {self.duel.spec.units}."

    @property
    def saving(self) -> str:
        """What the pairing saved, in a sentence."""
        gain = self.pairing_gain
        if not (isfinite(gain) and gain > 0):
            return ""
        played, more = self.tally.deals, round(self.tally.deals * gain)
        return (
            f"{played:,} deals were played; unpaired, this interval would take {more:,} ({gain:,.1f} times)."
        )

    def row(self) -> dict[str, Any]:
        """The headline as a row of a tidy table."""
        figures = with_interval("difference", self.estimate) | with_interval("win_rate", self.win_share, 0, 1)
        return size_columns(self.tally.units) | figures

    @property
    def table(self) -> "pd.DataFrame":
        """One row: the difference, A's share of the wins, their intervals, and the verdict."""
        import pandas as pd

        return pd.DataFrame([self.row() | {"verdict": self.verdict}])

    def figure(self) -> "Figure":
        """The difference and its interval, beside the differences that are too small to matter."""
        from . import plots

        title, table = f"Against {self.b.name}", self.table.assign(player=self.a.name)
        figure = plots.dots(table, "player", "difference", title=title, xlabel=unit_of(self.duel.spec))
        figure.axes[0].axvspan(-self.smallest, self.smallest, color=plots.FAINT, zorder=0)
        return figure

    def as_dict(self) -> dict[str, Any]:
        """The value that `tefuda compare --json` prints."""
        spec, tally, share = self.duel.spec, self.tally, self.win_share
        saved = round(tally.deals * (self.pairing_gain - 1)) if isfinite(self.pairing_gain) else None
        return {
            "game": spec.game.name,
            "rules": spec.rules,
            "seed": spec.seed,
            "a": self.a.name,
            "b": self.b.name,
            "field": [player.name for player in self.field],
            spec.units: tally.units,
            "difference": self.difference,
            "low": self.low,
            "high": self.high,
            "unit": unit_of(spec),
            "win_rate": share.mean,
            "win_low": max(share.low, 0),
            "win_high": min(share.high, 1),
            "verdict": self.verdict,
            "smallest": self.smallest,
            "until_clear": self.sequential,
            "score_a": self.scores[A].mean,
            "score_b": self.scores[B].mean,
            "seatings": [[player.name for player in seating.players] for seating in self.duel.seatings],
            "deals_played": tally.deals,
            "deals_saved": saved,
            "cut_off": tally.cut_off,
            "moves": tally.moves,
            "seconds": self.seconds,
        }

    def __repr__(self) -> str:
        return self.sentence
