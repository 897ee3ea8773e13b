"""What the Rensho is worth, and when to spend it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import gains
from ...data.policies import stacked
from ...display import plots
from ...display.phrases import effect_in, join_words, labelled, roughly
from ...stats.grouped import summarise
from ...study import Study
from ..common.strong_play import AMONG_STRONG, Checked, check
from ..registry import question
from . import RENSHO

TRICKS = (
    "on lead",
    "for no face card",
    "for one face card",
    "for two or more face cards",
    "over your partner's winning card",
)
WORTH_SHARE, STRONG_SHARE = 0.5, 0.08


def _holder_results(study: Study, holders: np.ndarray | None = None) -> pd.DataFrame:
    """Return each first deal's result for the team with the Rensho, or for the given teams."""
    deals = pd.concat(block[["number", "rensho_team", "winners", "stones"]] for block in study.deals())
    teams = deals["rensho_team"].to_numpy() if holders is None else holders
    won = deals["winners"].to_numpy() == teams
    return deals.assign(team=teams, win_rate=won, stones=np.where(won, deals["stones"], -deals["stones"]))


def _worth(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return how the Rensho's holders fare, and what it adds to a plain ace on the same cards."""
    off = _holder_results(study.under({"rensho": "off-trump"}))
    plain = _holder_results(study.under({"rensho": "none"}), off["team"].to_numpy())
    cases = {"the Rensho off trumps": off, "the same ace, with no Rensho": plain}
    if study.rules["rensho"] == "matching":
        cases = {"the Rensho as the rules have it": _holder_results(study)} | cases
    holders = [
        summarise(deals.assign(holding=name), "holding", ["stones", "win_rate"])
        for name, deals in cases.items()
    ]
    power = stacked(off["number"], "power", {"the Rensho": off["stones"] - plain["stones"]})
    return pd.concat(holders, ignore_index=True), summarise(power, "power", "gain")


def _chances_to_spend(study: Study) -> Iterator[pd.DataFrame]:
    for forks in study.forks("rensho"):
        spends = gains(forks, "hold")
        kind = np.select(
            [spends["place"] == 0, spends["partner_winning"]],
            [0, 4],
            1 + spends["faces_in_trick"].clip(upper=2),
        )
        yield spends.assign(trick=labelled(kind, TRICKS))


def _advice(checked: Checked) -> str:
    spend, hold = (join_words(rows["trick"], "or") for rows in (checked.yes, checked.no))
    return sentences(spend and f"Spend the Rensho {spend}.", hold and f"As a rule, do not spend it {hold}.")


def _draw(holders: pd.DataFrame, timing: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(1.7, 2.3)
    plots.dots(
        holders, "holding", "stones", title="The team that is dealt it", xlabel="stones a deal", ax=axes[0]
    )
    plots.dots(
        timing,
        "trick",
        "gain",
        title="Spending it, among strong players",
        xlabel="stones gained over holding it",
        ax=axes[1],
    )
    return figure


@question("rensho", "What is the Rensho worth, and when should I spend it?", deals=240_000, about=[RENSHO])
def rensho(study: Study) -> Answer:
    holders, power = _worth(study.in_deals().part(WORTH_SHARE))
    timing = summarise(_chances_to_spend(study), "trick", "gain")
    checked = check(study, STRONG_SHARE, _chances_to_spend, timing, ["trick"], lambda row: str(row.trick))
    first, *rest = (f"{trick} {effect_in(checked.table, 'stones', trick=trick)}." for trick in TRICKS)
    return Answer(
        sentences(
            "The team that is dealt the Rensho, the ace that takes any trick, wins "
            f"{roughly(holders, 'win_rate')} of deals.",
            f"Off trumps, being the Rensho adds {roughly(power, 'gain')} stones a deal to a plain ace.",
            len(checked.table)
            and sentences(
                f"{AMONG_STRONG}, spending it {first}",
                *(f"Spending it {case}" for case in rest),
                "Each is against holding it for a later trick.",
                checked.words,
            ),
        ),
        checked.tables | {"holders": holders, "timing": timing, "power": power},
        partial(_draw, holders, checked.table),
        alt="Dot plots of the stones won by the team with the Rensho, and of spending it in each kind of "
        "trick.",
        advice=_advice(checked),
    )
