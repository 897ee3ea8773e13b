"""Where `learned` departs from a player and gains most. This is how the book's tips are found."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

from sim.core import Column, Game
from sim.text import sentences

from ...answer import Answer
from ...data.departures import departures
from ...display import plots
from ...display.phrases import amount, clear_gains
from ...stats.grouped import summarise
from ...stats.regression_tree import Condition, Leaf, rows_of, split
from ...study import Study
from ..registry import question

EXPERT = "learned"
KINDS, IN_SENTENCE = 12, 3
MASK = "i8"  # a feature of this type is a set of cards


def _is(name: str, value: object, words: tuple[str, str]) -> Condition:
    return Condition(lambda frame: frame[name] == value, words)


def _reaches(name: str, least: int, shown: str) -> Condition:
    return Condition(lambda frame: frame[name] >= least, (f"{shown} < {least}", f"{shown} ≥ {least}"))


def _alike(one: str, other: str, shown: dict[str, str]) -> Condition:
    words = f"{shown[one]} ≠ {shown[other]}", f"{shown[one]} = {shown[other]}"
    return Condition(lambda frame: frame[one] == frame[other], words)


def _conditions(game: Game, frame: pd.DataFrame, player: str) -> Iterator[Condition]:
    """Yield every condition on the game's features, of the position and of each player's move."""
    columns: dict[str, Column] = {one.name: one for one in game.features if one.kind != MASK}
    shown = {name: name.replace("_", " ") for name in columns}
    for name in [name for name in columns if f"rival_{name}" in frame]:
        columns[f"rival_{name}"], what = columns[name], name.removeprefix("move_")
        shown[name], shown[f"rival_{name}"] = f"{EXPERT}'s {what}", f"{player}'s {what}"
    for name, column in columns.items():
        if column.kind == "?":
            yield _is(name, True, (f"not {shown[name]}", shown[name]))
        for label in column.labels:
            yield _is(name, label, (f"{shown[name]} ≠ {label}", f"{shown[name]} = {label}"))
        if column.kind != "?" and not column.labels:
            yield from (_reaches(name, least, shown[name]) for least in np.unique(frame[name])[1:])
    for one, other in combinations(columns, 2):
        if columns[one].labels and columns[one].labels == columns[other].labels:
            yield _alike(other, one, shown)


def _name(kind: Leaf) -> str:
    decision, *rest = (condition.words[side] for condition, side in kind)
    return f"{decision}: {', '.join(rest)}" if rest else decision


def _commonest(game: Game, rows: pd.DataFrame) -> str:
    """Describe a hand with the commonest pair of moves. It is not picked by how its deal turned out."""
    if rows.empty:
        return ""
    row = rows.loc[rows.groupby(["move", "rival_move"])["gain"].transform("size").idxmax()]
    better, worse = (game.notation.write_move(int(row[name])) for name in ("move", "rival_move"))
    return f"{better}, not {worse}, with {game.deck.write(int(row['hand'])) or 'unseen cards'}"


def _measure(kind: Leaf, found: pd.DataFrame, study: Study) -> pd.DataFrame:
    rows = found[rows_of(kind, found)]
    numbers = pd.RangeIndex(study.first, study.first + study.count, name="number")
    stakes = rows.groupby("number")["gain"].sum().reindex(numbers, fill_value=0) / study.spec.sides
    table = summarise(stakes.rename("stake").reset_index().assign(kind=_name(kind)), "kind", "stake")
    times = len(rows) / study.count / study.spec.sides
    return table.assign(times_a_match=times, example=_commonest(study.game, rows))


def _find(study: Study, rival: Study) -> pd.DataFrame:
    study.note(f"forked where {rival.players} would differ")
    return departures(study.spec, rival.spec.players[0], study.count, study.workers, study.first)


@question("departures", "Where does learned gain most on a player?", matches=2000, quick=40, in_report=False)
def where_learned_gains(study: Study) -> Answer:
    game, name = study.game, study.spec.players[0].name
    rival, strong = study.seating(study.spec.players[0]), study.seating(EXPERT)
    first, again = _find(strong, rival), _find(strong.fresh(), rival)
    decisions = list(dict.fromkeys(first["decision"])) or [game.decisions[0].name]
    roots = [((_is("decision", one, ("", one)), True),) for one in decisions]
    kinds = split(first, roots, list(_conditions(game, first, name)), KINDS)
    table = pd.concat(_measure(kind, again, strong.fresh()) for kind in kinds)
    table = table.astype({"kind": str}).sort_values("stake", ascending=False, ignore_index=True)
    clear = clear_gains(table, "stake")["kind"]
    return Answer(
        sentences(
            f"These kinds of position cost {name} most, beside {EXPERT}'s moves."
            if len(clear)
            else f"No kind of position clearly costs {name} anything, beside {EXPERT}'s moves.",
            *(
                f"“{kind}” costs {amount(table, 'stake', kind=kind)} {game.unit} a match."
                for kind in clear[:IN_SENTENCE]
            ),
            f"Each move was tried alone, and {EXPERT} played the rest of the deal.",
        ),
        {"kinds": table},
        partial(
            plots.dots, table, "kind", "stake", title=f"What {name} loses", xlabel=f"{game.unit} a match"
        ),
        alt="Dot plot of what each kind of position costs the player.",
    )
