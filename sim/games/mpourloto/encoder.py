"""What the network sees of Mpourloto, besides the tricks: the bidding, the contract and the match."""

from ...cards.french import suit_number, suit_of
from ...kernel.bits import count, highest, index, is_single, lowest, only, prefer, unless, when
from ...kernel.jit import kernel
from ...kernel.state import View
from ...network.sheet import Encoding, Sheet, case, flag, offer, put, roughly, signed
from ..common.counting import cards_out
from ..common.trick_encoder import OPENING, distinct_cards, offer_cards, packed, put_suits
from ..common.trick_odds import possible_hands
from .cards import CLUBS, DECK, JACKS, KINGS, NINES, QUEENS, points
from .melds import runs_and_fours
from .rules import BIDDING, CARD_POINTS, KEEP, LAST_TRICK, PASS, PLAYING, SWAP, first_seat, swappable_seven

ENCODING = Encoding("mpourloto-1", spread=120)
BIDDING_ROWS, BID_ROWS = 3900, 4250
GREAT_MELD = 80  # points that no turned card makes up for


@kernel
def _as_trumps(cards: int, suit: int) -> int:
    """A bit each for the suit's 10, ace, 9 and jack."""
    return packed(cards >> 24 + suit & 0x11 | cards >> suit & 0x1100)


@kernel
def honours(view: View, cards: int, suit: int) -> int:
    return when(view.trumps >> suit & 1, _as_trumps(cards, suit), packed(cards >> 16 + suit))


@kernel
def top_of(view: View, cards: int) -> int:
    return highest(prefer(cards, view.trumps & (JACKS | NINES)))


@kernel
def stake(view: View, cards: int) -> int:
    return (points(view, cards) + 5) // 7


@kernel
def shortfall(view: View, pair: int, cards: int) -> int:
    lead = 2 * points(view, view.won[pair & 1] | cards) + view.melds[pair & 1] - view.melds[~pair & 1]
    return (max(CARD_POINTS + LAST_TRICK + 1 - lead, 0) + 19) // 20


@kernel
def role_of(view: View, seat: int) -> int:
    """Whether it took, or passed when it could have taken these trumps."""
    turn = (seat - first_seat(view)) & 3
    declined = view.passes > turn + unless(view.turned & view.trumps, 4)
    return when(seat == view.taker, 2, declined)


