"""The Review: a saved record move by move, with what each of one seat's decisions cost."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from sim.errors import InputError
from sim.notation import Record, cut, new_record, write_rounds
from sim.runner import Deal

from ..advice.review import review
from .catalogue import rules_in_words
from .endpoints import Job, Json, Tell, telling_progress
from .engine import Engine
from .narration import ply_words
from .records import Recorded, as_line, match_of
from .scene import deal_summary, frames_of, in_order, legal_moves, tables_of
from .store import FORMAT, RECORD, TABLE, Missing, Store, digest
from .table import USUAL_LEVEL, Tables
from .verdicts import Verdict, verdict_of


class ReviewFile(Struct):
    judged: str  # a digest of the deals that were judged
    verdicts: list[Verdict]  # in the order of play
    account: dict[str, Any] | None  # the side's result, as expectation, mistakes and luck
    share: float | None  # of the win, if the match is over
    format: int = FORMAT


class PlayOn(Struct):
    seat: Annotated[int, Meta(ge=0)]
    deal: Annotated[int, Meta(ge=0)]
    step: Annotated[int, Meta(ge=0)]
    level: str = USUAL_LEVEL


def open_deals(game: Recorded) -> list[Deal]:
    """Return the deals that may be shown. The one in play at the Table may not, as its cards are hidden."""
    return [deal for deal in game.match.deals if deal.result or (game.saved.kind == RECORD and deal.moves)]


def _open_record(game: Recorded) -> Record:
    match = game.match
    return new_record(match.game, match.rules) | {"rounds": write_rounds(match)[: len(open_deals(game))]}


@dataclass(frozen=True)
class Reviews:
    store: Store
    engine: Engine
    tables: Tables

    def _open(self, id: str, seat: int = 0, deal: int = 0) -> Recorded:
        game = Recorded.of(self.store.read(id, TABLE, RECORD))
        if not open_deals(game):
            raise InputError("There is nothing to review yet. Finish a deal first.")
        if seat >= game.match.game.seats(game.match.rules) or deal >= len(open_deals(game)):
            raise Missing("This game has no such seat or deal.")
        return game

    def outline(self, id: str) -> Json:
        game = self._open(id)
        match, seat = game.match, game.seating.seat if game.seating else 0
        names, players = game.seats(seat).names, game.record.get("players")
        players = players if game.saved.kind == RECORD and isinstance(players, list) and players else [""]
        return {
            "game": match.game.name,
            "rules": rules_in_words(match.game, match.rules),
            "seat": seat,
            "seats": [
                {"name": name, "player": str(players[place % len(players)])}
                for place, name in enumerate(names)
            ],
            "lengths": [len(deal.moves) for deal in open_deals(game)],
            "is_in_play": game.saved.kind == TABLE and not match.is_over,
        }

    def deal(self, id: str, seat: int, number: int) -> Json:
        """Return a deal's scenes as a seat saw them, each with the next move and the hidden hands."""
        game = self._open(id, seat, number)
        deal, seats = game.match.deals[number], game.seats(seat)
        steps = []
        for scene, table, ply in zip(
            frames_of(deal, seats), tables_of(deal), [*deal.plies(seat), None], strict=True
        ):
            hands = zip(table.seats_in_play, table.state.hands.tolist(), strict=False)
            steps.append(
                {
                    "scene": scene,
                    "hands": {str(other): in_order(table, cards) for other, cards in hands},
                    "next": ply and f"{seats.names[ply.seat]}: {ply_words(deal.game, ply)}",
                    "moves": legal_moves(table) if ply and ply.seat == seat else [],
                }
            )
        if deal.result:
            table.settle()
        return {
            "steps": steps,
            "summary": deal.result and deal_summary(number + 1, table, deal.result, seats),
        }

    def judge(self, game: Recorded, seat: int, tell: Tell) -> ReviewFile:
        """Return a seat's verdicts. They are worked out once for the same deals, and then kept."""
        record, name = _open_record(game), f"reviews/{game.saved.id}-{seat}.json"
        stored = self.store.load(name, ReviewFile, "a review")
        if stored and stored.judged == digest(as_line(record)):
            return stored
        self.engine.prepare(game.match.game, game.match.rules)
        with telling_progress(tell):
            found = review(record, seat=seat, goal="match", workers=self.engine.workers)
        tables, side = list(map(tables_of, open_deals(game))), seat % found.spec.sides
        in_order = sorted(found.judged, key=lambda judged: (judged.deal, judged.move))
        file = ReviewFile(
            digest(as_line(record)),
            [verdict_of(judged, tables[judged.deal - 1][judged.move - 1]) for judged in in_order],
            next((row for row in found.accounts if row["side"] == side), None),
            found.course.shares[side] if found.course.shares else None,
        )
        with self.store.lock:
            self.store.read(game.saved.id)  # or a game that was deleted meanwhile would leave its review
            self.store.save(name, file)
        return file

    def verdicts(self, id: str, seat: int) -> Job:
        game = self._open(id, seat)

        def job(tell: Tell) -> None:
            file = self.judge(game, seat, tell)
            verdicts = [verdict.shown(game.seats(seat)) for verdict in file.verdicts]
            findings = {"account": file.account, "unit": game.match.game.value, "share": file.share}
            tell({"review": {"verdicts": verdicts, **findings}})

        return job

    def play_on(self, id: str, body: PlayOn) -> Json:
        """Start a match at the Table from a position of this one. Later deals get new cards."""
        record = cut(self._open(id, body.seat, body.deal).match, body.deal, body.step)
        if (match := match_of(record | {"seed": secrets.randbits(62)})).is_over:
            raise InputError("The match is over here. Go back to a move, and play on from there.")
        table = self.tables.seat_at(match, body.seat, body.level)
        with self.tables.mistakes.changing() as file:
            file.joined[table["id"]] = body.deal, body.step
        return table
