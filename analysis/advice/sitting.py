"""A match in the terminal, with one seat for a person. Its record is all that it remembers."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from sim.core import Lineup, Table
from sim.errors import InputError
from sim.notation import Position, Record, open_record, positions_in, spell_score, trace_deals, write_deal
from sim.runner import Spec, illegal_move
from sim.text import sentences, write_atomically

from ..display.positions import print_in_colour, spaced
from .advise import advise_on
from .options import merged
from .prompt import ask_move, show_turn
from .weighing import ROLLOUT_PLAYER, chances_before, usual_equity

HELP = "Type a move or its #number; or hint, undo, score, gone (the cards played), last (trick) or quit."
SCORE_WORLDS = 500


def record_line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"


@dataclass
class Sitting:
    spec: Spec
    seat: int
    path: Path
    record: Record
    table: Table = field(init=False)

    def _say(self, text: str) -> None:
        print_in_colour(text, self.spec.game.name)

    def _save(self) -> None:
        write_atomically(self.path, record_line(self.record))

    def _past(self) -> Iterator[list[tuple[Table, int]]]:
        """For each deal so far, the table before each move, and the move. It brings `table` up to date."""
        table, fields = open_record(self.record)
        table.start_match(self.spec.seed)
        for _, trace in trace_deals(table, fields):
            yield list(positions_in(table, trace))
        self.table = table

    def _last_deal(self) -> list[tuple[Table, int]]:
        last: list[tuple[Table, int]] = []
        for last in self._past():  # noqa: B007
            pass
        return last

    def role(self, seat: int) -> str:
        sides = self.spec.sides
        return "you" if seat == self.seat else "partner" if seat % sides == self.seat % sides else "opponent"

    def _told(self, before: Table, move: int) -> str:
        (after := before.copy()).move(move)
        who = "You" if before.seat == self.seat else f"Seat {before.seat} ({self.role(before.seat)})"
        return f"{who}: {self.spec.game.notation.witness(before.state, move, after.state, self.seat)}"

    def hint(self) -> None:
        position = Position(self.table, scored=self.table.view.deal > 0)
        advice = advise_on(position, self.spec.seating(ROLLOUT_PLAYER))
        best = merged(advice.options)[0]
        self._say("  " + sentences(advice.sentence, not best.certain and f"Why: {best.move} {best.reason}."))

    def undo(self) -> bool:
        decisions = [
            (deal, step)
            for deal, moves in enumerate(self._past())
            for step, (table, _) in enumerate(moves)
            if table.seat == self.seat and len(table.choices()) > 1
        ]
        if not decisions:
            raise InputError("You have made no choice to take back.")
        (deal, step), rounds = decisions[-1], self.record["rounds"]
        self._say(f"  Took back {rounds[deal]['moves'][step]}, in deal {deal + 1}.")
        del rounds[deal + 1 :], rounds[deal]["moves"][step:]
        rounds[deal].pop("score", None)
        self._last_deal()
        return True

    def score(self) -> None:
        table, side = self.table, self.seat % self.spec.sides
        chances = " : ".join(f"{chance:.0%}" for chance in chances_before(table, usual_equity(table, None)))
        now = (
            advise_on(Position(table, scored=True), self.spec.seating(ROLLOUT_PLAYER), SCORE_WORLDS)
            .options[0]
            .win
        )
        assert now
        print(f"  The score is {spell_score(table.total)}, and you are side {side}.")
        print(
            f"  Between equal players, the chances were {chances} before this deal. "
            f"Yours is now {now.percent()}."
        )

    def gone(self) -> None:
        game, view = self.spec.game, self.table.look()
        groups = game.notation.arrange(view, game.notation.gone(view))
        self._say(
            f"  Gone: {spaced(tuple(tuple(map(game.deck.name, group)) for group in groups)) or 'nothing yet'}"
        )

    def last(self) -> None:
        heading = self.spec.game.notation.heading
        parts = [
            (name, list(steps)) for name, steps in groupby(self._last_deal(), lambda s: heading(s[0].look()))
        ]
        earlier = [part for part in parts if part[0] != heading(self.table.look())] or parts
        if not earlier:
            raise InputError("Nothing has been played in this deal.")
        name, steps = earlier[-1]
        self._say("\n    ".join([f"  {name}", *(self._told(*step) for step in steps)]))

    def _next_move(self, lineup: Lineup) -> int:
        """0 after an undo."""
        table = self.table
        if table.seat != self.seat:
            if not table.allows(move := table.ask(lineup)):
                raise illegal_move(self.spec, table.states, lineup, 0)
            return move
        if len(choices := table.choices()) == 1:
            return choices[0]
        show_turn(Position(table))
        commands = {"undo": self.undo, "score": self.score, "gone": self.gone, "last": self.last}
        commands |= dict.fromkeys(["hint", "h", "?"], self.hint) | dict.fromkeys(["help", ""], _help)
        return ask_move(table, commands)

    def _play_deal(self, lineup: Lineup) -> None:
        notation, rounds = self.spec.game.notation, self.record["rounds"]
        print(f"\nDeal {len(rounds)}")
        while self.table.legal():
            self._save()
            if move := self._next_move(lineup):
                self._say(self._told(self.table, move))
                self.table.move(move)
                rounds[-1]["moves"].append(notation.write_move(move))
        rounds[-1]["score"] = score = self.table.settle()
        self._save()
        outcome = notation.outcome(self.table.columns())
        print(f"{outcome} Score {spell_score(score)}; total {spell_score(self.table.total)}.")

    def play(self, lineup: Lineup, deals: int) -> None:
        """Go on from the record, for so many deals or to the end of the match."""
        rounds = self.record["rounds"]
        self._last_deal()
        is_between = not (rounds and self.table.legal())
        last = len(rounds) + deals - (not is_between)
        while not is_between or (len(rounds) < last and (not rounds or self.table.goes_on)):
            if is_between:
                if rounds:
                    self.table.next_deal()
                self.table.shuffle()
                self.table.start_deal()
                rounds.append(write_deal(self.table) | {"moves": []})
            self._play_deal(lineup)
            is_between = True
        if winners := self.table.winners:
            won = self.seat % self.spec.sides in winners
            print("You share the win." if won and len(winners) > 1 else "You win." if won else "You lose.")


def _help() -> None:
    print(f"  {HELP}")
