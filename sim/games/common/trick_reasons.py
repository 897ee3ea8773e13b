"""Why one card is better than another, in either trick game."""

from collections.abc import Callable, Iterator
from typing import Any

from ...cards.deck import singly, union
from ...cards.french import suit_of
from ...core.reasons import CERTAIN, LIKELY, Change, Fact, MoveClass, Reason, Topic
from ...kernel.bits import count
from .trick_notation import suit_name
from .trick_reading import TrickReading
from .tricks import partner, partner_is_winning, previous_seat

DONE, KEPT, _, RESULT = Topic
MARKED = 0.1  # the least change in a share that is told
RISKY, OFTEN, EVEN = 0.25, 0.4, 0.5  # shares
PHRASES: dict[str, Callable[[int], str]] = {
    "suit": suit_name,
    "one": lambda cards: suit_name(cards)[:-1],
    "trumps": lambda cards: "trumps" if count(cards) > 1 else "only trump",
}


class Card(Reason):
    """The kinds of fact about a card that is played."""

    # On lead.
    DRAWS_LAST_TRUMP = DONE, "draws their last trump, {cards}", "leaves them their last trump, {cards}"
    DRAWS_BEFORE_CASHING = DONE, "draws trumps before they can ruff your {kept}", "does not draw trumps"
    DRAWS_WITH_TOP = DONE, "draws trumps with the highest that is left", "does not draw trumps"
    DRAWS_FROM_LENGTH = DONE, "draws trumps, of which your side {likely} has more", "does not draw trumps"
    DRAWS = DONE, "draws a round of trumps", "does not draw trumps"
    DRAWS_FROM_TOP = DONE, "draws trumps from the top", "can lose the trick to {cards}"
    TO_PARTNER = (
        DONE,
        "leads {cards:suit} to partner, who {likely} holds {cards}",
        "misses the lead to partner in {cards:suit}",
    )
    TO_TAKER = (
        DONE,
        "leads trumps to partner, who took and so {likely} holds {cards}",
        "does not draw trumps",
    )
    DRIVES_OUT = DONE, "aims to drive out {cards}, the only {cards:one} above your {kept}", ""
    GIVES_RUFF = DONE, "gives partner a ruff {often}", "misses partner's ruff in {cards:suit}"
    INTO_VOID = (
        KEPT,
        "stays off {cards:suit}, of which {seat} has none",
        "runs into {seat}, who has no {cards:suit}",
    )
    RUFFED = KEPT, "stays off {cards:suit}, which they {likely} ruff", "gets ruffed {often}"
    CASHES_IN_TIME = DONE, "cashes {cards:rank} while it is likely to win", "risks losing {cards} later"
    CASHES = DONE, "cashes a winner in {cards:suit}", "puts off cashing your top {cards:one}"
    FORCES_TRUMP = DONE, "{likely} forces out one of their trumps cheaply", ""
    NOTHING_TO_DRAW = (
        KEPT,
        "keeps your {kept:trumps}, as they have none to draw",
        "spends a trump when they have none",
    )
    INTO_TOP = KEPT, "keeps {kept} away from {cards}", "leads into {cards}, which they {likely} hold"
    UNDERLEADS = KEPT, "avoids leading away from {kept}", "leads away from your {kept}"
    # Following.
    WINS = DONE, "makes sure of the trick", "{likely} loses the trick"
    CAPTURES = DONE, "wins the trick, with {cards} in it", "{likely} lets them have {cards}"
    RUFFS = DONE, "ruffs, and wins the trick", "{likely} loses the trick"
    SECURES = DONE, "makes sure of the trick", "wins the trick only {often}"
    CONTESTS = DONE, "wins your side the trick {often}", "{likely} loses the trick"
    TRIES_RUFF = DONE, "ruffs, and wins your side the trick {often}", "{likely} loses the trick"
    BANKS = DONE, "{likely} brings {cards:rank} home now", "risks losing {cards} later"
    FINESSES = (
        DONE,
        "finesses against {cards}, and keeps {kept} over it",
        "passes up the finesse against {cards}",
    )
    IS_ENOUGH = DONE, "{likely} wins without spending {kept}", "spends a higher card than is needed"
    RUFFS_LOW = DONE, "{likely} wins with a ruff that saves {kept}", "ruffs higher than is needed"
    LOADS = (
        DONE,
        "puts {cards:rank} on a trick that partner {likely} wins",
        "misses the chance to give partner {cards}",
    )
    LEAVES_TO_PARTNER = DONE, "leaves the trick to partner", "overtakes partner, who {likely} wins anyway"
    SPARES_RUFF = DONE, "leaves the trick to partner", "ruffs a trick that partner {likely} wins anyway"
    OVERTAKES = DONE, "overtakes partner, so that you lead", "leaves partner on lead"
    GIVES_NOTHING = (
        DONE,
        "gives away nothing on a trick that is {likely} lost",
        "puts {kept:rank} on a trick that is {likely} lost",
    )
    GIVES_LESS = (
        DONE,
        "keeps {kept} out of a trick that is {likely} lost",
        "puts {kept:rank} on a trick that is {likely} lost",
    )
    DUCKS = KEPT, "saves {kept} for a richer trick", "spends {kept:rank} on a trick with little in it"
    SECOND_HAND_LOW = DONE, "leaves the trick to partner, who plays last", ""
    # Either.
    EXITS = DONE, "risks only a small card", "risks {cards:rank}"
    VOIDS = DONE, "empties your {cards:suit}, so that you can ruff them", ""
    GUARDS = KEPT, "keeps {kept} guarded", "leaves {kept} unguarded"
    KEEPS_WINNER = KEPT, "keeps {kept}, the top {kept:one} left", "uses up the top {kept:one}"
    KEEPS_RUFF = (
        KEPT,
        "keeps your {kept:trumps} to ruff {cards:suit}",
        "spends a trump that could ruff {cards:suit}",
    )
    KEEPS_TRUMP = KEPT, "keeps your {kept:trumps} for later", "spends a trump"
    KEEPS_HIGHER = KEPT, "keeps {kept} for later", "parts with the higher {kept:one}"
    SAVES = (
        RESULT,
        "brings your {cards} home more often ({often})",
        "brings your {cards} home less often ({often})",
    )
    CATCHES = (
        RESULT,
        "wins your side {cards} more often ({often})",
        "wins your side {cards} less often ({often})",
    )


