"""Mpourloto's sheet in the strategy book, which is all that `book` plays by."""

from ...core.game import Tip
from ...core.rules import Rules
from ...kernel.jit import kernel
from ..common import trick_tips
from ..common.books import book_of
from ..common.tips import Checklist
from . import book_bids as bids
from . import book_moves as play
from .rules import BIDDING, PLAYING, SWAPPING, TURNED_SEVEN, has_swap
from .state import View

TERMS = trick_tips.TERMS | {
    "taker": "the player who took, and so chose trumps. That side is the takers",
    "turned card": "the card shown face up before the bidding",
    "run": "three or more cards of a suit in a row, such as 9 10 J",
    "plain": "not a trump",
    "small": "not an ace, a ten, or the jack or nine of trumps",
    "still out": "in another player's hand",
    "may have": "any card still out, unless it was seen in another hand, or the player failed to follow, "
    "beat or ruff with it when the rules required",
    "void": "known to have no card of a suit",
    "safe": "said of a card that leaves your side winning, when no opponent after you may have a higher "
    "card of the suit led, or a winning trump if void",
    "cheapest": "your lowest plain card, or else your lowest trump",
}


@kernel
def is_bidding(view: View) -> bool:
    return (view.place == 0) & (view.phase == BIDDING)


@kernel
def is_swapping(view: View) -> bool:
    return (view.place == 0) & (view.phase == SWAPPING)


@kernel
def is_leading(view: View) -> bool:
    return (view.place == 0) & (view.phase == PLAYING)


@kernel
def swaps_a_trump(view: View) -> bool:
    return has_swap(view) & (view.rules.seven != TURNED_SEVEN)


@kernel
def need_not_ruff(view: View) -> bool:
    return view.rules.partner_exempt != 0


@kernel
def must_ruff(view: View) -> bool:
    """Where a void partner need not ruff your top cards, it pays to cash them before any small lead."""
    return view.rules.partner_exempt == 0


def _receives(rules: Rules) -> str:
    return "deals" if rules["turned_to"] == "dealer" else "is the taker"


def when_to_give(rules: Rules) -> str:
    return f"If your partner {_receives(rules)}, swap when you hold one or two trumps."


def _when_to_swap(rules: Rules) -> str:
    if rules["seven"] == "trump":
        return f"For a turned trump or ace, swap if an opponent {_receives(rules)}. If not, keep the seven."
    return f"If an opponent {_receives(rules)}, swap the seven."


