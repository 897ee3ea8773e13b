"""The arguments and flags that commands share."""

import sys
from contextlib import ExitStack
from typing import Annotated, Any

from typer import Argument, Option

AT_END = ExitStack()  # what is to be closed when the command ends

GameName = Annotated[
    str, Argument(metavar="GAME", help="kakeya, kanpai, tycoon, mpourloto, or ./DIR for your own.")
]
Players = Annotated[str, Option("--players", metavar="A,B", help="One player for each side, or one for all.")]
Field = Annotated[
    str | None,
    Option("--field", metavar="C,D", help="Who fills the other sides: each of these players in turn."),
]
Deals = Annotated[
    str | None, Option("--deals", metavar="N", help="Play N lone first deals: 1000000, 1e6 or 1M.")
]
Matches = Annotated[str | None, Option("--matches", metavar="N", help="Play N whole matches instead.")]
Seed = Annotated[str, Option("--seed", metavar="N", help="The same seed gives the same results.")]
Threads = Annotated[str | None, Option("--threads", metavar="N", help="By default, one for each core.")]
Cluster = Annotated[
    str | None,
    Option("--cluster", metavar="local|ADDRESS", help="Play on Dask workers: new ones, or a scheduler's."),
]
Rules = Annotated[
    str, Option("--rules", metavar="PRESET|FILE.toml", help="default, traditional, or a rule file.")
]
Rule = Annotated[
    list[str] | None, Option("--rule", metavar="NAME=VALUE", help="Set one rule option. Repeatable.")
]
Fix = Annotated[
    list[str] | None,
    Option(
        "--fix",
        metavar="PLACE=CARDS",
        help="Fix part of the first deal: '0=JH 9H', turned=10H, dealer=3. Repeatable.",
    ),
]
Worlds = Annotated[
    str | None,
    Option("--worlds", metavar="N", help="Dealings of the unseen cards to play each option out in."),
]
Force = Annotated[bool, Option("--force", help="Replace a file even if it cannot be made again.")]
Goal = Annotated[
    str, Option("--goal", metavar="score|wins", help="What the verdict and --smallest are about.")
]
Smallest = Annotated[
    str | None,
    Option(
        "--smallest", metavar="X", help="The smallest difference worth having: in score, or a share of wins."
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]


def rule_layers(rules: str, rule: list[str] | None) -> list[Any]:
    """`--rules` and then each `--rule`, as the library takes them."""
    from sim.text import read_pairs

    return [rules, read_pairs(rule or [], "rule")]


def fixed_cards(fix: list[str] | None) -> dict[Any, str]:
    from sim.text import read_pairs

    return read_pairs(fix or [], "fixed place")


def workers_for(threads: str | None, cluster: str | None) -> Any:
    """What the library takes as `workers`. A cluster is closed when the command ends."""
    from sim.runner import thread_count

    count = thread_count(threads)
    if cluster is None:
        return count
    from sim.runner import open_cluster

    if threads and cluster.strip().lower() != "local":
        print(
            "Note: --threads has no effect here, because the cluster's workers have their own.",
            file=sys.stderr,
        )
    return AT_END.enter_context(open_cluster(cluster, count))
