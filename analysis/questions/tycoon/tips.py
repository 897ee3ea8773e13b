"""The ten tips of a player's notes: eight ways to play, each tried alone, and two claims."""

from functools import partial
from itertools import product

import pandas as pd

from sim.core import built_in
from sim.players import list_players
from sim.runner import against_field, play_duels

from ...answer import Answer
from ...display import plots
from ...display.phrases import amount, join_words, rows_with
from ...experiments.measurement import lead_of
from ...stats.grouped import GroupedMeans, estimate_of, with_verdicts
from ...stats.intervals import size_columns, with_interval
from ...study import Study
from ..registry import question
from .seats import seat_rows, with_later_deals

# The switch of `notes` for each tip, and the tip in a few words.
TIPS = {
    "keep_sets": "1 keep sets whole",
    "give_singles": "2 give away singles",
    "keep_spade": "3 never give away 3♠",
    "safe_joker": "4 play a joker only when safe",
    "hold_top": "5 hold back top ranks early",
    "save_eights": "6 save eights for the end",
    "singles_first": "7 shed singles first",
    "revolt": "9 plan a revolution",
}
WAYS = ("added to plain play", "kept in notes")
SMALLEST = 0.2  # points a match
RARE = 0.25  # of deals
CLAIM_TIMES = 10  # as many matches as each trial
FATAL = 0.02  # a chance to win the match
TROUBLE = 0.5  # a second low place is serious trouble if it leaves less than this share of that chance


def _trials(study: Study) -> pd.DataFrame:
    """What each tip gains: added alone to a plain player, and kept in `notes` rather than taken out alone."""
    notes = built_in(study.game, "notes")
    plain = notes.with_settings(**dict.fromkeys(TIPS, False))
    fields = {
        player.name: player
        for player in (study.spec.players[0], *list_players(study.game, study.second_field)[:1])
    }
    cases = list(product(TIPS, WAYS, fields))
    pairs = {
        tip: {
            WAYS[0]: (plain.with_settings(**{tip: True}), plain),
            WAYS[1]: (notes, notes.with_settings(**{tip: False})),
        }
        for tip in TIPS
    }
    duels = [against_field(study.spec, *pairs[tip][way], [fields[field]]) for tip, way, field in cases]
    tallies = play_duels(duels, study.count, study.workers, first=study.first, label="Tycoon: tips")
    study.note(
        f"with and without each tip against {join_words(fields)}", sum(t.deals for t in tallies), "notes"
    )
    gains = list(map(lead_of, duels, tallies))
    rows = [
        {"tip": TIPS[tip], "way": way, "field": field}
        | size_columns(study.count)
        | with_interval("gain", gain)
        for (tip, way, field), gain in zip(cases, gains, strict=True)
    ]
    return with_verdicts(pd.DataFrame(rows), "gain", SMALLEST)


def _overall(verdicts: pd.Series) -> str:
    """One word for a tip's trials. It helps or hurts if some trial says so, and none says the opposite."""
    clear = set(verdicts) & {"helps", "hurts"}
    if clear:
        return "depends" if len(clear) > 1 else clear.pop()
    return "negligible" if set(verdicts) == {"negligible"} else "unclear"


def _claims(study: Study) -> dict[str, pd.DataFrame]:
    revolutions, exchanges = GroupedMeans([], "share"), GroupedMeans("last_place", "improved_share")
    once, twice = GroupedMeans([], "match_win_rate"), GroupedMeans([], "match_win_rate")
    for seats in seat_rows(with_later_deals(study)):
        revolutions.add(seats.iloc[::4].assign(share=seats["revolutions"] > 0))
        exchanges.add(seats.assign(improved_share=seats["ranks_saved"] > 0))
        was_beggar = seats[(seats["deal"] == 1) & (seats["last_place"] == "beggar")]
        once.add(was_beggar)
        twice.add(was_beggar[was_beggar["place"].isin(["poor", "beggar"])])
    setbacks = pd.concat(
        {"beggar in the first deal": once.table(), "and then poor or beggar": twice.table()},
        names=["setback"],
    )
    return {
        "revolutions": revolutions.table(),
        "setbacks": setbacks.reset_index(0).reset_index(drop=True),
        "exchanges": exchanges.table(),
    }


