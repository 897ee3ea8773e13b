"""The `casual` player: an opponent for people, who errs as they do and gives nothing away at random."""

from ..kernel.bits import when
from ..kernel.calls import ask
from ..kernel.state import Settings, View
from ..kernel.verbs import plain_form
from ..network.inference import best_move, scratch_sheet
from ..network.layout import SCORE_ONE


def casual(view: View, moves: int, settings: Settings) -> int:
    sheet = scratch_sheet()
    best = best_move(view, moves, settings, sheet)
    if sheet.options < 2:
        return best
    natural = plain_form(view, ask(when(settings.naive, settings.impulse, settings.habit), view, moves))
    most, own = sheet.scores[0], -(1 << 40)
    for option in range(sheet.options):
        most, own = (
            max(most, sheet.scores[option]),
            when(sheet.moves[option] == natural, sheet.scores[option], own),
        )
    return when(100 * (most - own) <= settings.slack * SCORE_ONE, natural, best)
