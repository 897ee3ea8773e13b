"""The sheet of Tycoon's strategy book, which is all that `book` plays by."""

from itertools import compress

from ...core.game import Tip
from ...core.rules import Rules
from ...kernel.bits import only
from ...kernel.jit import kernel
from ...text.wording import sentences
from ..common.books import book_of
from ..common.tips import Checklist
from . import book_moves as play
from .book_winners import sure_winners, winners
from .evaluation import can_go_out
from .rules import PASS, must_give_highest, revolts, stoppers
from .state import View


def _spade_counts(rules: Rules) -> bool:
    return bool(rules["spade_reversal"] and rules["jokers"])


def terms(rules: Rules) -> dict[str, str]:
    kept = " or ".join(compress(["an eight", "3♠"], [rules["eight_stop"], _spade_counts(rules)]))
    notes = {
        " without a joker": rules["jokers"],
        ". Eights are always winners": rules["eight_stop"],
        ". Jacks are never winners": rules["eleven_back"],
        ". A lone joker is a winner unless 3♠ is unseen": _spade_counts(rules),
    }
    return {
        "set": "all your cards of one rank" + ", without jokers" * bool(rules["jokers"]),
        "single": "a set of one card, or a rival's play of one",
        "spare single": f"a single under the ace{kept and f', but not {kept}'}",
        "unseen": "neither played nor in your hand",
        "winner": "a play of up to three cards that no unseen cards can beat"
        + "".join(compress(notes, notes.values())),
        "sure winner": "a winner that the unseen jokers cannot help to beat either",
        "loser": "a set that makes no winner" + " by itself" * bool(rules["jokers"]),
        "top card": "one that no unseen card outranks" + ", jokers aside" * bool(rules["jokers"]),
        "revolution": "a play of four, which turns the order of the ranks over",
        "tycoon": "the seat that went out first in the last deal",
    }


def ties(rules: Rules) -> str:
    turned = "In a revolution, read the ranks upside down: “under 8” and “over 10” change places."
    jacks = "In an eleven-back, judge your hand as before the jacks, but trust no high card to win the trick."
    return sentences(
        "Ranks go up from 3 to the ace, and then 2.",
        "Where a rule allows several plays, use the fewest jokers, then the weakest rank, then the most "
        "cards. To run out, take a sure winner first."
        if rules["jokers"]
        else "Where a rule allows several plays, use the weakest rank, and then the most cards.",
        rules["revolution"] and turned,
        rules["eleven_back"] and jacks,
    )


def when_to_run_out(rules: Rules) -> str:
    kept = "sure winner" if rules["jokers"] else "winner"
    return f"Play a winner if you keep at most one set that is not a {kept}."


def when_to_revolt(rules: Rules) -> str:
    wild = ", jokers too," if rules["jokers"] else ""
    return f"Lead four of a kind{wild} if you hold no top card and keep more cards under 8 than over 10."


def when_to_use_eights(rules: Rules) -> str:
    wild = ", but add no joker" if rules["jokers"] else ""
    return f"Follow with eights, even if that splits them{wild}."


def when_to_spend(rules: Rules) -> str:
    added, kept = (" or with jokers added", " and jokers") if rules["jokers"] else ("", "")
    return f"Follow with a set, even split{added}, if you keep as many winners{kept} as losers."


@kernel
def has_eight_stop(view: View) -> int:
    return stoppers(view)


@kernel
def has_revolutions(view: View) -> int:
    return revolts(view, 4)


@kernel
def has_bankruptcy(view: View) -> int:
    return view.rules.bankruptcy


@kernel
def has_jokers(view: View) -> int:
    return view.rules.jokers


@kernel
def has_many_revolutions(view: View) -> int:
    """Return whether jokers can fill up a four. Otherwise low cards seldom become high."""
    return only(has_jokers(view), has_revolutions(view))


@kernel
def has_special_cards(view: View) -> bool:
    """Return whether jokers or eights can win the lead. Without either, quite other play pays."""
    return view.rules.jokers | stoppers(view) != 0


@kernel
def has_only_ranks(view: View) -> bool:
    return not has_special_cards(view)


@kernel
def chooses_a_gift(view: View) -> bool:
    return (view.gives_left != 0) & (not must_give_highest(view))


@kernel
def is_going_out(view: View, moves: int) -> bool:
    return (view.gives_left == 0) & can_go_out(view, moves)


@kernel
def can_play(view: View, moves: int) -> bool:
    return (view.gives_left == 0) & (moves != PASS)


@kernel
def is_leading(view: View, moves: int) -> bool:
    return can_play(view, moves) & (view.size == 0)


@kernel
def is_following(view: View, moves: int) -> bool:
    return can_play(view, moves) & (view.size != 0)


