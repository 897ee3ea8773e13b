"""`tefuda train`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from sim.text import command_line

from ..display.escaping import plain
from . import options as o
from .showing import show


@o.takes(*o.RULES, "seed", "threads")
def train(
    game: o.GameName,
    minutes: Annotated[
        str | None, Option(metavar="N", help="How long to train in all. [default: 10]")
    ] = None,
    decisions: Annotated[
        str | None,
        Option(metavar="N", help="Learn from N decisions instead. A seed then gives the same weights."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE.weights", help="By default, GAME-trained.weights.")
    ] = None,
    start: Annotated[
        str | None, Option(metavar="learned|FILE", help="Weights to start from. By default, none.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="PLAYER", help="Learn to beat this player, and not by self-play.")
    ] = None,
    teacher: Annotated[
        str | None, Option(metavar="learned|FILE", help="Learn this network's scores, and not from results.")
    ] = None,
    also: Annotated[
        list[str] | None,
        Option(
            metavar="PRESET|FILE|NAME=VALUE", help="Give these rules an eighth of the training. Repeatable."
        ),
    ] = None,
    fine_tune: Annotated[
        bool, Option("--fine-tune", help="Learn from the closest decisions alone, to end a long training.")
    ] = False,
    resume: Annotated[bool, Option("--resume", help="Go on with the stopped training in --out.")] = False,
    force: o.Force = False,
    *,
    setup: o.Setup,
    as_json: o.Json = False,
) -> None:
    """Let a network teach itself your rules, and write it as a player."""
    from sim.runner import make_spec

    from ..experiments.measurement import unit_of
    from ..experiments.train import BASELINE, TrainingRun, weights_file
    from ..stats.intervals import with_ends

    spec = make_spec(game, BASELINE, rules=setup.rule_layers, seed=setup.seed)
    flags = {
        "minutes": minutes,
        "decisions": decisions,
        "threads": setup.threads,
        "start": start,
        "against": against,
        "teacher": teacher,
        "out": out,
    }
    rules = [flag for flag in setup.rule_flags() if flag != ("rules", "default")]
    words = o.flag_words(
        [*flags.items(), ("seed", spec.seed or None), *rules, *(("also", one) for one in also or [])]
    )
    command = command_line("tefuda", "train", spec.game.name, *words, *["--fine-tune"] * fine_tune)
    file = o.ON_EXIT.enter_context(weights_file(spec, out, resume, force))
    run = TrainingRun(
        spec,
        file,
        minutes=minutes,
        decisions=decisions,
        start=start,
        against=against,
        teacher=teacher,
        also=also or [],
        fine_tune=fine_tune,
        resume=resume,
        command=command,
    )

    def print_point(point: list[float]) -> None:
        planned = run.progress.planned_decisions
        so_far = f"After {point[0]:g} of {run.progress.planned / 60:g} minutes"
        if planned:
            so_far = f"After {min(point[1], planned):,} of {planned:,} decisions"
        lead = f"{with_ends(point[2], point[3], point[4], True, '')} {unit_of(spec)}"
        print(plain(f"{so_far}, the lead over {run.baseline.name} is {lead}."), file=sys.stderr)

    show(run.run(setup.workers, print_point), as_json)
