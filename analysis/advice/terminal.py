"""A match in the terminal, in which a person plays one seat."""

import json
from dataclasses import dataclass

from sim.core import Lineup
from sim.errors import InputError
from sim.notation import (
    Position,
    Record,
    match_position,
    spell_score,
    stages,
    tell_ply,
    tell_result,
    write_rounds,
)
from sim.runner import Match, Ply, Spec

from ..display.positions import Scene, print_in_colour
from ..display.terminal import wrapped
from ..outputs import WorkFile
from .advise import advise_on
from .prompt import ask_move, count_lines, show_turn
from .values import ROLLOUT_PLAYER, chances_before, usual_equity

HELP = "Type a move or its #number; or hint, undo, score, gone (and still out), last (trick) or quit."
SCORE_WORLDS = 500


def record_line(header: Record, match: Match) -> bytes:
    return json.dumps(header | {"rounds": write_rounds(match)}).encode() + b"\n"


def _help() -> None:
    print(f"  {HELP}")


@dataclass
class TerminalPlay:
    """The terminal's side of a match: it shows the moves, reads the person's, and saves after each."""

    match: Match
    spec: Spec
    lineup: Lineup
    seat: int  # the person's
    file: WorkFile
    header: Record  # the fields of the record besides its deals

    def _say(self, text: str) -> None:
        print_in_colour(text, self.spec.game.name)

    def _save(self) -> None:
        self.file.write(record_line(self.header, self.match))

    def _role(self, seat: int) -> str:
        sides = self.spec.sides
        return "you" if seat == self.seat else "partner" if seat % sides == self.seat % sides else "opponent"

    def _told(self, ply: Ply) -> str:
        who = "You" if ply.seat == self.seat else f"Seat {ply.seat} ({self._role(ply.seat)})"
        return f"{who}: {tell_ply(self.spec.game, ply, self.seat)}"

    def welcome(self) -> None:
        spec, seat = self.spec, self.seat
        words = [f"{spec.game.title}, seed {spec.seed}. You are seat {seat}, on side {seat % spec.sides}."]
        for role in ("partner", "opponent"):
            seats = [str(other) for other in range(spec.game.seats(spec.rules)) if self._role(other) == role]
            if seats[1:]:
                words.append(f"Your {role}s are seats {', '.join(seats[:-1])} and {seats[-1]}.")
            elif seats:
                words.append(f"Your {role} is seat {seats[0]}.")
        print(" ".join(words), HELP, sep="\n")

    def hint(self) -> None:
        advice = advise_on(match_position(self.match), self.spec.seating(ROLLOUT_PLAYER))
        self._say(wrapped(advice.sentence, "  "))

    def undo(self) -> bool:
        if (move := self.match.undo(self.seat)) is None:
            raise InputError("You have made no choice to take back.")
        self.match.remind(self.lineup, self.seat)
        self._say(f"  Took back {self.spec.game.notation.write_move(move)}, in deal {len(self.match.deals)}.")
        return True

    def score(self) -> None:
        table, side = self.match.table, self.seat % self.spec.sides
        chances = " : ".join(f"{chance:.0%}" for chance in chances_before(table, usual_equity(table, None)))
        advice = advise_on(Position(table, scored=True), self.spec.seating(ROLLOUT_PLAYER), SCORE_WORLDS)
        now = advice.options[0].win
        assert now
        print(f"  The score is {spell_score(table.total)}, and you are side {side}.")
        print(
            f"  Between equal players, the chances were {chances} before this deal. "
            f"Yours is now {now.percent()}."
        )

    def gone(self) -> None:
        self._say(
            "\n".join(count_lines(Scene.of(Position(self.match.table)))) or "  There is nothing to count yet."
        )

    def last(self) -> None:
        if not (played := stages(self.match.deals[-1], self.seat)):
            raise InputError("Nothing has been played in this deal.")
        is_unfinished = played[-1][0] == self.spec.game.notation.heading(self.match.table.look())
        stage, plies = played[-2 if is_unfinished and played[1:] else -1]
        self._say("\n    ".join([f"  {stage}", *map(self._told, plies)]))

    def _next_move(self) -> int:
        """Return the move of whoever is to move, or 0 if the person has taken one back."""
        table = self.match.table
        if table.seat != self.seat:
            return self.match.ask(self.lineup)
        if len(choices := table.choices()) == 1:
            return choices[0]
        show_turn(Position(table))
        commands = {"undo": self.undo, "score": self.score, "gone": self.gone, "last": self.last}
        commands |= dict.fromkeys(["hint", "h", "?"], self.hint) | dict.fromkeys(["help", ""], _help)
        return ask_move(table, commands)

    def _play_deal(self) -> None:
        match = self.match
        print(f"\nDeal {len(match.deals)}")
        self._save()
        while not (result := match.deals[-1].result):
            if move := self._next_move():
                match.move(move)
                self._say(self._told(match.deals[-1].plies(self.seat)[-1]))
            self._save()
        print(f"{tell_result(result)}; total {spell_score(result.total)}.")

    def play(self, deals: int) -> None:
        """Play on until so many more deals have been finished, or the match is over."""
        last = len(self.match.deals) - self.match.is_in_deal + deals
        self.match.remind(self.lineup, self.seat)
        while self.match.deal_on(last):
            self._play_deal()
        if winners := self.match.table.winners:
            won = self.seat % self.spec.sides in winners
            print("You share the win." if won and len(winners) > 1 else "You win." if won else "You lose.")
