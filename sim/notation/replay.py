"""Replaying a record: everything is worked out again from its cards and moves, and checked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import numpy as np

from ..core.game import Game
from ..core.rules import read_rules
from ..core.table import BUFFER_SIZE, Table, checked_move, new_states, read_dealer
from ..errors import InputError, by_name, located, quoted
from ..games import game_on_file
from ..text.files import check_format_in
from .writer import RECORD_FORMAT, Record, move_words, write_deal

RECORD_KEYS = ("format", "game", "rules", "rounds", "total", "players", "seed", "number")
DEAL_KEYS = ("dealer", "hands", "stock", "moves", "score")


@dataclass
class Step:
    seat: int
    move: str
    legal: list[str]


@dataclass
class Round:
    cards: Record  # the dealer, hands and stock
    steps: list[Step] = field(default_factory=list)
    score: list[int] | None = None
    columns: dict[str, Any] = field(default_factory=dict)  # once it is finished
    worths: list[int] = field(default_factory=list)  # the same, by side


@dataclass
class Replay:
    """What `replay` gives: the `rounds` with their steps and scores, and the `table` where they stop."""

    table: Table  # as it stands where the record stops
    rounds: list[Round]

    def as_dict(self) -> dict[str, Any]:
        """The value that `tefuda replay --json` prints."""
        rounds = [{"steps": [vars(step) for step in deal.steps], "score": deal.score} for deal in self.rounds]
        return {"rounds": rounds, "total": self.table.total, "winners": self.table.winners}


def _fields(entry: object, keys: tuple[str, ...], what: str) -> Record:
    if not isinstance(entry, Mapping):
        raise InputError(f"{what.capitalize()} must be a JSON object with the keys {', '.join(keys)}.")
    fields = entry if set(entry) <= set(keys) else by_name("key", entry.items(), keys, f"in {what}")
    return {key: value for key, value in fields.items() if value is not None}


def _texts(value: object, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"'{name}' must be a list of texts, not {quoted(value)}.")
    return value


def _check(entry: Record, name: str, actual: list[int] | None) -> None:
    if entry.get(name, actual) != actual:
        found = f"the moves give {actual}" if actual else "the deal is not finished"
        raise InputError(f"'{name}' is {quoted(entry[name])}, but {found}. Correct it or leave it out.")


def _set_dealer(table: Table, entry: Record) -> int:
    game, view = table.game, table.look()
    if "dealer" not in entry:
        if game.dealers(table.rules) and not view.deal:
            raise InputError("'dealer' is missing. Give the dealer's seat.")
        return view.dealer
    if entry["dealer"] == view.dealer >= 0 and type(entry["dealer"]) is int:
        return view.dealer
    dealer = read_dealer(game, table.rules, entry["dealer"])
    if view.deal and dealer != view.dealer:
        raise InputError(f"The dealer must be seat {view.dealer} after the deal before, not {dealer}.")
    table.states["seen"]["dealer"] = dealer
    return dealer


def _lay_out(table: Table, entry: Record) -> None:
    game, deck = table.game, table.game.deck
    seats, playing = (
        game.seats(table.rules),
        game.notation.seats_in_play(table.rules, _set_dealer(table, entry)),
    )
    if not isinstance(entry.get("stock", ""), str | list):
        raise InputError("'stock' must be a text of cards, with spaces between.")
    *hands, stock = deck.piles([*_texts(entry.get("hands"), "hands"), entry.get("stock", "")])
    if len(hands) != seats:
        raise InputError(f"'hands' must have {seats} entries, one for each seat, not {len(hands)}.")
    for seat, hand in enumerate(hands):
        sizes = game.hand_sizes if seat in playing else (0,)
        if len(hand) not in sizes:
            raise InputError(
                f"Seat {seat} has {len(hand)} cards, but is dealt {' or '.join(map(str, sizes))}."
            )
    if len(stock) != game.stock_size:
        raise InputError(f"'stock' has {len(stock)} cards, but must have {game.stock_size}.")
    if missing := deck.mask ^ deck.gather(card for pile in [*hands, stock] for card in pile):
        raise InputError(f"The whole deck must be dealt, but {deck.write(missing)} is missing.")
    game.notation.lay_out(table.state, [deck.gather(hands[seat]) for seat in playing], stock)


def _spelt(game: Game, text: str, move: int) -> str:
    """A move keeps the record's own order of cards, where it is already spelt the usual way."""
    words = move_words(game, move)
    return text if text == words or sorted(text.split(" ")) == sorted(words.split(" ")) else words


