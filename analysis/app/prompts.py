"""The Companion's prompts and entries, in words and as buttons."""

import re
from dataclasses import asdict, dataclass

from sim.live import ACTION, CARDS, CHOICE, JOIN, MOVE, NUMBERS, PERSON, UNSURE, Entry, Follower, Prompt, Turn
from sim.text import counted

from .endpoints import Json
from .narration import SUITS, TAKEN, move_words
from .seats import Seats

# For each topic: the question, and what the log calls its answer.
TOPICS = {
    "hand": ("Tap in your hand", "Your hand"),
    "hand_now": ("Wait for your turn, then tap in the cards that you hold", "Your hand"),
    "dealer": ("Who deals?", "Dealer"),
    "leader": ("Who leads?", "Leader"),
    "leading_team": ("Which team leads?", "Leading team"),
    "dealing_team": ("Which team deals, and sits out?", "Sitting out"),
    "turned": ("Which card is turned up?", "Turned"),
    "top_discard": ("Which card is on top of the discard pile?", "Top discard"),
    "later_cards": ("Tap in the new cards that you were dealt", "Your new cards"),
    "seven": ("Did anyone swap {cards} for the turned card?", "The seven"),
    "melds": ("Does anyone else show a meld?", "Melds"),
    "past_melds": ("Did anyone show a meld? Count yourself too.", "Melds"),
    "melder": ("Who shows a meld?", "Meld by"),
    "meld": ("Tap all the cards in the melds of {name}", "Meld of {name}"),
    "drawn": ("Which card did you draw?", "You drew"),
    "shown_hand": ("Tap the ten cards that {name} shows", "{name} showed"),
    "odd_hand": ("Who else was dealt {number} cards?", "Dealt {number} cards"),
    "got": ("What did {name} give you?", "You got"),
    "is_out": ("Is {name} out of cards?", "{name} is out"),
    "next_out": ("Who goes out next?", "Out next"),
    "first_out": ("Who went out first?", "Out first"),
    "payment": ("Who won the deal, and how many stones?", "Payment"),
    "score": ("What did each side score in this deal?", "Score of the deal"),
    "deal": ("Which deal of the match is this?", "Deal"),
    "total": ("What is the score before this deal?", "Score"),
    "was_tycoon": ("Who was the tycoon in the last deal?", "Last tycoon"),
    "was_rich": ("Who was rich?", "Last rich"),
    "was_poor": ("Who was poor?", "Last poor"),
    "trumps": ("What are trumps?", "Trumps"),
    "taker": ("Who took?", "Taker"),
    "trick_leader": ("Who leads the trick that you are to play to?", "Trick led by"),
    "on_table": ("What did {name} play to this trick?", "{name} played"),
    "gone": ("Tap the cards that you remember from earlier tricks, if any", "Gone"),
    "void": ("Has anyone shown out of a suit?", "Shown out"),
    "won": ("How many {taken} has each team won in finished tricks?", "Won so far"),
    "pile": ("Tap the other discards that you remember, if any", "Discards"),
    "known": ("Tap the discards that {name} took and still holds, if any", "{name} holds"),
    "stock_left": ("How many cards are left in the stock?", "Stock"),
    "held": ("How many cards does each of the others hold?", "Cards held"),
    "top_by": ("Who made the play that you must beat?", "Play to beat by"),
    "top": ("What did {name} play?", "Play to beat"),
    "has_passed": ("Has {name} passed in this trick?", "{name} passed"),
    "revolution": ("Is a revolution on?", "Revolution"),
    "eleven_back": ("Have jacks flipped the order in this trick?", "Eleven-back"),
}
TEAM_TOPICS = ("leading_team", "dealing_team", "payment")
WORDS = {"done": "No more", "lead": "Nobody: I lead", "nobody": "Nobody"} | SUITS
SET_WORDS = ("Single", "Pair", "Three", "Four")
ACTIONS = {
    JOIN: "Join in mid-deal, from memory",
    "standing": "Set the score",
    "finish": "Skip to the end of the deal",
    "meld": "Someone shows a meld",
}
STALE_TOPICS = ("hand_now", "gone", "won", "held", "pile", "known")  # filled in as they last stood


def in_logs_words(refusal: str) -> str:
    """Return a refusal with the log's names in place of the keys of a typed position."""
    names = {topic: name for topic, (_, name) in TOPICS.items() if "{" not in name}
    words, keys = re.subn(
        r"'(\w+)'", lambda key: f"“{names.get(key[1], key[1])}”", refusal.partition(" Assumed:")[0]
    )
    return words + " Undo or change that entry." * bool(keys)


