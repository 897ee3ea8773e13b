"""The app's words for what lies on the table and for what has happened, with names for the seats."""

from collections.abc import Iterator

from sim.core import DealResult, Game, Table
from sim.runner import Ply
from sim.text import counted, sentences

from .seats import YOU, Seats

SUITS = {"S": "♠ spades", "H": "♥ hearts", "D": "♦ diamonds", "C": "♣ clubs"}
CONDITIONS = {
    "revolution": "Revolution",
    "eleven_back": "Eleven-back",
    "second_round": "Second round",
}
TAKEN = {"kakeya": "face cards", "mpourloto": "points"}
MOVES = {"lead": "I lead", "partner": "Partner leads", "swap": "Swap the 7", "keep": "Keep the 7"}
VERBS = {"take": "Take", "trump": "Trumps:"}
EVENTS = {
    "trick_won": "{name} won the trick.",
    "revolution": "Revolution!",
    "eleven_back": "Eleven-back!",
    "eight_stop": "Eight stop!",
    "joker_beaten": "The joker is beaten!",
    "went_out": "{name} went out as {place}.",
    "bankrupt": "{name} went bankrupt.",
    "face_up_taken": "{name} got {cards}.",
    "melded": "{name} showed {cards} for {points}.",
}


def move_words(game: Game, move: int) -> str:
    """Return a move as a button or a bubble says it, such as "Take ♥ hearts" or "Discard 8H"."""
    verb, rest = game.notation.move_parts(move)
    if rest in SUITS:
        return f"{VERBS[verb]} {SUITS[rest]}"
    return MOVES.get(verb) or f"{verb.capitalize()} {rest}".strip()


def ply_words(game: Game, ply: Ply) -> str:
    if ply.face_down:
        return f"{move_words(game, ply.move)} {counted(ply.face_down, 'card')}"
    picked_up = (event.cards for event in ply.effects if event.kind == "received" and event.seat == ply.seat)
    cards = game.deck.write(sum(picked_up)) if game.name == "kanpai" else ""
    return f"{move_words(game, ply.move)} {cards}".strip()


def cue_words(table: Table) -> str:
    """Return what the seat to move must do, such as "pick two cards to give"."""
    notation, mask, choices = table.game.notation, table.deck.mask, table.choices()
    if not (moves := [move for move in choices if move & mask]):
        return ""
    if verb := notation.move_parts(moves[0])[0]:
        return f"pick {'a card' if (moves[0] & mask).bit_count() == 1 else 'two cards'} to {verb}"
    if table.deck.spelling.by_rank:
        return "beat the last play" if moves != choices else "pick a set to lead"
    return "play a card"


def _effects(ply: Ply, seats: Seats) -> Iterator[str]:
    for event in ply.effects:
        name, cards = seats.names[event.seat or 0], seats.game.deck.write(event.cards)
        if event.kind in EVENTS:
            yield EVENTS[event.kind].format(name=name, cards=cards, **event.facts)
        elif event.kind == "received" and event.seat == seats.viewer != ply.seat and ply.witnesses:
            yield f"{name} got {cards}."


def effect_words(ply: Ply, seats: Seats) -> str:
    return sentences(*_effects(ply, seats))


def outcome_words(result: DealResult, seats: Seats) -> str:
    """Return how a deal ended, where the score alone does not say."""
    row = result.columns
    match result.game.name:
        case "kakeya":
            return f"{seats.side_name(row['winners'])} won, with {row['faces']} of the 16 face cards."
        case "kanpai" if row["ending"] == "ended":
            ender = row["ender"]
            points = f"{row[f'points_{ender}']} points against {row[f'points_{1 - ender}']}"
            return f"{seats.names[ender]} ended the deal, with {points}."
        case "kanpai":
            return "Nobody ended the deal in time."
        case "mpourloto" if row["thrown_in"]:
            return "Everyone passed twice, so the deal was thrown in."
        case "mpourloto":
            takers = row["taker"] % 2
            points = f"{row[f'points_{takers}']} to {row[f'points_{1 - takers}']}"
            took = f"{seats.names[row['taker']]} took {SUITS[row['trumps']]}"
            return f"{took} and {'made it' if row['made'] else 'failed'}, {points}."
        case "tycoon":
            names = {row[f"place_{seat}"]: name for seat, name in enumerate(seats.names)}
            fall = "went bankrupt" if row["bankrupt"] >= 0 else "came last"
            return f"{names['tycoon']} finished as tycoon. {names['beggar']} {fall}."
    return ""


def ending_words(winners: list[int], seats: Seats) -> str:
    names = [seats.side_name(side) for side in winners]
    if names[1:]:
        return f"{' and '.join(names)} share the win"
    return f"{names[0]} won the match{'!' * names[0].startswith(YOU)}"