BIDDING_RULES = (
    Tip(
        "bidding_card",
        "bid by the card",
        "Take the suit that counts most, if it reaches the bidding card's number for your seat and round.",
        why="Takers who fail lose all their points, but a pass may let the opponents choose trumps.",
        charts=bids.bidding_card,
        is_fitted=True,
        learn_first=True,
        choose=bids.bid_by_card,
    ),
    Tip(
        "pass",
        "pass the rest",
        "Otherwise pass.",
        why="With less, you gain more by defending, or by a second chance to bid.",
        closes=True,
        choose=bids.no_bid,
    ),
)
SWAPPING_RULES = (
    Tip(
        "seven",
        "swap for a good card",
        _when_to_swap,
        why="You get the good card, and that opponent your seven. A partner can use it as well as you.",
        only_if=has_swap,
        choose=bids.swap_up,
    ),
    Tip(
        "give_seven",
        "give your partner a trump",
        when_to_give,
        why="Both cards stay with your side, and trumps do more in one hand than split between two.",
        only_if=swaps_a_trump,
        choose=bids.give_seven,
    ),
    Tip(
        "keep_seven",
        "keep the seven",
        "Otherwise keep the seven.",
        why="A trump is worth more than a low plain card.",
        closes=True,
        only_if=has_swap,
        choose=bids.keep_seven,
    ),
)
LEAD_LONG_SUIT = (
    "Lead from your longest plain suit in which you hold no top card and your partner is not void."
)
LEADING = (
    Tip(
        "cash",
        "cash after the trumps",
        "Once the opponents have no trump, cash your highest plain top card.",
        why="They cannot ruff it, and your own trumps will win the last tricks.",
        choose=play.cash,
    ),
    Tip(
        "help_taker",
        "lead trumps to the taker",
        "If your partner took and the jack of trumps is still out, lead your highest trump "
        "other than the nine.",
        why="The taker usually has the jack, and can then draw the opponents' trumps.",
        learn_first=True,
        choose=play.help_taker,
    ),
    Tip(
        "drive_out_jack",
        "drive out the jack",
        "With four trumps or more, if an opponent may have the jack of trumps, lead a small trump.",
        why="The jack wins a trick anyway, so let it be a cheap one. With fewer, you have no trump to spare.",
        choose=play.drive_out_jack,
    ),
    Tip(
        "draw_with_nine",
        "draw with the nine",
        "If you hold the nine of trumps and both opponents may have trumps, lead your highest top trump.",
        why="The round can cost them two trumps, and yours are high enough to afford it.",
        choose=play.draw_with_nine,
    ),
    Tip(
        "draw_trumps",
        "draw their last trumps",
        "With a plain top card, and at least as many trumps as the opponents may have, "
        "lead your highest top trump.",
        why="Once their trumps are gone, nobody ruffs your aces and tens.",
        learn_first=True,
        choose=play.draw_trumps,
    ),
    Tip(
        "same_suit",
        "go on with a suit",
        "Until a trump has been played, lead a small card of a suit that has been played before.",
        why="A second round is often ruffed, so it should carry few points. Your other suits stay closed.",
        only_if=must_ruff,
        choose=play.same_suit,
    ),
    Tip(
        "cash_long",
        "cash a long suit",
        "With two trumps or more, cash your highest top card in a plain suit of three or more.",
        why="Others are short there, so waiting gets it ruffed. Your small cards then force their trumps.",
        only_if=must_ruff,
        choose=play.cash_long,
    ),
    Tip(
        "force_trump",
        "force out a trump",
        "Lead a suit in which an opponent who may have a trump is void.",
        why="If that opponent ruffs, a trump is spent on your lowest card.",
        only_if=must_ruff,
        choose=play.force_trump,
    ),
    Tip(
        "long_suit",
        "lead your long suit",
        LEAD_LONG_SUIT,
        why="It sets up the suit, and your aces stay back to capture tens and regain the lead.",
        only_if=must_ruff,
        choose=play.long_suit,
    ),
    Tip(
        "cash_longest",
        "cash a top card",
        "Cash the highest top card of your longest plain suit that has one.",
        why="Leading low under it could give the trick away.",
        learn_first=True,
        choose=play.cash_longest,
    ),
    Tip(
        "set_up_suit",
        "set up a suit",
        LEAD_LONG_SUIT,
        why="With no top card to cash, your long suit is the likeliest to give you one.",
        only_if=need_not_ruff,
        choose=play.long_suit,
    ),
    Tip(
        "lead_cheap",
        "lead your cheapest card",
        "Otherwise lead your cheapest card.",
        why="It gives away the fewest points, and keeps your trumps.",
        closes=True,
        choose=play.cheapest,
    ),
)
FOLLOWING = (
    Tip(
        "spare_trumps",
        "never trump your partner",
        "If your partner's card is safe, never play a trump when you may play a plain card.",
        why="These rules do not make you ruff, and the trump can win a trick of its own.",
        only_if=need_not_ruff,
        narrow=play.spare_trumps,
    ),
    Tip(
        "dead_suit",
        "unload a dead suit",
        "Play your highest safe card of a plain suit in which both opponents are void.",
        why="Led later it may be ruffed, and it has no card of theirs left to capture.",
        only_if=must_ruff,
        choose=play.dead_suit,
    ),
    Tip(
        "save_nine",
        "bring the nine home",
        "With one or two trumps and the jack still out, play a safe nine of trumps.",
        why="Otherwise the jack may draw it, with its 14 points.",
        choose=play.save_nine,
    ),
    Tip(
        "bank_points",
        "bank your points",
        "Play your highest safe card from a suit in which you hold no top card, but not the nine of trumps.",
        why="A ten on your side's trick is ten points that no ace can capture.",
        choose=play.bank_points,
    ),
    Tip(
        "keep_top_card",
        "load but keep control",
        "Play your highest safe plain card that is not your only top card in its suit.",
        why="The points come home, and you keep a top card for later.",
        learn_first=True,
        choose=play.keep_top_card,
    ),
    Tip(
        "take_trick",
        "take the trick",
        "Play a safe card of the suit led, even a top card.",
        why="With only eight tricks, a top card that is held back is often ruffed or wasted.",
        learn_first=True,
        choose=play.take_trick,
    ),
    Tip(
        "guard_ten",
        "guard your tens",
        "Play your lowest plain card, but keep top cards, and suits in which your ten awaits the ace.",
        why="A ten needs a small card beside it, to play when the ace is led.",
        choose=play.guard_ten,
    ),
    Tip(
        "play_cheap",
        "play your cheapest card",
        "Otherwise play your cheapest card.",
        why="It risks the fewest points, and keeps your high trumps for later tricks.",
        closes=True,
        choose=play.cheapest,
    ),
)
BOOK = book_of(
    [
        Checklist("Bidding", is_bidding, BIDDING_RULES),
        Checklist("Swapping the seven", is_swapping, SWAPPING_RULES),
        Checklist("Leading", is_leading, LEADING),
        Checklist("Playing to a trick", trick_tips.is_following, FOLLOWING),
    ],
    TERMS,
    f"Cards rank 7 8 9 J Q K 10 A, and trumps 7 8 Q K 10 A 9 J. {trick_tips.TIES}",
    signal=trick_tips.Signal(
        "signals", "Discarding a 9, jack or queen to show a top card in its suit", play.with_high_discards
    ),
    tops=play.top_cards,
    theirs=play.their_trumps,
    safe=play.safe_cards,
)
