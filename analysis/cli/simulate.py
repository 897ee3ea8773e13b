"""`tefuda simulate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from . import options as o
from .output import print_json, print_table, say


def simulate(
    game: o.GameName,
    players: o.Players = "heuristic",
    deals: o.Deals = None,
    matches: o.Matches = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Write a record of each deal or match.")
    ] = None,
    fix: o.Fix = None,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Play many deals or matches, and say how each side did."""
    from sim.batches import play_totals
    from sim.recording import Recording
    from sim.spec import make_spec, read_size
    from sim.workers import run

    from ..summary import batch_summary, side_estimates

    count, whole_match = read_size(deals, matches, default=100_000)
    spec = make_spec(
        game,
        players,
        rules=o.rule_layers(rules, rule),
        seed=seed,
        whole_match=whole_match,
        fixed=o.fixed_cards(fix),
    )
    workers = o.workers_for(threads, cluster)
    totals, seconds = play_totals(spec, count, workers)
    if record:
        with record.open("w", encoding="utf-8") as file:
            for chunk in run(Recording(spec), count, workers, label="Recording"):
                file.writelines(json.dumps(entry) + "\n" for entry in chunk)
    if as_json:
        return print_json(batch_summary(spec, totals, seconds))

    speed = f"{seconds:.2f} s ({totals.deals / seconds:,.0f} deals a second)"
    played = f"{totals.units:,} matches, " * whole_match + f"{totals.deals:,} deals"
    say(f"{spec.game.title}, seed {spec.seed}: {played} in {speed}.")
    estimates = [side_estimates(totals, side) for side in range(spec.sides)]
    print_table(
        ["side", "player", f"{spec.game.unit} a {'match' if whole_match else 'deal'}", "wins"],
        [
            (side, spec.players[side].name, score.text(), wins.percent())
            for side, (score, wins) in enumerate(estimates)
        ],
    )
    cut_off = f"{totals.cut_off:,} matches were cut off without a winner. " * bool(totals.cut_off)
    say(f"{cut_off}Intervals are 95%. Checksum {totals.checksum:016x}.")
