"""The saved games: listing, uploading, downloading and deleting them."""

import secrets
from dataclasses import dataclass
from itertools import islice

from starlette.responses import Response

from sim.core import read_rules
from sim.errors import InputError, located
from sim.notation import Record, has_ended, read_records, record_fields, spell_score

from .catalogue import built_in_game, rules_in_words
from .companion import read_companion
from .endpoints import Json
from .mistakes import Mistakes
from .records import as_line, match_of, parse_record, record_of
from .store import COMPANION, RECORD, TABLE, Saved, Store
from .table import level_of

MAX_RECORDS, MAX_DEALS = 10, 100  # that are taken from one file, and that one record may have
MAX_PLAYER = 80  # characters that are kept of a player's name


def _about_record(saved: Saved) -> Json:
    """Return what the list shows of a record, without compiling its game."""
    record = parse_record(saved)
    game, total = built_in_game(record["game"]), tuple(record.get("total", ()))
    rules, finished = read_rules(game, record.get("rules")), sum("score" in deal for deal in record["rounds"])
    model = game.match(rules, total) if total else None
    return {
        "game": game.name,
        "rules": rules_in_words(game, rules),
        "level": level_of(record.get("players")) if saved.kind == TABLE else "",
        "deals": len(record["rounds"]),
        "score": spell_score(total),
        "is_over": bool(model and has_ended(model, total, model.rounds - finished)),
        "can_review": bool(finished) or saved.kind == RECORD,
    }


def _finished_part(saved: Saved) -> bytes:
    """Return a Table's record without the cards that are still hidden: the deal in play, and the seed."""
    try:
        record, is_over = parse_record(saved), _about_record(saved)["is_over"]
    except (InputError, TypeError):  # it cannot be played on, and its owner may want to mend it
        return saved.data
    if is_over:
        return saved.data
    if not (finished := [deal for deal in record["rounds"] if "score" in deal]):
        raise InputError("There is nothing to download yet. Finish a deal first.")
    return as_line({key: value for key, value in record.items() if key != "seed"} | {"rounds": finished})


def _about_companion(saved: Saved) -> Json:
    file = read_companion(saved)
    game, rules = file.read()
    about = {"game": game.name, "rules": rules_in_words(game, rules), "deals": file.deals}
    return about | {"score": spell_score(file.total), "is_over": file.is_over}


def _player_name(name: object) -> str:
    return str(name or "")[:MAX_PLAYER].encode(errors="replace").decode()


def _checked(record: Record) -> bytes:
    """Return an uploaded record as it is stored: replayed, and written anew."""
    fields = record_fields(record)
    if len(fields["rounds"]) > MAX_DEALS:
        raise InputError(
            f"The app takes matches of up to {MAX_DEALS} deals. Use `tefuda review` for this one."
        )
    match = match_of(fields)
    if not any(deal.moves for deal in match.deals):
        raise InputError("It has no moves to review.")
    players = (
        fields["players"][: match.game.sides(match.rules)] if isinstance(fields.get("players"), list) else []
    )
    return as_line(
        record_of(match, **{"players": [_player_name(name) for name in players]} if players else {})
    )


@dataclass(frozen=True)
class Library:
    store: Store
    mistakes: Mistakes

    def _about(self, id: str) -> Json:
        saved = self.store.read(id)
        try:
            about = _about_companion(saved) if saved.kind == COMPANION else _about_record(saved)
        except (InputError, TypeError) as error:
            about = {"error": str(error) if isinstance(error, InputError) else "This game's file is damaged."}
        return {"id": id, "kind": saved.kind, "time": self.store.path(id).stat().st_mtime, **about}

    def games(self) -> list[Json]:
        with self.store.lock:
            return list(map(self._about, self.store.ids()))

    def upload(self, body: bytes) -> Json:
        """Keep a file's first records, if they are all sound."""
        path, lines = self.store.folder / f"upload-{secrets.token_hex(6)}", []
        try:
            path.write_bytes(body)
            found = list(islice(read_records(path), MAX_RECORDS + 1))
            for where, record in found[:MAX_RECORDS]:
                with located(where):
                    lines.append(_checked(record))
        except InputError as error:
            raise InputError(str(error).replace(str(path), "The file")) from None
        finally:
            path.unlink(missing_ok=True)
        with self.store.lock:
            self.store.check_room(len(lines))
            ids = [self.store.create(RECORD, line).id for line in reversed(lines)]
        return {"ids": ids[::-1], "has_more": len(found) > MAX_RECORDS}

    def download(self, id: str) -> Response:
        saved, attachment = self.store.read(id), f'attachment; filename="{self.store.path(id).name}"'
        data = _finished_part(saved) if saved.kind == TABLE else saved.data
        return Response(data, 200, {"content-disposition": attachment}, "application/json")

    def delete(self, id: str) -> Json:
        self.store.delete(id)
        self.mistakes.forget(id)
        return {}
