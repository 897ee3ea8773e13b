"""Scoring the options of a decision, and the worlds that may lie behind a view."""

from ..kernel.bits import count, when
from ..kernel.calls import ask, call_at
from ..kernel.jit import kernel
from ..kernel.scratch import record_at, scratch_record
from ..kernel.state import Row, Settings, State, View
from ..kernel.verbs import forced, plain_form
from .layout import NETWORK, SCORE_ONE
from .sheet import SHEET, WORLD_ROWS, WORLD_STAGE, Sheet, case, clear, encode, encode_world, offer, put
from .vectors import gate, mix, sum_rows

NATURAL = SCORE_ONE // 400  # by so much a move must beat the guide's, so that among equals play is natural

network_at, scratch_sheet = record_at(NETWORK), scratch_record(SHEET)


@kernel
def sum_option(network: Row, sheet: Sheet, option: int) -> None:
    sum_rows(sheet.summed, network.rows, sheet.inputs, sheet.starts[option], sheet.starts[option + 1])


@kernel
def score_options(network: Row, sheet: Sheet) -> None:
    sheet.starts[sheet.options] = sheet.size
    sum_rows(sheet.wide, network.rows, sheet.inputs, 0, sheet.starts[0])
    mix(sheet.context, sheet.wide, network.mixers[sheet.stage])
    for option in range(sheet.options):
        sum_option(network, sheet, option)
        sheet.scores[option] = gate(sheet.context, sheet.summed)


def appraise(view: View, moves: int, guide: int, network: int, sheet: Sheet) -> int:
    """Fill the sheet, and give the best move. With fewer than two options, nothing is scored."""
    usual = ask(guide, view, moves)
    clear(sheet)
    if not forced(view, moves):
        encode(view, moves, plain_form(view, usual), sheet)
    if sheet.options < 2:
        return sheet.moves[0] if sheet.options else usual
    score_options(network_at(network), sheet)
    best, most = sheet.usual, sheet.scores[sheet.usual] + NATURAL
    for option in range(sheet.options):
        best, most = when(sheet.scores[option] > most, option, best), max(most, sheet.scores[option])
    return sheet.moves[best]


@kernel
def best_move(view: View, moves: int, settings: Settings, sheet: Sheet) -> int:
    """`appraise`, which is large, and so is compiled once and called by its address."""
    return call_at(settings.appraise, view, (moves, settings.guide, settings.network, sheet))


def play_by_network(view: View, moves: int, settings: Settings) -> int:
    return best_move(view, moves, settings, scratch_sheet())


@kernel
def begin_worlds(view: View, sheet: Sheet) -> None:
    """Make the sheet one whose options are worlds."""
    clear(sheet)
    sheet.stage, sheet.next_row = WORLD_STAGE, WORLD_ROWS
    put(sheet, case(count(view.hand), 16))


@kernel
def offer_world(state: State, sheet: Sheet) -> None:
    """Its score is the logarithm of how much likelier it is than the sampler makes it."""
    offer(sheet, 0, 0, WORLD_ROWS + 16)
    encode_world(state, sheet)
