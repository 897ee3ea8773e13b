"""The Drills: the person's own mistakes until they are mended, and fresh problems by kind or by rule."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from sim.core import Table, checked_move
from sim.errors import InputError
from sim.games import GAMES
from sim.live import board_of

from .catalogue import Setup, built_in_game, rules_in_words
from .companion import Followed, aliases_of
from .endpoints import Job, Json, Tell
from .engine import Engine
from .mistakes import DrillFile, Mistakes, Problem, Result
from .narration import cue_words, move_words
from .problems import fresh_problem, judged_decisions
from .records import match_of
from .review import Reviews
from .scene import Scene, in_order, legal_moves
from .seats import Seats
from .store import Missing, Store
from .verdicts import judge_move

BLOCK = 10  # drills that make one point of the graph


class Fresh(Setup, kw_only=True):
    kind: str = ""
    rule: str = ""  # the name of a rule of the sheet


class Answer(Struct):
    key: str
    move: str


def _point(results: list[Result]) -> Json:
    decisions = sum(result.decisions for result in results)
    loss = sum(result.loss for result in results) / decisions
    return {"time": results[-1].time, "decisions": decisions, "loss": loss}


def _history(file: DrillFile, game: str) -> Json:
    """Return the loss per decision over time: in each match, and in each block of drills."""
    results = [result for result in file.results if result.game == game]
    drills = (result for result in results if not result.source)
    return {
        "matches": [_point([result]) for result in results if result.source],
        "drills": list(map(_point, iter(lambda: list(islice(drills, BLOCK)), []))),
    }


@dataclass(frozen=True)
class Drills:
    store: Store
    engine: Engine
    mistakes: Mistakes
    reviews: Reviews

    def overview(self) -> Json:
        file = self.mistakes.read()
        waiting = [problem for problem in file.mistakes if not problem.is_mended]
        return {
            "waiting": len(waiting),
            "mended": len(file.mistakes) - len(waiting),
            "history": {game: _history(file, game) for game in GAMES},
        }

    def collect(self) -> Job:
        """Return the job that looks through the games which have changed, for the person's mistakes."""

        def job(tell: Tell) -> None:
            collected = self.mistakes.read().collected
            for id in self.store.ids():
                with suppress(InputError):  # a game that is damaged or deleted has no mistakes
                    if collected.get(id) != (saved := self.store.read(id)).revision:
                        when = self.store.path(id).stat().st_mtime
                        self._keep(id, saved.revision, judged_decisions(saved, self.reviews, tell), when)
                        tell({"overview": self.overview()})

        return job

    def _keep(self, id: str, revision: str, decisions: list[Problem], when: float) -> None:
        with self.mistakes.changing() as file:
            file.collected[self.store.read(id).id] = revision
            start = file.joined.get(id, (0, 0))
            decisions = [one for one in decisions if (one.verdict.deal, one.verdict.step) >= start]
            for problem in decisions[:1]:
                file.note(problem.game, id, [one.verdict for one in decisions], when)
            for problem in sorted(decisions, key=lambda one: -one.verdict.loss):
                if not problem.verdict.is_right:
                    file.add(problem)

    def _lay_out(self, problem: Problem) -> tuple[Table, Scene, dict[str, str]]:
        """Return a problem's table, its scene, and what to show for cards whose suits are made up."""
        if problem.record:
            match = match_of(problem.record)
            seat = match.table.seat
            seats = Seats.cast(match.game, match.rules, seat, seat)
            return match.table, Scene.of(match.table, match.deals[-1].plies(seat), seats), {}
        followed, (deal, place) = Followed.of(self.store.read(problem.source)), problem.decision or (0, 0)
        for follower in (one.follower for one in followed.live.deals[deal : deal + 1]):
            for decision in follower.decisions[place : place + 1]:
                table = decision.table
                scene = Scene(table, decision.plies, followed.seats, board_of(table), table.seat)
                return table, scene, aliases_of(follower)
        raise Missing("That position was taken back.")

    def _shown(self, problem: Problem) -> Json:
        table, scene, aliases = self._lay_out(problem)
        self.engine.prepare(table.game, table.rules)
        return {
            "key": problem.key,
            "game": problem.game,
            "rules": rules_in_words(table.game, table.rules),
            "aliases": aliases,
            "scene": scene.as_dict(),
            "moves": legal_moves(table),
            "cue": cue_words(table),
            "gone": in_order(table, table.game.notation.gone(table.look())),
        }

    def next_mistake(self) -> Json:
        waiting = [problem for problem in self.mistakes.read().mistakes if not problem.is_mended]
        for problem in waiting:
            try:
                return {"problem": self._shown(problem), "waiting": len(waiting)}
            except Missing:
                with self.mistakes.changing() as file:
                    file.mistakes = [other for other in file.mistakes if other.key != problem.key]
        return {"problem": None, "waiting": 0}

    def fresh(self, body: Fresh) -> Json:
        (game, rules), problem = body.read(), self.mistakes.read().fresh
        is_open = problem and problem.game == game.name and body.kind in ("", *problem.verdict.kinds)
        rule = problem.verdict.sheet_rule if problem else None
        is_open = is_open and body.rule in ("", rule and rule.name)
        if not (problem and is_open and match_of(problem.record or {}).rules == rules):
            self.engine.prepare(game, rules)
            problem = fresh_problem(game, rules, body.kind, body.rule, self.engine.workers)
            with self.mistakes.changing() as file:
                file.fresh = problem
        return {"problem": self._shown(problem)}

    def answer(self, body: Answer) -> Json:
        """Judge a move. A problem that is got wrong goes to the back of the queue, and so comes back."""
        file = self.mistakes.read()
        problem = next((one for one in [file.fresh, *file.mistakes] if one and one.key == body.key), None)
        if problem is None:
            raise Missing("This problem has been answered in another tab. Go on to the next.")
        table, scene, _ = self._lay_out(problem)
        with scene.seats.naming():
            verdict = judge_move(table, checked_move(table, body.move), self.engine.workers)
        with self.mistakes.changing() as file:
            is_fresh = bool(file.fresh and file.fresh.key == body.key)
            file.fresh = None if is_fresh else file.fresh
            file.mistakes = [other for other in file.mistakes if other.key != body.key]
            problem.is_mended = verdict.is_right
            if not (is_fresh and verdict.is_right):
                file.add(problem)
            file.note(problem.game, "", [verdict])
        verdict.reason, game = verdict.reason or problem.verdict.reason, built_in_game(problem.game)
        earlier = problem.source and move_words(game, game.notation.read_move(problem.verdict.played))
        return {"verdict": verdict.shown(scene.seats), "is_right": verdict.is_right, "earlier": earlier}
