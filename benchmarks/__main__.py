"""Measure everything, or some topics: `python -m benchmarks [--write] [TOPIC ...]`."""

import argparse
from importlib import import_module

from sim.kernel.lanes.players import lane_width

from . import writing
from .measuring import lanes

TOPICS = (
    "playing",
    "lanes",
    "scaling",
    "starting",
    "comparing",
    "plain_players",
    "solving",
    "ranking",
    "searching",
    "learning",
    "mastering",
    "exploiting",
    "advising",
    "advice_faults",
    "reviewing",
    "reporting",
    "stepping",
    "storing",
    "cluster",
)

parser = argparse.ArgumentParser(
    prog="python -m benchmarks", description="Run it on an otherwise idle machine."
)
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"{', '.join(TOPICS)}; all by default")
parser.add_argument("--write", action="store_true", help="put the tables and plots into docs/")
given = parser.parse_args()
if unknown := set(given.topics) - set(TOPICS):
    parser.error(f"no topic {', '.join(unknown)}; choose from {', '.join(TOPICS)}")

print(writing.machine())
for topic in given.topics or TOPICS:
    module = import_module(f".{topic}", __package__)
    # Steady rates are those with the lanes compiled. The topics about waiting take them as a user does.
    with lanes("" if topic in ("starting", "reporting", "advising") else lane_width()):
        figures = module.measure()
    print(f"\n{topic}\n{writing.tables(figures)}", flush=True)
    if given.write:
        section = f"{writing.tables(figures)}\n\n{writing.machine(getattr(module, 'PEERS', ()))}"
        writing.replace_section(getattr(module, "PAGE", "speed.md"), topic, section)
        if hasattr(module, "plot"):
            module.plot(figures)
