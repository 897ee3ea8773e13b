"""Where the drills' problems come from: fresh deals, and the person's saved games."""

import random
import secrets
from collections.abc import Callable, Iterator
from itertools import islice

from sim.core import Game, Lineup, Rules, Table
from sim.errors import InputError, look_up
from sim.games import the_book
from sim.live import decision_kinds
from sim.notation import Record, cut
from sim.progress import watcher
from sim.runner import Match, Workers, make_spec

from ..advice.values import ROLLOUT_PLAYER
from .companion import Followed
from .endpoints import Tell
from .mistakes import Problem
from .records import Recorded
from .review import Reviews, open_deals
from .store import COMPANION, Saved
from .verdicts import BEST, GOOD, Verdict, judge_move

MAX_MATCHES = 300  # that are searched for a kind of decision
MAX_TRIES = 8  # positions that are judged, to find one in which a move is wrong
DEALS, RULE_DEALS = 3, 12  # of each match. Some rules are for a match's last deal


def _positions(
    game: Game, rules: Rules, deals: int, is_wanted: Callable[[Table], object]
) -> Iterator[tuple[Record, Table, int]]:
    """Yield one wanted decision from each new match among strong players, with the move made in it."""
    spec = make_spec(game, ROLLOUT_PLAYER, rules=rules)
    lineup = Lineup(spec.players)
    with watcher().task("Dealing", MAX_MATCHES) as advance:
        for _ in range(MAX_MATCHES):
            advance(1)
            match = Match.start(spec.new_table(), secrets.randbits(62))
            while match.deal_on(deals):
                match.play_deal(lineup)
            number = random.randrange(len(match.deals))
            found = [one for one in match.deals[number].decisions() if is_wanted(one[1])]
            for step, table, move in random.sample(found, min(len(found), 1)):
                yield cut(match, number, step), table, move


def fresh_problem(game: Game, rules: Rules, kind: str, rule: str, workers: Workers) -> Problem:
    """Return a new position of a kind and under a rule of the sheet, either of which may be "" for any.

    If it can be found, it is one that has a wrong move, and is no exception to a rule that is named.
    """
    kind, problem = kind and look_up("decision", kind, (one.name for one in game.decisions)), None
    book = the_book(game)
    rule = rule and look_up("rule", rule, (one.tip.switch for one in book.printed(game, rules)))

    def is_wanted(table: Table) -> bool:
        if kind and kind not in decision_kinds(table):
            return False
        return not rule or bool((found := book.deciding(table)) and found[0].switch == rule)

    for record, table, move in islice(
        _positions(game, rules, RULE_DEALS if rule else DEALS, is_wanted), MAX_TRIES
    ):
        verdict = judge_move(table, move, workers)
        wrong = [option.move for option in verdict.options if option.grade not in (BEST, GOOD)]
        if wrong and not (rule and verdict.sheet_rule and verdict.sheet_rule.is_exception):
            # The verdict on the most tempting wrong move says why the best is better.
            return Problem(
                game.name, "", judge_move(table, game.notation.read_move(wrong[0]), workers), record
            )
        problem = Problem(game.name, "", verdict, record)
    if problem is None:
        raise InputError("That kind of decision hardly comes up under these rules. Choose another.")
    return problem


def _from_companion(saved: Saved, workers: Workers, tell: Tell) -> Iterator[Problem]:
    live = Followed.of(saved).live
    decisions = [
        ((number, place), decision)
        for number, deal in enumerate(live.deals)
        for place, decision in enumerate([] if deal.prompt else deal.follower.decisions)
    ]
    for done, (place, decision) in enumerate(decisions):
        tell({"progress": done / len(decisions)})
        yield Problem(
            live.game.name, saved.id, judge_move(decision.table, decision.move, workers), None, place
        )


def judged_decisions(saved: Saved, reviews: Reviews, tell: Tell) -> list[Problem]:
    """Return each decision that the person made in a saved game's finished deals, right or wrong."""
    if saved.kind == COMPANION:
        return list(_from_companion(saved, reviews.engine.workers, tell))
    game = Recorded.of(saved)
    if not (game.seating and open_deals(game)):
        return []
    verdicts: list[Verdict] = reviews.judge(game, game.seating.seat, tell).verdicts
    return [
        Problem(
            game.match.game.name, saved.id, one, None if one.is_right else cut(game.match, one.deal, one.step)
        )
        for one in verdicts
    ]
