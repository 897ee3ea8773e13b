"""What the checks share: positions from random play, and words for what is wrong in one."""

from collections.abc import Iterator
from typing import NoReturn

from ..core.game import Game
from ..core.player import Lineup
from ..core.rules import RulesLike
from ..core.table import BUFFER_SIZE, Table
from ..runner.equity import USUAL_PLAYER
from ..runner.match import Match
from ..runner.spec import make_spec


class ConformanceError(AssertionError):
    """A game fails a check."""


def fail(problem: str, table: Table | None = None) -> NoReturn:
    """Fail the check. The message says where the table stands."""
    if table:
        view = table.look()
        hand = table.game.deck.write(view.hand) or "nothing"
        problem += f" (deal {view.deal + 1}, move {view.step + 1}; seat {table.seat} holds {hand})"
    raise ConformanceError(f"{problem}.")


def require(condition: object, problem: str, table: Table | None = None) -> None:
    if not condition:
        fail(problem, table)


def quick_players(game: Game) -> list[str]:
    """Return the players that do not look ahead, since those that do are a thousand times slower."""
    return [one.name for one in game.strategies if not (one.slow or one.name in game.missing)]


def usual_lineup(game: Game, rules: RulesLike) -> Lineup:
    """Return players whose deals go as real ones do, which those of random play do not."""
    return Lineup(make_spec(game, USUAL_PLAYER, rules=rules).players)


def positions(
    game: Game, rules: RulesLike, seed: int, matches: int, players: Lineup | None = None
) -> Iterator[Table]:
    """Yield the table before every move of some matches' first three deals. The caller must not change it."""
    spec = make_spec(game, "random", rules=rules, seed=seed)
    table, lineup = spec.new_table(), players or Lineup(spec.players)
    for number in range(matches):
        match = Match.start(table, seed, number)
        while match.deal_on(3):
            require(table.look().step < BUFFER_SIZE - 1, "The deal does not end", table)
            yield table
            match.move(match.ask(lineup))
