"""`tefuda train`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from sim.text import command_line

from ..display.escaping import plain
from ..display.terminal import print_json, print_table, say
from . import options as o

BAR = 30  # letters, for the best point of the curve


def _print_curve(curve: list[list[float]], heading: str) -> None:
    from ..stats.intervals import with_ends

    least, most = min(0, *(point[2] for point in curve)), max(0, *(point[2] for point in curve))
    rows = [
        (
            f"{minutes:g}",
            f"{decisions:,}",
            with_ends(lead, low, high, True, ""),
            ("#" * round(BAR * (lead - least) / (most - least or 1))).ljust(BAR, "."),
        )
        for minutes, decisions, lead, low, high in curve
    ]
    print_table(["minutes", "decisions", heading, ""], rows)


def train(
    game: o.GameName,
    minutes: Annotated[
        str | None, Option(metavar="N", help="How long to train in all. [default: 10]")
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
    resume: Annotated[bool, Option("--resume", help="Go on with the stopped training in --out.")] = False,
    force: o.Force = False,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    as_json: o.Json = False,
) -> None:
    """Let a network teach itself your rules, and write it as a player."""
    from sim.runner import make_spec

    from ..experiments.measurement import unit_of
    from ..experiments.train import YARDSTICK, Course
    from ..stats.intervals import with_ends

    spec = make_spec(game, YARDSTICK, rules=o.rule_layers(rules, rule), seed=seed)
    flags = {"minutes": minutes, "threads": threads, "start": start, "against": against, "out": out}
    given = [*flags.items(), ("seed", spec.seed or None), ("rules", None if rules == "default" else rules)]
    given += [("rule", text) for text in rule or []]
    words = [word for name, value in given if value is not None for word in (f"--{name}", value)]
    command = command_line("tefuda", "train", spec.game.name, *words)
    course = Course(
        spec, minutes, out, start=start, against=against, resume=resume, overwrite=force, command=command
    )
    heading = f"lead over {course.yardstick.name}"

    def show(point: list[float]) -> None:
        so_far = f"After {point[0]:g} of {course.progress.planned / 60:g} minutes, the {heading} is"
        print(
            plain(f"{so_far} {with_ends(point[2], point[3], point[4], True, '')} {unit_of(spec)}."),
            file=sys.stderr,
        )

    result = course.run(o.workers_for(threads, None), show)
    if as_json:
        return print_json(result.as_dict())
    if result.curve:
        _print_curve(result.curve, heading)
        print()
    say(result.sentence)
    say(f"Wrote {result.path}. Name it wherever a player is wanted.")
