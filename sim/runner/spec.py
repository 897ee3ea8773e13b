"""What is to be played: game, rules, players and seed. With a deal's number, that fixes every move."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from ..core.game import Game
from ..core.player import Player
from ..core.rules import Rules, RulesLike, read_rules
from ..core.table import Table, new_states, read_dealer
from ..errors import InputError, unknown
from ..games import find_game
from ..players.specs import PlayersLike, read_players
from ..text.values import MAX_SEED, read_count, whole_number
from .starts import Start

Fixed: TypeAlias = Mapping[int | str, Any] | None


@dataclass(frozen=True, eq=False)
class Spec:
    game: Game
    rules: Rules
    players: tuple[Player, ...]  # one for each side
    seed: int = 0
    whole_match: bool = False  # whether a unit is a match, or a lone first deal
    pins: tuple[int, ...] = ()  # the cards fixed in each pile of the first deal
    dealer: int = -1  # of the first deal, if fixed
    start: Start | None = None

    def __post_init__(self) -> None:
        for player in self.players:
            player.note_other_rules(self.rules)

    @property
    def sides(self) -> int:
        return self.game.sides(self.rules)

    @property
    def unit(self) -> str:
        return "match" if self.whole_match else "deal"

    @property
    def units(self) -> str:
        return "matches" if self.whole_match else "deals"

    def seating(self, players: PlayersLike) -> "Spec":
        """Return a spec with the same cards and other players."""
        return replace(self, players=read_players(self.game, players, self.sides))

    def check_recordable(self) -> None:
        if self.start:
            raise InputError("Play from a start has no record, which would need all the moves of its match.")

    def new_table(self) -> Table:
        self.check_recordable()
        return Table(self.game, self.rules, self.new_states().tobytes())

    def new_states(self, copies: int = 1) -> np.ndarray:
        states = new_states(self.game, self.rules, copies)
        states["pinned_dealer"], states["pinned"] = self.dealer, any(self.pins)
        states["pins"][:, : len(self.pins)] = self.pins
        return states

    def views_with_rules(self) -> np.ndarray:
        """Return views that hold the rules of play. A start's `deals_left` changes the option `rounds`."""
        return self.start.views if self.start else self.new_states()["seen"]

    def openings(self, first: int, count: int) -> np.ndarray:
        """Return the states that these units start from, or none if they start afresh."""
        return self.start.openings(self.seed, first, count) if self.start else np.zeros(0, self.game.state)


def _read_pins(game: Game, rules: Rules, fixed: dict[str, Any], dealer: int) -> tuple[int, ...]:
    seats = game.notation.seats_in_play(rules, dealer)
    if not fixed:
        return ()
    if len(seats) > 4:
        raise InputError("Fix the 'dealer' too: that decides which seats play.")
    piles = {str(seat): pile for pile, seat in enumerate(seats)}
    piles |= {} if game.turned_pile is None else {"turned": game.turned_pile}
    deck = Table(game, rules).deck
    pins = [0] * game.state["pins"].shape[0]
    for place in fixed:
        if place not in piles:
            known = [*piles, "dealer"] if game.dealers(rules) else piles
            raise unknown("seat in play or place", place, known, "to fix in the first deal")
    for place, pile in zip(fixed, deck.piles(fixed.values()), strict=True):
        pins[piles[place]] = cards = deck.gather(pile, beside=sum(pins))
        most = 1 if place == "turned" else max(game.hand_sizes)
        if cards.bit_count() > most:
            raise InputError(f"{cards.bit_count()} cards are fixed for '{place}', which gets only {most}.")
    longer = sum(cards.bit_count() > min(game.hand_sizes) for cards in pins)
    if longer and longer > deck.mask.bit_count() - game.stock_size - len(seats) * min(game.hand_sizes):
        raise InputError(f"Too many seats are fixed with more than {min(game.hand_sizes)} cards.")
    return tuple(pins)


def make_spec(
    game: str | Game,
    players: PlayersLike = "heuristic",
    *,
    rules: RulesLike = None,
    seed: int | str = 0,
    whole_match: bool = False,
    fixed: Fixed = None,
) -> Spec:
    """Check what the user gave, and return its spec. `fixed` is like {0: "JH 9H", "dealer": 3}."""
    game = find_game(game)
    options = read_rules(game, rules)
    places = {str(place).strip().lower(): value for place, value in (fixed or {}).items()}
    dealer = read_dealer(game, options, places.pop("dealer")) if "dealer" in places else -1
    return Spec(
        game,
        options,
        read_players(game, players, game.sides(options)),
        whole_number(seed, "The seed", 0, MAX_SEED),
        whole_match,
        _read_pins(game, options, places, dealer),
        dealer,
    )


def read_size(deals: int | str | None, matches: int | str | None, default: int) -> tuple[int, bool]:
    """Return how many units to play, and whether they are whole matches. The default is in lone deals."""
    if deals is not None and matches is not None:
        raise InputError("Give a number of deals or a number of matches, not both.")
    if matches is not None:
        return read_count(matches, "The number of matches"), True
    return read_count(default if deals is None else deals, "The number of deals"), False
