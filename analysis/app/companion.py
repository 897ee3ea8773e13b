"""The Companion: it follows a real game by what the person enters, and advises on their turns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from threading import Lock
from typing import Annotated

import msgspec
from msgspec import Meta

from sim.core import changed_rules
from sim.errors import InputError
from sim.live import MOVE, PERSON, Entry, Follower, LiveMatch

from .catalogue import Setup, rules_in_words
from .endpoints import Job, Json, Tell
from .engine import Engine
from .hints import advice_lines, cards_by_key, cards_out, locations
from .prompts import Prompter, in_logs_words
from .scene import Scene, arranged, deal_summary, legal_moves, side_rows
from .seats import YOU, Seats, companion_names
from .store import COMPANION, FORMAT, Saved, Seen, Store, decode

MAX_ENTRIES = 10_000
MAX_OPEN = 8  # matches that are kept in memory; any other is read again from its entries
MAX_NAME = 16


class NewCompanion(Setup, kw_only=True):
    names: list[Annotated[str, Meta(max_length=MAX_NAME)]] = msgspec.field(default_factory=list)


class CompanionFile(Setup, kw_only=True):
    """A followed game as it is stored. The last three fields spare the home page a replay."""

    format: int = FORMAT
    names: list[str]  # of all the seats
    entries: list[Entry]
    undone: list[Entry]  # those that were taken back, and can be entered again
    total: list[int]
    deals: int
    is_over: bool


class Entered(Seen):
    entry: Entry


class Rewind(Seen):
    kept: Annotated[int, Meta(ge=0)]


class Redo(Seen):
    count: Annotated[int, Meta(ge=1)]


def read_companion(saved: Saved) -> CompanionFile:
    return decode(saved.data, CompanionFile, "a companion's game")


def aliases_of(follower: Follower) -> dict[str, str]:
    """Return what to show for each card whose suit is made up."""
    keys = {name: follower.key(follower.deck.card(name)) for name in follower.deck.all_names}
    return {name: key for name, key in keys.items() if key != name}


@dataclass
class Followed:
    saved: Saved
    file: CompanionFile
    live: LiveMatch

    @classmethod
    def of(cls, saved: Saved) -> "Followed":
        return cls(saved, file := read_companion(saved), LiveMatch(*file.read(), file.entries))

    @property
    def seats(self) -> Seats:
        return Seats(self.live.game, self.live.rules, PERSON, self.file.names)

    @property
    def is_to_move(self) -> bool:
        prompt = self.live.prompt
        return bool(prompt and prompt.form == MOVE and prompt.seat == PERSON)

    def encoded(self) -> bytes:
        file, live = self.file, self.live
        file.entries, file.total, file.deals = live.entries, live.follower.table.total, len(live.deals)
        file.is_over = live.prompt is None
        return msgspec.json.encode(file)

    def _scene(self) -> Json | None:
        follower, prompt = self.live.follower, self.live.prompt
        if not follower.is_dealt:
            return None
        to_move = prompt.seat if prompt and prompt.form == MOVE else None
        scene = Scene(follower.table, follower.plies, self.seats, follower.board(), to_move)
        return scene.as_dict(follower.counts()) | {"hand": arranged(follower.table, follower.hand)}

    def _summary(self) -> Json | None:
        """Return how the last deal ended, until the next is dealt and something is entered in it."""
        live = self.live
        finished = [deal.follower for deal in live.deals if not deal.prompt]
        if not finished or (live.prompt and live.follower.is_dealt and live.deals[-1].log):
            return None
        table = finished[-1].table
        return deal_summary(table.look().deal + 1, table, finished[-1].result, self.seats)

    def _log(self) -> list[Json]:
        """Return the entries of this deal and of the one before, each with how many came before it."""
        deals = self.live.deals[-2:]
        lines = [Prompter(deal.follower, self.seats).logged(*line) for deal in deals for line in deal.log]
        return [
            {"kept": kept, "words": words}
            for kept, words in enumerate(lines, len(self.file.entries) - len(lines))
        ]

    def shown(self) -> Json:
        live, follower, seats = self.live, self.live.follower, self.seats
        is_playing = live.prompt and live.prompt.form == MOVE
        return {
            "revision": self.saved.revision,
            "game": live.game.name,
            "rules": rules_in_words(live.game, live.rules),
            "aliases": aliases_of(follower),
            "scene": self._scene(),
            "sides": side_rows(seats, total=follower.table.total),
            "summary": self._summary(),
            "prompt": live.prompt and Prompter(follower, seats).shown(live.prompt),
            "moves": legal_moves(follower.table) if self.is_to_move else [],
            "out": cards_out(follower) if is_playing and follower.hand else [],
            "log": self._log(),
            "undone": list(map(asdict, self.file.undone)),
        }


@dataclass(frozen=True)
class Companions:
    store: Store
    engine: Engine
    _open: dict[str, Followed] = field(default_factory=dict)  # with the last that was used at the end
    _lock: Lock = field(default_factory=Lock)

    @contextmanager
    def _followed(self, id: str, revision: str | None = None) -> Iterator[Followed]:
        """Lend a match to the block. If that fails, the match is next read again from its file."""
        self.engine.prepare(*read_companion(self.store.read(id, COMPANION)).read())
        with self._lock:
            saved, kept = self.store.read(id, revision=revision), self._open.pop(id, None)
            followed = kept if kept and kept.saved == saved else Followed.of(saved)
            with followed.seats.naming():
                yield followed
            self._open[id] = followed
            for old in [*self._open][:-MAX_OPEN]:
                del self._open[old]

    def _change(self, id: str, seen: Seen, change: Callable[[LiveMatch, list[Entry]], list[Entry]]) -> Json:
        """Change a match and save it. The `change` gets the entries that are undone, and returns them."""
        with self._followed(id, seen.revision) as followed:
            followed.file.undone = change(followed.live, followed.file.undone)
            if len(followed.live.entries) > MAX_ENTRIES:
                raise InputError(
                    f"A game can have {MAX_ENTRIES:,} entries. Start a new one, and set its score."
                )
            followed.saved = self.store.replace(followed.saved, followed.encoded())
            return followed.shown()

    def create(self, body: NewCompanion) -> Json:
        game, rules = body.read()
        self.engine.prepare(game, rules)
        usual = companion_names(game, game.seats(rules))
        given = dict(enumerate(map(str.strip, body.names), 1))
        names = [given.get(seat) or name for seat, name in enumerate(usual)]
        if len({name.casefold() for name in names}) < len(names):
            raise InputError(f"Give each player a name of their own. Yours is “{YOU}”.")
        total = LiveMatch(game, rules).follower.table.total
        file = CompanionFile(
            game=game.name,
            rules=changed_rules(game, rules),
            names=names,
            entries=[],
            undone=[],
            total=total,
            deals=1,
            is_over=False,
        )
        return {"id": self.store.create(COMPANION, msgspec.json.encode(file)).id}

    def show(self, id: str) -> Json:
        with self._followed(id) as followed:
            return followed.shown()

    def enter(self, id: str, body: Entered) -> Json:
        def change(live: LiveMatch, undone: list[Entry]) -> list[Entry]:
            try:
                live.enter(body.entry)
            except InputError as error:
                raise InputError(in_logs_words(str(error))) from None
            return undone[1:]  # it stands in for the first of them

        return self._change(id, body, change)

    def rewind(self, id: str, body: Rewind) -> Json:
        def change(live: LiveMatch, undone: list[Entry]) -> list[Entry]:
            later = live.entries[body.kept :]
            live.rewind(body.kept)
            return later + undone

        return self._change(id, body, change)

    def redo(self, id: str, body: Redo) -> Json:
        """Enter again so many of the undone entries, or as many as still fit."""

        def change(live: LiveMatch, undone: list[Entry]) -> list[Entry]:
            before = len(live.entries)
            with suppress(InputError):
                for entry in undone[: body.count]:
                    live.enter(entry)
            if len(live.entries) == before:
                raise InputError("The next entry that you took back no longer fits. Enter it anew.")
            return undone[len(live.entries) - before :]

        return self._change(id, body, change)

    def advise(self, id: str, body: Seen) -> Job:
        """Return the job that gives advice on the person's turn, and says where the cards may lie on any."""
        with self._followed(id, body.revision) as followed:
            live, seats, is_to_move = followed.live, followed.seats, followed.is_to_move
            is_playing = live.prompt and live.prompt.form == MOVE
            position = (
                live.follower.position() if is_to_move else live.follower.outlook() if is_playing else None
            )
            keys = cards_by_key(live.follower) if live.follower.hand else {}

        def job(tell: Tell) -> None:
            if position is None:
                return
            lines = advice_lines(position, seats, self.engine.workers) if is_to_move else iter([{}])
            tell(next(lines))
            tell(locations(position, keys) if keys else {})
            for line in lines:
                tell(line)

        return job
