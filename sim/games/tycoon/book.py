"""The player of Tycoon's strategy book. It follows the printed tips, and otherwise plays as `heuristic`."""

from ...core.game import Chart, Strategy, Tip
from ...kernel.bits import either, only, unless
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .book_moves import (
    beat_singles,
    exposed_jokers,
    fight_for_first,
    give_singles,
    is_early_joker,
    keep_lowest,
    late_joker,
    revolt,
    run_out,
    second_weakest,
    singles_first,
    use_eights,
)
from .evaluation import can_go_out
from .heuristic import SETTINGS as PLAIN_SETTINGS
from .heuristic import heuristic
from .rules import PASS, must_give_highest
from .safety import Safe, beatable, safe_ranks

WORDS = Chart(
    "How to read the tips",
    ("Term", "Meaning"),
    (
        ("set", "All your cards of one rank. A single is a set of one."),
        ("loser", "A set that a rival may still beat without a joker, so not eights."),
        ("winner", "Up to three cards, jokers too, that only a joker could beat."),
        ("sure winner", "One that nothing can beat. Each of your jokers may help one set."),
        ("given a choice", "Take a sure winner, then the fewest jokers, then the weakest rank."),
        (
            "if tips clash",
            "First 3♠, then running out, revolting and eights. Then play rather than hold back.",
        ),
        ("in a revolution", "Read the ranks upside down: 3 for two, 4 for ace, and so on."),
    ),
)
TIPS = (
    Tip(
        "run_out",
        "run out when you can",
        sentence="Play a winner if all but one of the sets that you keep are sure winners.",
        chart=WORDS,
    ),
    Tip(
        "revolt",
        "revolt with a low hand",
        sentence="Play four of a kind, jokers too, if you hold no two and keep more cards under 8 than over "
        "10.",
    ),
    Tip(
        "second_weakest",
        "go out on your weakest",
        sentence="With three sets or more, lead your second weakest loser.",
    ),
    Tip(
        "singles_first",
        "shed low singles first",
        sentence="With four losers or more, keep the weakest, and first lead the single ones under the jack.",
    ),
    Tip(
        "give_singles",
        "give back singles",
        sentence="In the exchange, give back your lowest singles under the ace, but not an eight or 3♠.",
    ),
    Tip(
        "keep_lowest",
        "keep your lowest card",
        sentence="In the exchange, keep your lowest card if you can give back other singles under 8.",
    ),
    Tip(
        "fight_for_first",
        "fight over bankruptcy",
        sentence="Until someone is out, follow a rival who is down to two cards with your best rank, if "
        "either of you is the tycoon.",
    ),
    Tip(
        "use_eights",
        "take the lead with eights",
        sentence="Follow with eights, even if that splits them, unless another whole set under the king "
        "fits.",
    ),
    Tip(
        "beat_singles",
        "beat singles with singles",
        sentence="Rather than pass on a single, beat it with a single of your own, even your best.",
    ),
    Tip(
        "time_jokers",
        "save jokers for the end",
        sentence="Follow with a joker only if that leaves one loser at most, and then do so rather than "
        "pass.",
    ),
    Tip(
        "fear_the_spade",
        "beware of 3♠",
        sentence="Do not follow with a lone joker while a rival may hold 3♠, unless it is your last card.",
    ),
)


@kernel
def _give(view: View, settings: Settings) -> int:
    gift = either(
        only(settings.keep_lowest, keep_lowest(view)), only(settings.give_singles, give_singles(view))
    )
    return unless(must_give_highest(view), gift)


@kernel
def _lead(view: View, losers: int, settings: Settings) -> int:
    single = only(settings.singles_first, singles_first(view, losers))
    return either(single, only(settings.second_weakest, second_weakest(view, losers)))


@kernel
def _follow(view: View, moves: int, usual: int, likely: Safe, settings: Settings) -> int:
    holds_back = (usual == PASS) | settings.time_jokers & is_early_joker(view, usual, likely)
    move = only(settings.use_eights, use_eights(view, moves))
    move = either(move, only(settings.fight_for_first, fight_for_first(view, moves)))
    move = either(move, unless(holds_back, usual))
    move = either(move, only(settings.beat_singles, beat_singles(view, moves)))
    return either(either(move, only(settings.time_jokers, late_joker(view, moves, likely))), PASS)


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    moves ^= only(settings.fear_the_spade, exposed_jokers(view, moves))
    usual = heuristic(view, moves, settings)
    if view.gives_left:
        return either(_give(view, settings), usual)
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
