"""The Table: a match against the built-in players, saved as a record after every move."""

import secrets
from dataclasses import dataclass

from sim.core import Lineup, checked_move
from sim.errors import InputError, look_up
from sim.notation import Position, Seating, cut
from sim.runner import Match, make_spec

from ..advice.play import LEVELS, PARTNER
from .catalogue import Setup, rules_in_words
from .endpoints import Job, Json, Tell
from .engine import Engine
from .hints import advice_lines
from .mistakes import Mistakes
from .narration import cue_words
from .records import Recorded, as_line, record_of
from .scene import deal_summary, frames_of, legal_moves
from .store import TABLE, Seen, Store
from .verdicts import BLUNDER, judge_move

USUAL_LEVEL = "medium"


class NewTable(Setup, kw_only=True):
    level: str = USUAL_LEVEL


class Move(Seen):
    move: str
    tutor: bool = False


def level_of(players: object) -> str:
    """Return the level of a record's players. Their names are only compared, and never loaded."""
    names = players if isinstance(players, list) else []
    return next((level for level, player in LEVELS.items() if player in names), USUAL_LEVEL)


def _players(match: Match, seat: int, level: str) -> list[str]:
    sides = match.game.sides(match.rules)
    return [PARTNER if side == seat % sides else LEVELS[level] for side in range(sides)]


def _play_on(match: Match, seat: int, level: str) -> None:
    """Let the others move until the person has something to do. A pass that is forced needs no click."""
    table, lineup = (
        match.table,
        Lineup(make_spec(match.game, _players(match, seat, level), rules=match.rules).players),
    )
    while match.is_in_deal:
        if table.seat != seat:
            match.move(match.ask(lineup))
        elif len(choices := table.choices()) == 1 and not choices[0] & table.deck.mask:
            match.move(choices[0])
        else:
            return


def _line(match: Match, seat: int, level: str) -> bytes:
    players, is_alone = (
        _players(match, seat, level),
        match.game.seats(match.rules) == match.game.sides(match.rules),
    )
    names = [None if is_alone and side == seat else player for side, player in enumerate(players)]
    return as_line(record_of(match, players=Seating(seat, names).write(), seed=match.seed))


@dataclass(frozen=True)
class Tables:
    store: Store
    engine: Engine
    mistakes: Mistakes

    def _open(self, id: str, revision: str | None = None) -> tuple[Recorded, int]:
        """Return a saved match, and the person's seat."""
        game = Recorded.of(self.store.read(id, TABLE, revision=revision))
        if not (game.seating and game.match.deals):
            raise InputError("This game's file has no seat for you.")
        self.engine.prepare(game.match.game, game.match.rules)
        return game, game.seating.seat

    def _shown(self, game: Recorded, seat: int, first: int) -> Json:
        """Return the scenes of the current deal from its `first` move on, and what the person can do."""
        match, seats, deal = game.match, game.seats(seat), game.match.deals[-1]
        turns = (turn for deal in match.deals[::-1] for turn in deal.trace().turns())
        return {
            "revision": game.saved.revision,
            "game": match.game.name,
            "rules": rules_in_words(match.game, match.rules),
            "level": level_of(game.record.get("players")),
            "frames": frames_of(deal, seats, first),
            "moves": legal_moves(match.table) if match.is_in_deal and match.table.seat == seat else [],
            "cue": cue_words(match.table) if match.is_in_deal else "",
            "summary": deal.result and deal_summary(len(match.deals), match.table, deal.result, seats),
            "can_undo": any(mover == seat and len(choices) > 1 for mover, choices in turns),
            "can_review": match.deals[0].result is not None,
        }

    def _go_on(self, game: Recorded, seat: int, first: int) -> Json:
        _play_on(game.match, seat, level := level_of(game.record.get("players")))
        saved = self.store.replace(game.saved, _line(game.match, seat, level))
        return self._shown(Recorded(saved, game.record, game.match, game.seating), seat, first)

    def seat_at(self, match: Match, seat: int, level: str) -> Json:
        """Save a match in which the person takes this seat, and return its id."""
        self.engine.prepare(match.game, match.rules)
        match.deal_on()
        _play_on(match, seat, level := look_up("level", level, LEVELS))
        return {"id": self.store.create(TABLE, _line(match, seat, level)).id}

    def create(self, body: NewTable) -> Json:
        game, rules = body.read()
        self.engine.prepare(game, rules)
        table = make_spec(game, PARTNER, rules=rules).new_table()
        return self.seat_at(Match.start(table, secrets.randbits(62)), 0, body.level)

    def show(self, id: str) -> Json:
        """Return the table as it stands. Until the person has moved in a deal, all its moves are shown."""
        game, seat = self._open(id)
        deal = game.match.deals[-1]
        if game.match.is_in_deal and game.match.table.seat != seat:  # the terminal's `play` left it so
            return self._go_on(game, seat, len(deal.moves))
        has_moved = deal.result or any(mover == seat for mover, _ in deal.trace().turns())
        return self._shown(game, seat, len(deal.moves) if has_moved else 0)

    def move(self, id: str, body: Move) -> Json:
        game, seat = self._open(id, body.revision)
        match, seats, step = game.match, game.seats(seat), len(game.match.deals[-1].moves)
        if not match.is_in_deal or match.table.seat != seat:
            raise InputError("It is not your turn.")
        with seats.naming():
            move = checked_move(match.table, body.move)
        if body.tutor and len(match.table.choices()) > 1:
            verdict = judge_move(match.table, move, self.engine.workers)
            if verdict.grade == BLUNDER:
                self.mistakes.add(id, cut(match, len(match.deals) - 1, step), verdict)
                return {"blunder": verdict.shown(seats)}
        match.move(move)
        return self._go_on(game, seat, step + 1)

    def deal(self, id: str, body: Seen) -> Json:
        game, seat = self._open(id, body.revision)
        if game.match.is_in_deal or not game.match.deal_on():
            raise InputError("No deal is due.")
        return self._go_on(game, seat, 0)

    def undo(self, id: str, body: Seen) -> Json:
        game, seat = self._open(id, body.revision)
        if game.match.undo(seat) is None:
            raise InputError("You have made no choice to take back.")
        return self._go_on(game, seat, len(game.match.deals[-1].moves))

    def hint(self, id: str, body: Seen) -> Job:
        game, seat = self._open(id, body.revision)
        if not game.match.is_in_deal or game.match.table.seat != seat:
            raise InputError("It is not your turn.")

        def job(tell: Tell) -> None:
            for line in advice_lines(
                Position(game.match.table, scored=True), game.seats(seat), self.engine.workers
            ):
                tell(line)

        return job
