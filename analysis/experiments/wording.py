"""A duel in sentences."""

from math import isfinite

from sim.text import counted

from ..stats.intervals import MIN_UNITS
from .measurement import Measurement, unit_of
from .verdict import VERDICTS


def seated(result: Measurement) -> str:
    """Who sat where, in a sentence."""
    tables, sides = len(result.duel.seatings), result.duel.spec.sides
    if result.field:
        field = ", then ".join(player.name for player in result.field)
        how = f"each of the two on each side in turn, against {field}"
    else:
        ways = (["AB"[role] for role in seating.roles] for seating in result.duel.seatings)
        how = f"the {sides} sides as {', '.join(map(''.join, ways))}"
    return f"The same cards were played at {tables} tables: {how}."


def sentence(result: Measurement, verdict: str, smallest: float) -> str:
    a, b, unit = result.a.name, result.b.name, unit_of(result.duel.spec)
    finding = {
        "better": f"{a} is better than {b}",
        "worse": f"{a} is worse than {b}",
        "negligible": f"{a} and {b} differ by less than is worth having ({smallest:g})",
        "unclear": f"It is unclear whether {a} is better than {b}",
    }[verdict]
    if verdict not in VERDICTS.values() and result.tally.units >= MIN_UNITS and result.low * result.high > 0:
        way, doubt = (
            ("ahead of" if result.low > 0 else "behind"),
            ("perhaps " if verdict == "unclear" else ""),
        )
        finding = f"{a} is {way} {b}, but {doubt}by less than is worth having ({smallest:g})"
    wins = result.win_share
    at_odds = (result.high < 0 and wins.low > 0.5) or (result.low > 0 and wins.high < 0.5)
    figures = f"{result.estimate.text(sign=True)} {unit}, {'but' if at_odds else 'and'} {wins.percent()}"
    return f"{finding}: {figures} of their wins, over {counted(result.tally.units, result.duel.spec.unit)}."


def saving(result: Measurement) -> str:
    """What the pairing saved, in a sentence."""
    gain = result.pairing_gain
    if not (isfinite(gain) and gain > 0):
        return ""
    played, more = result.tally.deals, round(result.tally.deals * gain)
    return f"Unpaired, this interval would take {more:,} deals, and not {played:,} ({gain:,.1f} times)."
