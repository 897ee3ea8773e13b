"""The position that advice is given on, whether it came from moves, from memory or from a record."""

from dataclasses import dataclass

import numpy as np

from ..kernel.state import View
from ..text.wording import sentences
from .table import Table


@dataclass(eq=False)
class Position:
    """A table at the turn of the seat that wants advice, with what is uncertain about its view."""

    table: Table
    assumed: tuple[str, ...] = ()  # what was not given, in words
    scored: bool = False  # whether the match's score is known
    memory: np.ndarray | None = None  # what is remembered, if the table is only one of those that fit it
    alternatives: tuple[Table, ...] = ()  # other tables that fit, on which a proof must hold too
    is_provable: bool = True  # whether the table and its alternatives stand for all that fit
    knows_standing: bool = True  # whether the points taken so far are known, and not sampled
    stage: str = ""  # replaces the notation's `heading`, where that is not known

    @property
    def known(self) -> View:
        """The view, without the played cards that were sampled."""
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