@kernel
def _put_match(view: View, ours: int, theirs: int, sheet: Sheet) -> None:
    """What each team needs for the match, beyond these points."""
    us = view.seat & 1
    we_need = view.rules.target - view.total[us] - ours
    they_need = view.rules.target - view.total[us ^ 1] - theirs
    put(sheet, case(roughly((we_need + 39) // 40), 8), case(roughly((they_need + 39) // 40), 8))
    put(sheet, flag(min(we_need, they_need) < 200), signed((they_need - we_need) // 20, 9))


@kernel
def _put_contract(view: View, sheet: Sheet) -> None:
    us, taker = view.seat & 1, (view.taker - view.seat) & 3
    melds, we_took = view.melds[0] + view.melds[1], flag(taker & 1 == 0)
    ours = points(view, view.won[us]) + view.melds[us]
    theirs = points(view, view.won[us ^ 1]) + view.melds[us ^ 1]
    half = (CARD_POINTS + LAST_TRICK + melds) // 2
    put(sheet, we_took, case((half - ours + 5) // 5, 21))
    put(sheet, we_took, case((half - theirs + 5) // 5, 21))
    beyond_trick = half + 4 - points(view, view.trick)
    put(sheet, case(roughly((beyond_trick - ours) // 4), 8), case(roughly((beyond_trick - theirs) // 4), 8))
    put(sheet, case(roughly(melds // 20), 6))
    put(sheet, flag(view.won[us]), flag(view.won[us ^ 1]), case(count(view.hand) - 2, 6))
    trumps_spent = case(count(view.played_by[view.taker & 3] & view.trumps), 4)
    put(sheet, case(taker, 4), trumps_spent, flag(view.passes >= 4))
    _put_match(view, ours, theirs, sheet)


@kernel
def _put_five_cards(view: View, sheet: Sheet) -> None:
    """Only the bidding's own fields are read, since `likelihood` asks again from later in the deal."""
    sheet.stage, sheet.next_row = OPENING, BIDDING_ROWS
    for suit in range(4):
        sheet.next_row, length = BIDDING_ROWS, case(count(view.hand & CLUBS << suit), 5)
        put(sheet, flag(view.turned & CLUBS << suit), case(_as_trumps(view.hand, suit), 16), length)
    put(sheet, case(when(view.phase == BIDDING, view.passes, 8 + ((view.taker - view.seat) & 3)), 12))
    put(sheet, case(index(view.turned) >> 2, 8), case((view.dealer - view.seat) & 3, 4))
    put(sheet, case(roughly(runs_and_fours(view, view.hand)[0] // 20), 5))
    _put_match(view, 0, 0, sheet)


@kernel
def _put_prospect(view: View, trumps: int, swapped: int, sheet: Sheet) -> None:
    """The hand under these trumps, if it swaps these two cards or none."""
    deals, suit = view.seat == view.dealer, suit_number(trumps)
    hand, face_up = view.hand ^ swapped | only(deals, view.turned), view.turned ^ swapped
    length, couple = case(count(hand & trumps), 6), count(hand & trumps & (KINGS | QUEENS))
    put(sheet, case(_as_trumps(hand, suit), 16), length)
    turn = when(view.phase == BIDDING, view.passes, 8 + ((view.taker ^ view.seat) & 1))
    put(sheet, case(turn, 10), case(_as_trumps(hand, suit) >> 2, 4), case(count(hand & trumps) - 1, 4))
    put(sheet, case((view.dealer - view.seat) & 3, 4), flag(face_up & trumps), case(index(face_up) >> 2, 8))
    put(sheet, case(couple, 3), case(roughly(runs_and_fours(view, hand)[0] // 20), 5))
    # The cards that would make a run or a longer one, if they came after the bidding.
    near = 0
    for other in range(4):
        cards = hand & CLUBS << other
        for rank in range(only(count(cards) >= 2, 8)):
            card = 1 << 4 * rank + other & ~face_up
            near += runs_and_fours(view, cards | card)[0] > runs_and_fours(view, cards)[0]
    put(sheet, case(near, 5), flag(view.turned & trumps), flag(view.passes >= 4), flag(swapped))
    first_row = sheet.next_row
    for step in range(1, 4):
        side, sheet.next_row = (suit + step) & 3, first_row
        put(sheet, case(packed(hand >> 16 + side) >> 1, 8), case(count(hand & CLUBS << side), 4))


@kernel
def _breaks_great_meld(view: View, swapped: int) -> bool:
    return runs_and_fours(view, view.hand)[0] - runs_and_fours(view, view.hand ^ swapped)[0] >= GREAT_MELD


@kernel
def _offer_bids(view: View, moves: int, usual: int, sheet: Sheet) -> None:
    while moves:
        move = lowest(moves)
        moves ^= move
        trumps = when(move & (SWAP | KEEP), view.trumps, suit_of(move) & DECK)
        seven = when(
            view.phase == BIDDING, view.hand & lowest(trumps) & suit_of(view.turned), swappable_seven(view)
        )
        swapped = only(only(view.seat != view.dealer, seven), unless(move == KEEP, seven | view.turned))
        if _breaks_great_meld(view, swapped):
            if move == SWAP:
                continue
            swapped = 0
        offer(sheet, move, usual, BID_ROWS)
        put(sheet, flag(move == usual), case(index(move) - index(PASS) + 1, 4), case(view.passes, 8))
        if move != PASS:
            _put_prospect(view, trumps, swapped, sheet)


@kernel
def encode(view: View, moves: int, usual: int, sheet: Sheet) -> None:
    if view.phase != PLAYING:
        _put_five_cards(view, sheet)
        _offer_bids(view, moves, usual, sheet)
        return
    cards = distinct_cards(view, moves)
    if is_single(cards):
        offer(sheet, cards, usual, 0)
        return
    out = cards_out(view, DECK)
    may = possible_hands(view, out)
    put_suits(view, out, may, sheet)
    _put_contract(view, sheet)
    offer_cards(view, cards, usual, out, may, sheet)
