"""A position, and the match's score around it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.game import Game
from ..core.match_equity import MatchModel, Score, read_score
from ..core.rules import Rules
from ..core.table import Table
from ..errors import InputError, keyed
from ..kernel.state import View
from ..text.values import whole_number
from ..text.wording import sentences


@dataclass(frozen=True)
class Position:
    table: Table  # at the turn of the seat that wants advice
    assumed: tuple[str, ...] = ()  # what was not given, in words
    scored: bool = False  # whether the match's score is known
    twins: tuple[Table, ...] = ()  # the table under other readings of what was left out
    memory: np.ndarray | None = None  # if it is given from memory. The table is then one of those that fit
    is_provable: bool = True  # whether the table and its twins stand for all that fit
    knows_standing: bool = True
    stage: str = ""  # in place of the notation's `heading`

    @property
    def known(self) -> View:
        """The view, without the played cards that were made up."""
        table = self.table.copy()
        table.legal()
        if self.memory is not None:
            table.view.played = table.game.deck.tidy(self.memory["gone"][0])
        return table.look()

    @property
    def heading(self) -> str:
        return self.stage or self.table.game.notation.heading(self.table.look())

    @property
    def situation(self) -> str:
        """What the seat should keep in mind, besides its hand."""
        self.table.legal()
        notation, view = self.table.game.notation, self.table.look()
        return sentences(notation.situation(view), self.knows_standing and notation.standing(view))


def assumptions(assumed: Sequence[str]) -> str:
    return f"Assumed: {'; '.join(assumed)}." if assumed else ""


def read_standing(game: Game, rules: Rules, score: Any, deals_left: Any) -> tuple[MatchModel, Score, int]:
    """The model of the match, its score, and the deals to play: the coming one too, or 0 if not fixed."""
    totals = read_score(score, game.sides(rules), *game.match.SCORES)
    model = game.match(rules, totals)
    if deals_left is None:
        return model, totals, max(model.rounds - model.deals_played(totals), 0)
    with keyed("deals_left"):
        if not model.rounds:
            raise InputError(f"A match of {game.title} has no fixed number of deals. Give only the score.")
        name = f"With rounds={model.rounds}, the number of deals left after this one"
        return model, totals, 1 + whole_number(deals_left, name, 0, model.rounds - 1)


def has_ended(model: MatchModel, score: Score, deals: int) -> bool:
    return deals == 0 if model.rounds else model.is_over(score)


def spell_score(score: Sequence[int]) -> str:
    return " : ".join(map(str, score))


def with_score(position: Position, score: Any = None, deals_left: Any = None) -> Position:
    """The position at a score, with some deals left after this one. What is None stays, or is assumed."""
    table, assumed = position.table.copy(), list(position.assumed)
    game, view = table.game, table.view
    own = game.match(table.rules, tuple(table.total))
    if score is None:
        score = table.total if position.scored else own.usual_score(view)
        if not position.scored:
            assumed.append(f"the score is {spell_score(score)}")
    model, totals, deals = read_standing(game, table.rules, score, deals_left)
    if position.scored:
        if list(totals) != table.total or (deals_left is not None and deals != own.deals_left(view) + 1):
            raise InputError(
                f"This game has its own score, {spell_score(table.total)}, and deals left. Leave them out."
            )
        return position
    if has_ended(model, totals, deals):
        with keyed("score"):
            raise InputError(f"At {spell_score(totals)} the match is over. Give the score before this deal.")
    assumed += model.enter(view, totals)
    if model.rounds:
        view.rules.rounds = view.deal + deals
        if deals_left is None and any(totals):
            assumed.append(
                f"this is deal {model.rounds - deals + 1} of {model.rounds}, as no 'deals_left' is given"
            )
    return replace(position, table=table, assumed=tuple(assumed), scored=True)