def lost(change: Change) -> Change:
    """Return the shares of the worlds in which something does not happen."""
    return Change(1 - change.better, 1 - change.worse, -change.gain)


class Trick(TrickReading):
    """Finds the facts that tell two cards apart."""

    def facts(self) -> Iterator[Fact]:
        """Yield what speaks for the better card, with the most telling first."""
        if self.view.place:
            yield from self._for_the_trick()
            yield from self._with_partner()
            yield from self._against_waste()
        else:
            yield from self._trump_leads()
            yield from self._good_leads()
            yield from self._bad_leads()
        yield from self._for_the_hand()
        yield from self._for_the_prizes()

    def _trump_leads(self) -> Iterator[Fact]:
        view, card, trumps = self.view, self.contrast.better, self.out & self.view.trumps
        if not card & view.trumps or self.contrast.effect("they_have_trumps").better < EVEN:
            return
        if self.contrast.worse & view.trumps:
            threat = self.highest(self.above(self.contrast.worse) & self.still_to_come)
            if threat and not self.above(card):
                yield Fact(Card.DRAWS_FROM_TOP, threat)
            return
        winners = union(one for one in singly(view.hand & self.prizes & ~view.trumps) if not self.above(one))
        safer = union(one for one in singly(winners) if self.comes_home(one).gain >= MARKED / 2)
        longer = self.contrast.effect("we_have_more_trumps")
        is_theirs = count(trumps) == 1 and self.held_by("their_cards", trumps, *self.opponents) is CERTAIN
        if is_theirs and not self.above(card):
            yield Fact(Card.DRAWS_LAST_TRUMP, trumps)
        elif safer and (longer.better >= EVEN or not self.above(card)):
            yield Fact(Card.DRAWS_BEFORE_CASHING, kept=safer)
        elif not self.above(card):
            yield Fact(Card.DRAWS_WITH_TOP)
        elif fact := self._to_partner() or self._drives_out():
            yield fact
        elif longer.better >= LIKELY:
            yield Fact(Card.DRAWS_FROM_LENGTH, change=longer)
        elif self.taker not in self.opponents:  # a defender's small trump is a safe exit, and no attack
            yield Fact(Card.DRAWS)

    def _to_partner(self) -> Fact | None:
        view, card = self.view, self.contrast.better
        top = self.highest(self.above(card))
        if not top or self.contrast.worse & suit_of(card) or self.wins.better < LIKELY:
            return None
        held = self.held_by("partners_cards", top, partner(view))
        is_from_bid = (
            top & view.trumps
            and self.contrast.effect("they_have_trumps").better >= LIKELY
            and self.taker == partner(view)
            and held is not CERTAIN
        )
        return (
            Fact(Card.TO_TAKER if is_from_bid else Card.TO_PARTNER, top, held)
            if held.better >= LIKELY
            else None
        )

    def _drives_out(self) -> Fact | None:
        card, top = self.contrast.better, self.above(self.contrast.better)
        kept = self.highest(self.view.hand & suit_of(card) & ~card)
        is_next = kept and count(top) == 1 and self.above(kept) == top and self.is_counted
        is_news = not self.contrast.worse & suit_of(card) or self.above(self.contrast.worse) != top
        if is_next and is_news and self.held_by("their_cards", top, *self.opponents).better > EVEN:
            return Fact(Card.DRIVES_OUT, top, kept=kept)
        return None

    def _good_leads(self) -> Iterator[Fact]:
        contrast, card = self.contrast, self.contrast.better
        ruff, ruffed = contrast.effect("partner_trumps"), contrast.effect("is_trumped")
        if ruff.better >= OFTEN and ruff.gain >= 2 * MARKED and not contrast.worse & suit_of(card):
            yield Fact(Card.GIVES_RUFF, card, ruff)
        is_alike = contrast.worse & suit_of(card) and not self.above(contrast.worse)
        if not (self.above(card) or is_alike) and self.wins.better >= LIKELY:
            if card & self.prizes and self.comes_home(card).gain >= MARKED / 2:
                yield Fact(Card.CASHES_IN_TIME, card)
            elif self.wins.gain >= MARKED and ruff.better < MARKED:
                yield Fact(Card.CASHES, card)
        if fact := self._to_partner() or self._drives_out():
            yield fact
        if ruffed.better >= LIKELY and ruffed.gain >= MARKED and not card & self.prizes:
            yield Fact(Card.FORCES_TRUMP, change=ruffed)

    def _bad_leads(self) -> Iterator[Fact]:
        view, better, card = self.view, self.contrast.better, self.contrast.worse
        ruffed, suit = self.contrast.effect("is_trumped"), suit_of(card) & self.deck
        if ruffed.worse >= RISKY and ruffed.gain <= -MARKED and not better & suit:
            void = next((seat for seat in self.opponents if not suit & self.may_hold(seat)), -1)
            is_void = void >= 0 and ruffed.worse >= EVEN
            yield (
                Fact(Card.INTO_VOID, card, seat=view.seats[void])
                if is_void
                else Fact(Card.RUFFED, card, Change.both(ruffed.worse))
            )
        if card & view.trumps and not better & suit and not suit & self.may_hold(*self.opponents):
            yield Fact(Card.NOTHING_TO_DRAW, kept=view.hand & view.trumps)
        if card & self.prizes and (top := self.highest(self.above(card))) and self.wins.worse < EVEN:
            held = self.held_by("their_cards", top, *self.opponents)
            if held.worse >= LIKELY and self.comes_home(card).gain > 0:
                yield Fact(Card.INTO_TOP, top, held, kept=card)
        prize = self.highest(view.hand & suit) & self.prizes & ~view.trumps
        if (
            prize
            and self.above(prize) != self.above(card)
            and not better & (suit | view.trumps)
            and self.comes_home(prize).gain >= 0
        ):
            yield Fact(Card.UNDERLEADS, kept=prize)
        if card & self.prizes and not better & self.prizes and self.wins.worse < LIKELY:
            yield Fact(Card.EXITS, card)

    def _for_the_trick(self) -> Iterator[Fact]:
        view, card, worse, wins = self.view, self.contrast.better, self.contrast.worse, self.wins
        if not self.leads_trick(card):
            return
        is_ruff = card & view.trumps and not card & view.led
        is_given_up, missing = 1 - wins.worse >= LIKELY, self.above(card)
        is_tenace = count(missing) == 1 and self.outranks(worse, missing) and card & view.led & self.prizes
        if (
            view.place == 2
            and self.is_counted
            and is_tenace
            and missing & self.still_to_come
            and missing & self.may_hold(previous_seat(view))
        ):
            yield Fact(Card.FINESSES, missing, kept=worse)
        if self.is_sure(card) and is_given_up:
            spoils = view.trick & self.prizes
            reason = Card.CAPTURES if spoils else Card.RUFFS if is_ruff else Card.WINS
            yield Fact(reason, spoils, lost(wins))
        elif self.is_sure(card) and wins.gain >= MARKED:
            yield Fact(Card.SECURES, change=wins)
        elif card & self.prizes and wins.better >= LIKELY and self.comes_home(card).gain >= MARKED:
            yield Fact(Card.BANKS, card, wins)
        elif wins.gain >= MARKED:
            yield Fact(
                Card.TRIES_RUFF if is_ruff else Card.CONTESTS, change=Change(wins.better, 1 - wins.worse)
            )
        if self.is_stronger(worse, card) and wins.better >= max(LIKELY, wins.worse - MARKED):
            # In second hand, the side's chance of the trick may be partner's, and not this card's.
            if view.place > 1 or is_ruff or not missing:
                yield Fact(Card.RUFFS_LOW if is_ruff else Card.IS_ENOUGH, change=wins, kept=worse)
            else:
                yield Fact(Card.SECOND_HAND_LOW)

    def _with_partner(self) -> Iterator[Fact]:
        view, card, worse, wins = self.view, self.contrast.better, self.contrast.worse, self.wins
        is_partners = partner_is_winning(view)
        if self.leads_trick(card):
            if is_partners and view.place == 3 and not self.leads_trick(worse):
                yield Fact(Card.OVERTAKES)
            return
        ours = Change.both(wins.better)
        if wins.better >= (EVEN if card & self.prizes else LIKELY) and self.worth(card) > self.worth(worse):
            yield Fact(Card.LOADS, card, ours)
        if self.leads_trick(worse) and is_partners and wins.better >= LIKELY:
            is_ruff = worse & view.trumps and not worse & view.led
            yield Fact(Card.SPARES_RUFF if is_ruff else Card.LEAVES_TO_PARTNER, change=ours)
        elif self.leads_trick(worse) and view.place == 1 and wins.better >= OFTEN:
            yield Fact(Card.SECOND_HAND_LOW)

    def _against_waste(self) -> Iterator[Fact]:
        view, better, card, wins = self.view, self.contrast.better, self.contrast.worse, self.wins
        theirs = 1 - wins.worse
        if (
            self.worth(card) > self.worth(better)
            and theirs >= LIKELY
            and (self.is_lost(card) or wins.gain <= 0)
        ):
            is_free = not self.worth(better) and wins.better <= 1 - LIKELY
            change = lost(wins) if is_free else Change.both(theirs)
            yield Fact(Card.GIVES_NOTHING if is_free else Card.GIVES_LESS, change=change, kept=card)
        elif card & self.prizes and not (self.worth(better) or self.leads_trick(card)) and theirs >= RISKY:
            yield Fact(Card.EXITS, card)
        is_spent = self.leads_trick(card) and not self.leads_trick(better)
        is_strong = card & view.trumps or not self.above(card)
        if is_spent and is_strong and not (view.trick | better) & self.prizes:
            yield Fact(Card.DUCKS, kept=card)

    def _unguarded(self, card: int) -> int:
        """Return a prize that a card leaves too few cards to wait with, while the higher ones fall."""
        rest = self.view.hand & suit_of(card) & ~card
        higher = singly(rest & self.prizes & self.beaters(card))
        bared = union(prize for prize in higher if count(rest) == count(self.above(prize)))
        return 0 if self.view.place and card & self.view.led else self.highest(bared)

    def _ruffable(self) -> int:
        """Return the cards out in the longest side suit that the hand lacks, if it is sure to have any."""
        view = self.view
        shut = view.hand | view.trumps | view.led * (view.place > 0)
        voids = (self.out & suit for suit in map(suit_of, singly(self.out)) if not suit & shut)
        cards = max(voids, key=count, default=0)
        return cards if count(cards) > 1 + self.forgotten else 0

    def _for_the_hand(self) -> Iterator[Fact]:
        view, better, worse = self.view, self.contrast.better, self.contrast.worse
        suit, trumps = suit_of(better), view.hand & view.trumps
        is_followed = view.place and better & view.led
        is_alone = view.hand & suit == better and count(view.hand & suit_of(worse)) > 1
        comes_again = self.is_counted and count(self.out & suit) > (1 if view.place else 3)
        if is_alone and comes_again and trumps and not (better & trumps or is_followed):
            yield Fact(Card.VOIDS, better)
        if not worse & suit and (prize := self._unguarded(worse)) and self.comes_home(prize).gain > 0:
            yield Fact(Card.GUARDS, kept=prize)
        is_top = not self.above(worse) and not self.beaters(worse) & suit_of(worse) & view.hand
        is_wasted = view.place or self.comes_home(worse).gain > 0
        if is_top and self.out & suit_of(worse) and (self.above(better) if worse & suit else is_wasted):
            yield Fact(Card.KEEPS_WINNER, kept=worse)
        if worse & trumps and not better & trumps:
            ruffable = self._ruffable()
            yield Fact(Card.KEEPS_RUFF if ruffable else Card.KEEPS_TRUMP, ruffable, kept=trumps)
        if self.is_stronger(worse, better):
            yield Fact(Card.KEEPS_HIGHER, kept=worse)

    def _for_the_prizes(self) -> Iterator[Fact]:
        in_play = self.view.hand | self.out * self.is_counted  # a forgotten card may have been won already
        changes = {card: self.comes_home(card) for card in singly(self.prizes & in_play)}
        # A player can see why a card comes home only if one of the moves touches its suit.
        ours, theirs = suit_of(self.contrast.better), suit_of(self.contrast.worse)
        touched = self.view.hand & (ours | theirs) | self.out & ours & self.view.led
        card = max(
            singly(touched & union(changes)), key=lambda one: changes[one].gain * self.worth(one), default=0
        )
        # A card that comes home only in the place of another explains nothing.
        total = sum((one.better - one.worse) * self.worth(prize) for prize, one in changes.items())
        if card and changes[card].gain >= MARKED and total >= changes[card].gain * self.worth(card) / 2:
            yield Fact(Card.SAVES if card & self.view.hand else Card.CATCHES, card, changes[card])


def card_classes(view: Any, small: int) -> Iterator[MoveClass]:
    """Yield the classes of cards that players name. The `small` ones count for nothing."""
    is_void = view.place and not view.hand & view.led
    plain = small & ~view.trumps
    yield MoveClass(plain, "small card")
    yield MoveClass(view.trumps, "trump", "ruff" if is_void else "" if view.place else "lead trumps")
    for suit in dict.fromkeys(map(suit_of, singly(view.hand & ~view.trumps))):
        yield MoveClass(suit & plain, f"small {suit_name(suit)[:-1]}")
        yield MoveClass(suit, suit_name(suit)[:-1], "" if view.place else f"lead {suit_name(suit)}")
    if not view.place or is_void:
        yield MoveClass(~view.trumps, "card but a trump")