@dataclass(frozen=True)
class Prompter:
    follower: Follower
    seats: Seats

    def _filled(self, words: str, prompt: Prompt) -> str:
        name, taken = self.seats.names[prompt.seat or PERSON], TAKEN.get(self.seats.game.name)
        name = "yours" if prompt.seat == PERSON and prompt.topic == "meld" else name
        return words.format(name=name, taken=taken, cards=" ".join(prompt.cards), number=sum(prompt.numbers))

    def _choice_words(self, prompt: Prompt, entry: Entry) -> str:
        if entry.seat is None:
            return WORDS.get(entry.word, entry.word.capitalize())
        name = (
            self.seats.side_name(entry.seat) if prompt.topic in TEAM_TOPICS else self.seats.names[entry.seat]
        )
        word = SUITS[entry.word][0] if entry.word in SUITS else entry.word
        detail = counted(entry.numbers[0], "stone") if entry.numbers else word
        return f"{name}: {detail}" if detail else name

    def logged(self, prompt: Prompt, entry: Entry) -> str:
        """Return an entry as a line of the log."""
        game = self.seats.game
        if entry.kind == ACTION:
            return "From memory" if entry.word == JOIN else ACTIONS[entry.word]
        if entry.kind == MOVE:
            move = game.notation.read_move(entry.moves[-1])
            return f"{self.seats.names[entry.seat or PERSON]}: {move_words(game, move)}"
        answers = {CARDS: " ".join(entry.cards) or "none", NUMBERS: ", ".join(map(str, entry.numbers))}
        answer = (
            self._choice_words(prompt, entry) if entry.kind == CHOICE else answers.get(entry.kind, "not sure")
        )
        is_unticked = prompt.topic == "void" and entry in prompt.ticked
        return f"{self._filled(TOPICS[prompt.topic][1], prompt)}: {'not ' * is_unticked}{answer}"

    def _offer(self, move: int, entry: Entry) -> Json:
        """Return a move as the pad enters it: a key, a variant such as "Pair" or "End", and any jokers."""
        game, key = self.seats.game, self.follower.pad_key(move)
        names, verb = game.deck.names(move), game.notation.move_parts(move)[0]
        variant = SET_WORDS[len(names) - 1] if game.deck.spelling.by_rank else verb.capitalize() or "Play"
        return {
            "entry": asdict(entry),
            "move": entry.moves[-1],
            "words": move_words(game, move),
            "key": key,
            "variant": variant if key else "",
            "wild": 0 if key == "JK" else names.count("JK"),
        }

    def _turn(self, turn: Turn, before: Turn | None) -> Json:
        by_size = sorted(turn.moves, key=lambda move: (move & self.seats.game.deck.mask).bit_count())
        offers = [self._offer(move, turn.moves[move]) for move in by_size]
        return {
            "seat": turn.seat,
            "name": self.seats.names[turn.seat],
            "is_lead": bool(before) and all(offer["key"] for offer in offers),  # since it may not pass
            "offers": offers,
            # The entry that makes it this turn.
            "reach": before and asdict(Entry(MOVE, seat=before.seat, moves=turn.implied)),
        }

    def _labels(self, prompt: Prompt) -> list[str]:
        if prompt.topic == "held":
            return self.seats.names[1:]
        count = len(prompt.numbers)
        return [TOPICS[prompt.topic][1]] if count == 1 else list(map(self.seats.side_name, range(count)))

    def shown(self, prompt: Prompt) -> Json:
        words = ACTIONS | ({JOIN: "Catch up from memory"} if self.follower.plies else {})
        actions = [
            {"words": words[name], "entry": asdict(Entry(ACTION, name))} for name in self.follower.actions
        ]
        shown: Json = {"form": prompt.form, "actions": actions, "layout": self.follower.layout()}
        if prompt.form == MOVE:
            turns = prompt.turns
            return shown | {"turns": list(map(self._turn, turns, [None, *turns]))}
        choices = [
            {
                "words": self._choice_words(prompt, entry),
                "entry": asdict(entry),
                "is_ticked": entry in prompt.ticked,
            }
            for entry in prompt.choices
        ]
        unsure = [{"words": "Not sure", "entry": asdict(Entry(UNSURE))}] * prompt.is_optional
        return shown | {
            "question": self._filled(TOPICS[prompt.topic][0], prompt),
            "is_stale": prompt.topic in STALE_TOPICS and bool(self.follower.plies),
            "choices": choices + unsure,
            "pool": prompt.pool,
            "cards": prompt.cards if prompt.form == CARDS else [],
            "numbers": prompt.numbers,
            "labels": self._labels(prompt) if prompt.form == NUMBERS else [],
            "least": prompt.least,
            "most": prompt.most,
        }