def _judged(table: pd.DataFrame, supported: bool, refuted: bool) -> str:
    if table["thin"].any():
        return "unclear"
    return "holds" if supported else "does not hold" if refuted else "unclear"


def _setback_verdict(setbacks: pd.DataFrame) -> str:
    if len(setbacks) < 2:
        return "unclear"
    once, twice = (estimate_of(row, "match_win_rate") for _, row in setbacks.iterrows())
    supported = once.low > FATAL and twice.high < TROUBLE * once.low
    return _judged(setbacks, supported, once.high < FATAL or twice.low > TROUBLE * once.high)


def _claim_rows(claims: dict[str, pd.DataFrame]) -> list[tuple[str, str]]:
    often = claims["revolutions"]
    rare = _judged(often, (often["share_high"] < RARE).all(), (often["share_low"] > RARE).all())
    return [
        ("8 revolutions are rare", rare),
        ("10 beggar once is not fatal; low again is serious trouble", _setback_verdict(claims["setbacks"])),
    ]


def _claim_words(claims: dict[str, pd.DataFrame]) -> str:
    setbacks = claims["setbacks"]
    return (
        f"Claim 8: {amount(claims['revolutions'], 'share')} of deals have a revolution. Claim 10: the first "
        f"deal's beggar wins {amount(setbacks, 'match_win_rate')} of matches, and "
        f"{amount(setbacks.iloc[1:], 'match_win_rate')} if poor or beggar again; the exchange leaves it "
        f"fewer ranks to shed in {amount(claims['exchanges'], 'improved_share', last_place='beggar')} of "
        "deals."
    )


def _draw(trials: pd.DataFrame) -> plots.Figure:
    fields = list(dict.fromkeys(trials["field"]))
    figure, axes = plots.panels(*[3.9] * len(fields))
    for ax, field in zip(axes, fields, strict=True):
        title, label = f"Against {field}", "points gained a match"
        plots.dots(rows_with(trials, field=field), "tip", "gain", hue="way", title=title, xlabel=label, ax=ax)
    return figure


@question("tips", "Which of the ten tips help?", matches=6_000, quick=300, rank=3)
def tips(study: Study) -> Answer:
    trials, claims = _trials(study), _claims(study.part(CLAIM_TIMES))
    verdicts = {tip: _overall(rows["verdict"]) for tip, rows in trials.groupby("tip", sort=False)}

    def named(verdict: str) -> str:
        return "; ".join(
            f"tip {tip.replace(' ', ', ', 1)}" for tip, word in verdicts.items() if word == verdict
        )

    headings = {
        "helps": "These help",
        "hurts": "These hurt",
        "depends": "These help or hurt, by the field and the other tips",
        "negligible": f"These change less than {SMALLEST} points a match",
        "unclear": "These are unclear",
    }
    table = pd.DataFrame([*verdicts.items(), *_claim_rows(claims)], columns=["tip", "verdict"])
    spans = trials.groupby("tip")["gain"].agg(least_gain="min", most_gain="max")
    table = table.join(spans, on="tip").sort_values(
        "tip", key=lambda tips: tips.str.split().str[0].astype(int), ignore_index=True
    )
    advice = {"helps": "Follow", "hurts": "Ignore"}
    return Answer(
        " ".join(
            [
                *(f"{words}: {named(word)}." for word, words in headings.items() if named(word)),
                _claim_words(claims),
            ]
        ),
        {"verdicts": table, "trials": trials} | claims,
        partial(_draw, trials),
        alt="Dot plots of the points a match that each tip gains, added to plain play and kept in notes, by "
        "field.",
        advice=" ".join(f"{words} {named(word)}." for word, words in advice.items() if named(word)),
    )
