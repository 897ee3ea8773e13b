"""The player of Tycoon's strategy book. It follows the printed tips, and otherwise plays as `heuristic`."""

from ...core.game import Strategy, Tip
from ...kernel.bits import either, only, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .book_moves import (
    beat_singles,
    fight_for_first,
    give_singles,
    revolt,
    risks_joker,
    run_out,
    second_weakest,
    singles_first,
    spare_joker,
    use_eights,
    wastes_joker,
    wastes_top_set,
)
from .evaluation import can_go_out
from .heuristic import SETTINGS as PLAIN_SETTINGS
from .heuristic import heuristic
from .rules import PASS, must_give_highest
from .safety import Safe, beatable, safe_ranks

TIPS = (
    Tip(
        "run_out",
        "run out when you can",
        sentence="Before any other tip, make the safest play of up to three cards that only jokers could "
        "beat, if all but one of the ranks that it leaves are then unbeatable, with your own jokers' help.",
    ),
    Tip(
        "revolt",
        "revolt with a low hand",
        sentence="Unless you can run out, play a four, with jokers if need be, when you hold no two and keep "
        "more cards under eight than over ten, counting aces twice (in a revolution, read the ranks upside "
        "down).",
    ),
    Tip(
        "second_weakest",
        "go out on your weakest",
        sentence="With three ranks or more, of which two or three can be beaten without a joker, and a joker "
        "or a rank that cannot, lead the second weakest of those that can (three cards at most).",
    ),
    Tip(
        "singles_first",
        "shed low singles first",
        sentence="When four or more of your ranks can be beaten without a joker, keep your weakest, and lead "
        "the weakest other that is a single below the top five ranks, or else the next weakest (three cards "
        "at most).",
    ),
    Tip(
        "give_singles",
        "give singles, but not the lowest",
        sentence="In the exchange, give back your weakest singles under the ace, other than an eight or 3♠, "
        "but keep your lowest card if you have enough other singles under eight.",
    ),
    Tip(
        "fight_for_first",
        "fight over bankruptcy",
        sentence="Until somebody is out, if you or the player to beat is the tycoon and that player has one "
        "or two cards left, answer with eights or else your strongest rank, but with no lone joker that 3♠ "
        "could catch.",
    ),
    Tip(
        "use_eights",
        "take the lead with eights",
        sentence="Follow with eights, even if that splits them, unless you can follow with all your cards of "
        "another rank below the top three.",
    ),
    Tip(
        "beat_singles",
        "beat singles with singles",
        sentence="Rather than pass on a single, beat it with a card that is alone in its rank, even your "
        "best, unless that is 3♠.",
    ),
    Tip(
        "spare_joker",
        "spend a second joker",
        sentence="With both jokers, spend one on a single that you cannot otherwise beat, once 3♠ is played "
        "or is your own.",
    ),
    Tip(
        "hold_top_sets",
        "hold back top pairs",
        sentence="While every rival has three cards or more, do not follow with two or more cards of the top "
        "three ranks, if you have more ranks that can be beaten without a joker than top-three cards and "
        "jokers.",
    ),
    Tip(
        "fear_the_spade",
        "beware of 3♠",
        sentence="Do not follow with a lone joker while a rival may hold 3♠, unless it is your last card.",
    ),
    Tip(
        "save_jokers",
        "save jokers for the end",
        sentence="Unless another tip calls for it, do not follow with a joker if that leaves you two or more "
        "ranks that can be beaten without one.",
    ),
)


@kernel
def _lead(view: View, weak: int, settings: Settings) -> int:
    few, many = second_weakest(view, weak), singles_first(view, weak)
    return only(settings.second_weakest, few) | only(settings.singles_first, many)


@kernel
def _follow(view: View, moves: int, usual: int, likely: Safe, settings: Settings) -> int:
    move = only(settings.fight_for_first, fight_for_first(view, moves))
    move = either(move, only(settings.use_eights, use_eights(view, moves)))
    move = either(move, only(settings.spare_joker, spare_joker(view, moves)))
    holds_back = (
        (usual == PASS)
        | settings.hold_top_sets & wastes_top_set(view, usual, beatable(view.hand, likely))
        | settings.fear_the_spade & risks_joker(view, usual)
        | settings.save_jokers & wastes_joker(view, usual, likely)
    )
    single = only(settings.beat_singles, beat_singles(view, moves))
    return either(move, when(holds_back, either(single, PASS), usual))


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    usual = heuristic(view, moves, settings)
    if view.gives_left:
        return either(only(settings.give_singles & (not must_give_highest(view)), give_singles(view)), usual)
    if moves == PASS or can_go_out(view, moves):
        return usual
    likely = safe_ranks(view, 0)
    first = only(settings.run_out, run_out(view, moves, likely))
    first = either(first, only(settings.revolt, revolt(view, moves)))
    if view.size:
        return either(first, _follow(view, moves, usual, likely, settings))
    return either(first, either(_lead(view, beatable(view.hand, likely), settings), usual))


BOOK = Strategy(
    "book",
    "Follows the tips of the strategy book, and otherwise plays as heuristic does. Each tip is a switch.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about}") for tip in TIPS), *PLAIN_SETTINGS),
    tips=TIPS,
)
