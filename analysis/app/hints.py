"""Advice and the places of the unseen cards, as the screens show them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sim.live import Follower
from sim.notation import Position
from sim.runner import Workers, make_spec

from ..advice.advise import Advice, advice_steps
from ..advice.card_locations import locate_cards
from ..advice.values import ROLLOUT_PLAYER
from ..stats.intervals import Estimate
from .endpoints import Json
from .narration import SUITS, move_words
from .seats import Seats

LOCATION_WORLDS = 640
COLUMNS = 9  # of the cards that are out, unless each suit has its row


def costs_in_words(costs: Sequence[tuple[Estimate, Estimate | None]]) -> tuple[list[str], bool]:
    """Return how far each option is behind the best, given its cost in the deal and in the match.

    They are in the chance of winning the match, unless that hardly differs. Also return which it is.
    """
    is_for_match = any(win and abs(win.mean) >= 0.0005 for _, win in costs)
    amounts = [max(100 * win.mean if win and is_for_match else cost.mean, 0) for cost, win in costs]
    figures = (f"{'−' * (amount >= 0.05)}{amount:.{int(amount < 9.95)}f}" for amount in amounts)
    return [figure + "%" * is_for_match for figure in figures], is_for_match


def unit_words(is_for_match: bool, seats: Seats) -> str:
    unit = "the chance of winning the match" if is_for_match else seats.game.value
    return f"Each figure is what a move loses against the best, in {unit}."


def _plain_reason(advice: Advice) -> str:
    """Return what to say of a move that no fact about the cards explains."""
    if len(advice.options) == 1:
        return "It is the only move."
    if advice.hardly_matters:
        return "It hardly matters."
    return "No other move does clearly better when the deal is played out."


def _shown(advice: Advice, seats: Seats) -> Json:
    best, game = advice.options[0], seats.game
    move = game.notation.read_move(best.move)
    texts, is_for_match = costs_in_words([(option.gap, option.win_gap) for option in advice.options])
    options = [
        {
            "move": option.move,
            "cost": "best" if option is best else text,
            "grade": "best" if option is best else "good" if option.close else "worse",
            "reason": seats.with_names(option.reason),
        }
        for option, text in zip(advice.options, texts, strict=True)
    ]
    return {
        "action": move_words(game, move) if game.notation.move_parts(move)[1] in SUITS else advice.action,
        "reason": seats.with_names(advice.reason) or _plain_reason(advice),
        "rule": advice.rule.words if advice.rule else "",
        "chance": best.win.mean if best.win else None,
        "options": options,
        "unit": unit_words(is_for_match, seats),
        "progress": advice.progress,
    }


def advice_lines(position: Position, seats: Seats, workers: Workers) -> Iterator[Json]:
    """Yield ever better advice. No work is done after the caller stops asking."""
    return ({"advice": _shown(advice, seats)} for advice in advice_steps(position, workers=workers))


def cards_out(follower: Follower) -> list[list[Json]]:
    """Return the keys whose cards are still out, in the pad's rows, each with how many are left."""
    left = Counter(map(follower.key, follower.unseen(follower.hand, follower.gone)))
    rows = [[{"key": key, "left": left[key]} for key in row if left[key]] for row in follower.layout()]
    if len(rows) != 4:  # the months make many short rows, and the ranks one that is too long for a phone
        cells = [cell for row in rows for cell in row]
        rows = [cells[start : start + COLUMNS] for start in range(0, len(cells), COLUMNS)]
    return [row for row in rows if row]


def cards_by_key(follower: Follower) -> dict[str, int]:
    keys: dict[str, int] = {}
    for name in follower.deck.all_names:
        key = follower.key(follower.deck.card(name))
        keys[key] = keys.get(key, 0) | follower.deck.group(name)
    return keys


def locations(position: Position, keys: dict[str, int]) -> Json:
    """Return, for each other seat and each key, the chance that the seat holds such a card."""
    table = position.table
    spec = make_spec(table.game, ROLLOUT_PLAYER, rules=table.rules)
    found = locate_cards(position, spec, LOCATION_WORLDS)
    places = {seat: f"seat {seat}" for seat in table.seats_in_play if f"seat {seat}" in found.piles}
    chances = {
        str(seat): {key: round(found.chance(place, cards), 2) for key, cards in keys.items()}
        for seat, place in places.items()
    }
    return {"locations": chances}
