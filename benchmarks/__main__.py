"""Run all the benchmarks, or the named ones: `python -m benchmarks [--write] [--game GAME] [TOPIC ...]`.

A topic is a module whose `measure()` returns its figures. It may also have a `plot(figures)`, the `PAGE` of
the docs that holds its table, and the `PEERS` whose versions are given under that table.
"""

import argparse
from importlib import import_module

from sim import GAMES
from sim.kernel.lanes.players import lane_width

from . import doc_tables
from .timing import lanes

TOPICS = (
    "throughput",
    "avx2",
    "lanes",
    "scaling",
    "tables",
    "startup",
    "compare_speed",
    "users_players",
    "python_players",
    "double_dummy",
    "fast_player_strength",
    "search_strength",
    "learned_strength",
    "master_strength",
    "outsider_strength",
    "further_training",
    "exploitability",
    "advice_latency",
    "advice_accuracy",
    "app_latency",
    "calibration",
    "replay_speed",
    "report_time",
    "environment_speed",
    "stored_runs",
    "cluster",
)
# The `measure` of these takes the names of games.
BY_GAME = ("further_training", "exploitability", "advice_accuracy", "calibration")

parser = argparse.ArgumentParser(
    prog="python -m benchmarks", description="Run it on an otherwise idle machine."
)
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"{', '.join(TOPICS)}; all by default")
parser.add_argument("--write", action="store_true", help="put the tables and plots into docs/")
parser.add_argument(
    "--game", action="append", choices=GAMES, help=f"measure only this game, in {', '.join(BY_GAME)}"
)
given = parser.parse_args()
if unknown := set(given.topics) - set(TOPICS):
    parser.error(f"no topic {', '.join(unknown)}; choose from {', '.join(TOPICS)}")
if given.game and not set(given.topics or TOPICS) <= set(BY_GAME):
    parser.error(f"--game goes only with {', '.join(BY_GAME)}")

print(doc_tables.describe_machine())
for topic in given.topics or TOPICS:
    module = import_module(f".{topic}", __package__)
    # Rates are measured with the lanes compiled. Waiting times use the default, as a user's command does.
    with lanes("" if topic in ("startup", "report_time", "advice_latency") else lane_width()):
        figures = module.measure(given.game) if given.game else module.measure()
    print(f"\n{topic}\n{doc_tables.tables(figures)}", flush=True)
    if given.write:
        page, table = getattr(module, "PAGE", "speed.md"), doc_tables.tables(figures)
        table = doc_tables.with_other_games(page, topic, table, given.game) if given.game else table
        machine = doc_tables.describe_machine(getattr(module, "PEERS", ()))
        doc_tables.replace_section(page, topic, f"{table}\n\n{machine}")
        if hasattr(module, "plot"):
            module.plot(figures)
