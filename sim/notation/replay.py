"""Replaying a record: everything is worked out again from its cards and moves, and checked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import Any

from ..core.game import Game
from ..core.rules import read_rules
from ..core.table import BUFFER_SIZE, Table, checked_move, read_dealer
from ..errors import InputError, by_name, located, quoted
from ..games import game_on_file
from ..runner.match import Deal, Match
from ..text.files import check_format_in
from .writer import RECORD_FORMAT, Record, move_writer, write_cards

RECORD_KEYS = ("format", "game", "rules", "rounds", "total", "players", "seed", "number")
DEAL_KEYS = ("dealer", "hands", "stock", "moves", "score")


@dataclass
class Step:
    """One move of a replayed deal, with the choices that its seat had."""

    seat: int
    move: str
    legal: list[str]


@dataclass
class Round:
    """One replayed deal. Its score, columns and worths are filled in only if it is finished."""

    cards: Record  # the dealer, hands and stock
    steps: list[Step] = field(default_factory=list)
    score: list[int] | None = None
    columns: dict[str, Any] = field(default_factory=dict)
    worths: list[int] = field(default_factory=list)  # by side


@dataclass
class Replay:
    """The result of `replay`: a record whose every move has been checked.

    Attributes:
        table: The table at the point where the record stops.
        rounds: An entry for each deal, with its `steps` and its `score`.
    """

    table: Table
    rounds: list[Round]

    def as_dict(self) -> dict[str, Any]:
        """Return the value that `tefuda replay --json` prints."""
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
    game, deck = table.game, table.deck
    seats = game.seats(table.rules)
    playing = game.notation.seats_in_play(table.rules, _set_dealer(table, entry))
    if not isinstance(entry.get("stock", ""), str | list):
        raise InputError("'stock' must be a text of cards, with spaces between.")
    *hands, stock = deck.piles([*_texts(entry.get("hands"), "hands"), entry.get("stock", "")])
    if len(hands) != seats:
        raise InputError(f"'hands' must have {seats} entries, one for each seat, not {len(hands)}.")
    least = min(game.hand_sizes)
    spare = max(deck.mask.bit_count() - game.stock_size - least * len(playing), 0)
    for seat, hand in enumerate(hands):
        sizes = [size for size in game.hand_sizes if size <= least + spare] if seat in playing else [0]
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
    """Return a move's usual spelling, or the record's own if that differs only in the order of the cards."""
    words = move_writer(game)(move)
    return text if text == words or sorted(text.split(" ")) == sorted(words.split(" ")) else words


def _read_alone(game: Game, text: str) -> tuple[int, str]:
    """Return the move and its spelling. The move is 0 if the text cannot be read without the position."""
    try:
        move = game.notation.read_move(text)
    except InputError:
        return 0, ""
    return move, _spelt(game, text, move)


@cache
def _move_reader(game: Game) -> Callable[[str], tuple[int, str]]:
    return lru_cache(maxsize=1 << 14)(partial(_read_alone, game))


def _follow(match: Match, texts: list[str]) -> list[str]:
    """Make a deal's recorded moves, and return how each is spelt."""
    read = list(map(_move_reader(match.game), texts[:BUFFER_SIZE]))
    moves, deal = [move for move, _ in read], match.deals[-1]
    match.follow(moves)
    while (made := len(deal.moves)) < len(texts):
        with located(f"move {made + 1}"):
            moves[made] = checked_move(match.table, texts[made])
        read[made] = moves[made], _spelt(match.game, texts[made], moves[made])
        match.follow(moves[made:])
    return [words for _, words in read]


def record_fields(record: Mapping[str, Any]) -> Record:
    """Return a record's fields under their usual names, after checking its format and its keys."""
    if isinstance(record, Mapping):
        check_format_in(record, RECORD_FORMAT, "a record")
    fields = _fields(record, RECORD_KEYS, "a record")
    if "game" not in fields or not isinstance(fields.get("rounds"), list):
        raise InputError("A record needs its 'game', and a list of 'rounds'.")
    if not isinstance(fields.get("rules", {}), Mapping):
        raise InputError("'rules' must map option names to values, as in {\"rounds\": 6}.")
    return fields


def open_record(record: Mapping[str, Any], seed: int = 0, number: int = 0) -> tuple[Match, Record]:
    """Return the record's match before its first deal, and the record's fields."""
    fields = record_fields(record)
    game = game_on_file(fields["game"])
    rules = read_rules(game, fields.get("rules"))
    return Match.start(Table(game, rules), seed, number), fields


def replay_deals(match: Match, fields: Record) -> Iterator[tuple[Deal, list[str]]]:
    """Play an opened record into its match. Yield each deal, with the record's spelling of its moves."""
    for number, given in enumerate(fields["rounds"], 1):
        with located(f"deal {number}"):
            if match.is_in_deal:
                raise InputError(f"Deal {number - 1} is not finished, so no deal can follow. Add its moves.")
            if match.is_over:
                raise InputError(f"The match ended with deal {number - 1}. Start a new record.")
            entry = _fields(given, DEAL_KEYS, "a deal")
            match.deal(partial(_lay_out, entry=entry))
            deal, spellings = match.deals[-1], _follow(match, _texts(entry.get("moves", []), "moves"))
            _check(entry, "score", deal.result.score if deal.result else None)
        yield deal, spellings
    _check(fields, "total", match.table.total)


def read_match(record: Mapping[str, Any], seed: int = 0, number: int = 0) -> Match:
    """Return the match where a record stops. Any later cards are those of the seed's match of this number."""
    match, fields = open_record(record, seed, number)
    for _ in replay_deals(match, fields):
        pass
    return match


def _round(deal: Deal, spellings: list[str]) -> Round:
    write = move_writer(deal.game)
    steps = [
        Step(seat, words, list(map(write, choices)))
        for (seat, choices), words in zip(deal.trace().turns(), spellings, strict=True)
    ]
    if result := deal.result:
        return Round(write_cards(deal), steps, result.score, result.columns, result.worths)
    return Round(write_cards(deal), steps)


def replay(record: Mapping[str, Any], before_move: Callable[[Table, int], None] | None = None) -> Replay:
    """Work a record out again from its cards and moves. One that breaks a rule is refused.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.
        before_move: Called with the table and each move that is about to be made.

    >>> record = next(records("kanpai", matches=1))
    >>> replay(record).as_dict()["total"] == record["total"]
    True
    """
    (match, fields), rounds = open_record(record), []
    for deal, spellings in replay_deals(match, fields):
        rounds.append(_round(deal, spellings))
        if before_move:
            for table, move in deal.positions():
                before_move(table, move)
    return Replay(match.table, rounds)
