"""List the decisions that cost a player most: `python -m benchmarks.blunders GAME [PLAYER]`."""

import argparse

import sim
from analysis.advice.judging import Judged, judge
from sim.core.table import Table
from sim.notation.replay import read_match
from sim.runner.spec import make_spec

SHOWN = 12
SCREENING, DEEP = 100, 3000  # worlds


def audit(game: str, player: str, deals: int) -> list[tuple[Judged, Table]]:
    """Screen every decision with a few rollouts, and then measure the worst with many, in fresh worlds."""
    played = (read_match(record).deals[0] for record in sim.records(game, player, deals=deals, seed=4))
    decisions = [(table, move) for deal in played for _, table, move in deal.decisions()]
    quick, deep = make_spec(game, player), make_spec(game, player, seed=1)
    decisions.sort(key=lambda step: -judge(*step, quick, None, SCREENING, 1).cost.mean)
    found = [(judge(table, move, deep, None, DEEP, None), table) for table, move in decisions[: 3 * SHOWN]]
    print(f"The costliest of {len(decisions):,} decisions:")
    return sorted(found, key=lambda pair: -pair[0].cost.mean)[:SHOWN]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.blunders")
    parser.add_argument("game", choices=sim.GAMES)
    parser.add_argument("player", nargs="?", default="learned")
    parser.add_argument("--deals", type=int, default=100)
    given = parser.parse_args()
    for judged, table in audit(given.game, given.player, given.deals):
        game, view = table.game, table.view
        print(f"\n{judged.cost.text()}: {judged.played}, not {judged.best}. {judged.reason}")
        print(f"  {judged.stage}. Seat {judged.seat} holds {judged.hand}. {game.notation.situation(view)}")
        if (
            "played" in view.dtype.names
            and (out := game.deck.mask & ~int(view.played | view.hand)).bit_count() < 25
        ):
            print(f"  Unseen: {game.deck.write(out)}")