@lru_cache(maxsize=1 << 14)
def _read_alone(game: Game, text: str) -> tuple[int, str]:
    """The move and its words; or 0, if the text is no move, or must be read at the table."""
    try:
        move = game.notation.read_move(text)
    except InputError:
        return 0, ""
    return move, _spelt(game, text, move)


@dataclass(frozen=True)
class Trace:
    """A deal as the rules made its moves."""

    moves: list[int]
    words: list[str]
    states: np.ndarray  # before each move, and after the last
    choices: np.ndarray  # for each move: how many there were, and then those

    def steps(self, game: Game) -> Iterator[Step]:
        seen, choices = self.states["seen"], iter(self.choices.data)
        seats = seen["seats"][np.arange(len(seen)), seen["seat"]].tolist()
        write = partial(move_words, game)
        for seat, words in zip(seats, self.words, strict=False):
            yield Step(seat, words, list(map(write, islice(choices, next(choices)))))


def _trace(table: Table, texts: list[str]) -> Trace:
    game, start = table.game, table.states.tobytes()
    read = [_read_alone(game, text) for text in texts[:BUFFER_SIZE]]
    moves = [move for move, _ in read]
    while True:
        states, choices = table.retrace(moves)
        if (made := len(states) - 1) == len(texts):
            return Trace(moves, [words for _, words in read], states, choices)
        with located(f"move {made + 1}"):
            moves[made] = checked_move(table, texts[made])
        read[made] = moves[made], _spelt(game, texts[made], moves[made])
        table.restore(start)


def open_record(record: Mapping[str, Any]) -> tuple[Table, Record]:
    """A table at the start of the record's match, and its checked fields."""
    if isinstance(record, Mapping):
        check_format_in(record, RECORD_FORMAT, "a record")
    fields = _fields(record, RECORD_KEYS, "a record")
    if "game" not in fields or not isinstance(fields.get("rounds"), list):
        raise InputError("A record needs its 'game', and a list of 'rounds'.")
    if not isinstance(fields.get("rules", {}), Mapping):
        raise InputError("'rules' must map option names to values, as in {\"rounds\": 6}.")
    game = game_on_file(fields["game"])
    rules = read_rules(game, fields.get("rules"))
    table = Table(game, rules, new_states(game, rules))
    table.start_match()
    return table, fields


def trace_deals(table: Table, fields: Record) -> Iterator[tuple[Round, Trace]]:
    """Each deal of an opened record, without its steps. The table is left where that deal stops."""
    deal = None
    for number, given in enumerate(fields["rounds"], 1):
        with located(f"deal {number}"):
            if deal and deal.score is None:
                raise InputError(f"Deal {number - 1} is not finished, so no deal can follow. Add its moves.")
            if deal and not table.goes_on:
                raise InputError(f"The match ended with deal {number - 1}. Start a new record.")
            if deal:
                table.next_deal()
            _lay_out(table, entry := _fields(given, DEAL_KEYS, "a deal"))
            table.start_deal()
            deal, trace = Round(write_deal(table)), _trace(table, _texts(entry.get("moves", []), "moves"))
            if not table.legal():
                deal.score, deal.columns = table.settle(), table.columns()
                deal.worths = [table.worth(side) for side in range(len(deal.score))]
            _check(entry, "score", deal.score)
        yield deal, trace
    _check(fields, "total", table.total)


def positions_in(table: Table, trace: Trace) -> Iterator[tuple[Table, int]]:
    """A new table before each move of a deal, and the move."""
    for place, move in enumerate(trace.moves):
        yield Table(table.game, table.rules, trace.states[place : place + 1].copy()), move


def replay(record: Mapping[str, Any], before_move: Callable[[Table, int], None] | None = None) -> Replay:
    """Work a record out again from its cards and moves. One that breaks a rule is refused.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.
        before_move: Called with the table and each move that is about to be made.

    >>> record = next(records("kanpai", matches=1))
    >>> replay(record).as_dict()["total"] == record["total"]
    True
    """
    table, fields = open_record(record)
    result = Replay(table, [])
    for deal, trace in trace_deals(table, fields):
        deal.steps = list(trace.steps(table.game))
        result.rounds.append(deal)
        if before_move:
            for before, move in positions_in(table, trace):
                before_move(before, move)
    return result
