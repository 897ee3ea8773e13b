"""A player that follows the tips in a player's notes. Each is a switch; with all off, it plays as `greedy`.

The tips are from jsreed5.org, "tycoon-p5r-rules". Numbers 8 and 10 are claims, not ways to play.
"""

from ...core.game import Tip
from ...kernel.bits import count, either, highest, nibble_of, only, prefer, unless
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .cards import EIGHTS, JOKER, JOKERS, NATURALS, THREE_OF_SPADES, in_sets, ranks_above
from .choices import first_of
from .evaluation import can_go_out, flip_gain, joker_is_safe, rank_count, weakest_rank
from .rules import GIVE, PASS, cards_to_give, highest_to_give, must_give_highest

SETTINGS = (
    Setting("keep_sets", True, "tip 1: pass rather than split a set"),
    Setting("give_singles", True, "tip 2: in the exchange, give slightly higher singles rather than a set"),
    Setting("keep_spade", True, "tip 3: never give away 3♠"),
    Setting("safe_joker", True, "tip 4: play a lone joker only when 3♠ cannot answer"),
    Setting("hold_top", True, "tip 5: hold back the top ranks in the first tricks"),
    Setting("save_eights", True, "tip 6: keep eights for the last play but one"),
    Setting("singles_first", True, "tip 7: shed singles first, then pairs and triples"),
    Setting("revolt", True, "tip 9: with a four and a low hand, give away high cards and play the four"),
    Setting("slightly_higher", 3, "for tip 2: how many ranks above the lowest a single may be", 0, 12),
    Setting("early_tricks", 3, "for tip 5: how many tricks are the first few", 0, 20),
    Setting("top_ranks", 2, "for tip 5: how many of the hand's ranks, jokers too, are held back", 1, 13),
    Setting("low_hand", 2, "for tip 9: weak cards, less strong ones, that make a hand low", -10, 11),
)
TIPS = (
    Tip("keep_sets", "keep sets whole", 1),
    Tip("give_singles", "give away singles", 2),
    Tip("keep_spade", "never give away 3♠", 3),
    Tip("safe_joker", "play a joker only when safe", 4),
    Tip("hold_top", "hold back top ranks early", 5),
    Tip("save_eights", "save eights for the end", 6),
    Tip("singles_first", "shed singles first", 7),
    Tip("revolt", "plan a revolution", 9),
)


@kernel
def _planned_four(view: View, settings: Settings) -> int:
    """The four, with as few jokers as will do, that tip 9 wants to play; or none."""
    hand, jokers = view.hand, view.hand & JOKERS
    ranks = either(in_sets(hand, 4), either(only(jokers, in_sets(hand, 3)), in_sets(hand, 4 - count(jokers))))
    four = first_of(weakest_rank(view, ranks) | jokers, 4)
    wanted = settings.revolt & view.rules.revolution & (flip_gain(view, hand ^ four) >= settings.low_hand)
    return only(wanted & (ranks != 0), four)


@kernel
def _gift(view: View, settings: Settings) -> int:
    free, size = view.hand & ~only(settings.keep_spade, THREE_OF_SPADES), cards_to_give(view)
    four = _planned_four(view, settings)
    if four:
        free &= NATURALS & ~four
        return highest(free) | only(size == 2, highest(free ^ highest(free)))
    near = NATURALS & ~(ranks_above(free) << 4 * settings.slightly_higher)
    singles = only(settings.give_singles, first_of(free & near & ~in_sets(view.hand, 2), size))
    return singles | first_of(free ^ singles, size - count(singles))


@kernel
def _top_ranks(view: View, ranks: int) -> int:
    """The cards of the hand's strongest ranks."""
    lower = view.hand & NATURALS
    for _ in range(ranks - (view.hand & JOKERS != 0)):
        lower &= ~nibble_of(lower if view.flipped else highest(lower))
    return view.hand ^ lower


@kernel
def _lead(view: View, free: int, settings: Settings) -> int:
    four = _planned_four(view, settings)
    if four:
        return four
    cards = prefer(view.hand & NATURALS, free)
    for size in range(2, 2 + 3 * settings.singles_first):
        cards = prefer(cards, ~in_sets(view.hand, size))
    return either(weakest_rank(view, cards), view.hand)


@kernel
def _follow(view: View, free: int, settings: Settings) -> int:
    free &= ~only(settings.keep_sets, in_sets(view.hand, view.size + 1))
    jokers = free & JOKERS
    rank = weakest_rank(view, free & in_sets(view.hand, max(view.size - count(jokers), 1)))
    play = first_of(rank | jokers, view.size)
    risky = settings.safe_joker & (play == JOKER) & (not joker_is_safe(view))
    return unless(risky | (count(play) < view.size), play)


@kernel
def notes(view: View, moves: int, settings: Settings) -> int:
    if view.gives_left:
        return GIVE | (highest_to_give(view) if must_give_highest(view) else _gift(view, settings))
    if view.size and can_go_out(view, moves):  # no tip is worth staying in for
        return view.hand
    free = moves & ~PASS
    if settings.hold_top and view.tricks < settings.early_tricks:
        free &= ~_top_ranks(view, settings.top_ranks)
    if settings.save_eights and view.hand & EIGHTS:
        time_has_come = rank_count(view.hand & NATURALS) <= 2
        free = prefer(free, EIGHTS) if time_has_come else free & ~EIGHTS
    return either(_follow(view, free, settings), PASS) if view.size else _lead(view, free, settings)