GIVING = (
    Tip(
        "keep_lowest",
        "keep your lowest card",
        "Keep your lowest card if you have enough other spare singles to give.",
        why="After a revolution it is your best card, and if you give it away it may be a rival's.",
        only_if=has_many_revolutions,
        narrow=play.keep_lowest,
    ),
    Tip(
        "give_singles",
        "give back singles",
        "Give your lowest spare singles, and make up the number with your lowest cards.",
        why="Each single takes a turn to shed. Giving half of a pair saves you no turn.",
        learn_first=True,
        choose=play.give_singles,
    ),
    Tip(
        "give_lowest",
        "otherwise give low",
        "Otherwise give your lowest cards.",
        why="They are the hardest to shed, for you and for the seat that gets them.",
        closes=True,
        choose=play.give_lowest,
    ),
)
GOING_OUT = Tip(
    "go_out",
    "go out",
    "Play your whole hand if you can.",
    why="Only the order of going out scores.",
    closes=True,
    choose=play.go_out,
)
RUNNING_OUT = Tip(
    "run_out",
    "run out",
    when_to_run_out,
    why="Each winner gives you the next lead, and your last set need not win.",
    learn_first=True,
    choose=play.run_out,
)
LEADING = (
    Tip(
        "revolt",
        "revolt with a low hand",
        when_to_revolt,
        why="The revolution makes your low cards high, and your rivals' twos low.",
        only_if=has_revolutions,
        choose=play.revolt,
    ),
    Tip(
        "winners_first",
        "winners before one loser",
        "With one loser or none, lead a set that is a winner but not a sure one.",
        why="Either it wins, or it draws a joker before you have spent any sure winner.",
        only_if=has_jokers,
        choose=play.winners_first,
    ),
    Tip(
        "singles_first",
        "shed low singles",
        "Lead your highest single under 8, unless it is your weakest card.",
        why="Low singles seldom get to follow, and the lowest of them would be strong after a revolution.",
        only_if=has_many_revolutions,
        choose=play.singles_first,
    ),
    Tip(
        "second_weakest",
        "save your weakest for last",
        "Save your weakest set to go out with: lead your next weakest loser, until only two sets are left.",
        why="Your last play need not win, and a higher lead lets rivals shed less.",
        only_if=has_eight_stop,
        choose=play.second_weakest,
    ),
    Tip(
        "lead_covered",
        "lead what you can regain",
        "Lead a set if you hold a higher set of the same size.",
        why="The higher set may follow in the same trick, and even win the lead back.",
        learn_first=True,
        only_if=has_only_ranks,
        choose=play.lead_covered,
    ),
    Tip(
        "lead_weakest",
        "otherwise lead low",
        "Otherwise lead your weakest set.",
        why="The sets that you keep are stronger, so they have more chances to follow.",
        closes=True,
        choose=play.lead_weakest,
    ),
)
FOLLOWING = (
    Tip(
        "shed_losers",
        "shed losers",
        "Follow with a loser that fits without splitting.",
        why="That is one set fewer to lead, and it costs you no winner.",
        learn_first=True,
        choose=play.shed_losers,
    ),
    Tip(
        "use_eights",
        "take the lead with eights",
        when_to_use_eights,
        why="They win the lead at once, and you get few chances to play them.",
        only_if=has_eight_stop,
        choose=play.use_eights,
    ),
    Tip(
        "beat_singles",
        "beat singles with singles",
        "Beat a single with a set of one card, even your best.",
        why="A winner is worth one lead whenever you play it, and rivals may go out while you wait.",
        learn_first=True,
        only_if=has_jokers,
        choose=play.beat_singles,
    ),
    Tip(
        "spare_winners",
        "spend a spare winner",
        "Follow with all or part of a set, if that is a winner and you hold a higher set.",
        why="It should take the lead now, and the higher set may win it back later.",
        only_if=has_special_cards,
        choose=play.spare_winners,
    ),
    Tip(
        "split_the_top",
        "split your top set",
        "Beat a single by splitting a set of top cards.",
        why="A pair of twos wins one lead together, and two leads apart.",
        learn_first=True,
        only_if=has_special_cards,
        choose=play.split_the_top,
    ),
    Tip(
        "keep_a_winner",
        "always keep one winner",
        "Follow with any cards, even from a split set, if you still keep a winner.",
        why="You shed cards or draw out higher ones, and the winner gets you back in.",
        learn_first=True,
        only_if=has_only_ranks,
        choose=play.keep_a_winner,
    ),
    Tip(
        "time_jokers",
        "press with a strong hand",
        when_to_spend,
        why="With a winner for each loser you can keep getting back in, so waiting only gives rivals time.",
        learn_first=True,
        only_if=has_special_cards,
        choose=play.time_jokers,
    ),
    Tip(
        "stop_a_rival",
        "stop a short hand",
        "Beat a rival who has only one card or two left, if you can do it with a winner.",
        why="With the lead, that rival would probably go out.",
        choose=play.stop_a_rival,
    ),
    Tip(
        "fight_for_first",
        "as tycoon, fight",
        "As tycoon, use any cards to beat a rival who has three cards or fewer left.",
        why="If a rival goes out first you are bankrupt, and the cards that you saved are wasted.",
        only_if=has_bankruptcy,
        choose=play.fight_for_first,
    ),
    Tip(
        "pass",
        "otherwise pass",
        "Otherwise pass.",
        why="Splitting a loser sheds no set, and you need your last winners to get back in.",
        closes=True,
        choose=play.pass_by,
    ),
)
BOOK = book_of(
    [
        Checklist("Giving cards back", chooses_a_gift, GIVING),
        Checklist("With one play left", is_going_out, (GOING_OUT,)),
        Checklist("On any turn", can_play, (RUNNING_OUT,)),
        Checklist("Leading", is_leading, LEADING),
        Checklist("Following", is_following, FOLLOWING),
    ],
    terms,
    ties,
    play.forced,
    likely=winners,
    sure=sure_winners,
)
