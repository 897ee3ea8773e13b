"""`tefuda tune`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import analysis
from sim import InputError

from . import options as o
from .output import print_json, print_table, say


def tune(
    game: o.GameName,
    player: Annotated[str, Argument(metavar="PLAYER", help="The player to start from.")] = "heuristic",
    settings: Annotated[
        list[str] | None,
        Argument(metavar="[SETTING]...", help="Those to vary: NAME, or NAME=LOW..HIGH. By default, all."),
    ] = None,
    field: o.Field = "heuristic,greedy",
    goal: Annotated[str, Option(metavar="score|wins", help="What to raise.")] = "score",
    deals: Annotated[
        str | None, Option(metavar="N", help="Deals for each candidate. [default: 5000]")
    ] = None,
    matches: o.Matches = None,
    generations: Annotated[str, Option(metavar="N", help="Rounds of candidates.")] = "30",
    population: Annotated[str | None, Option(metavar="N", help="Candidates in each round.")] = None,
    spread: Annotated[str, Option(metavar="N", help="The first step, in hundredths of each range.")] = "20",
    confirm: Annotated[
        str | None,
        Option(metavar="N", help="Fresh deals or matches for the winner. By default, ten times N."),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE.toml", help="By default, GAME-tuned.toml.")] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Find a player's best settings, and write a player file."""
    from sim.games import find_game
    from sim.text import free_name, spell

    path = out or free_name(f"{find_game(game).name}-tuned", ".toml")
    if path.suffix.lower() != ".toml" or path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: a player file ends in .toml, and its folder must exist.")
    if path.exists() and not force:
        raise InputError(f"{path} exists already. Choose another name, or add --force.")
    flags = {
        "field": field or "",
        "goal": goal,
        "deals": deals,
        "matches": matches,
        "generations": generations,
        "population": population,
        "spread": spread,
        "confirm": confirm,
        "seed": seed,
    }
    result = analysis.tune(
        game,
        player,
        settings or None,
        rules=o.rule_layers(rules, rule),
        workers=o.workers_for(threads, cluster),
        **flags,  # type: ignore[arg-type]
    )
    given = [*flags.items(), ("rules", rules), *(("rule", text) for text in rule or [])]
    words = [word for name, value in given if value is not None for word in (f"--{name}", value)]
    command = shlex.join(["tefuda", "tune", game, player, *(settings or []), *words])
    result.save(path, command=command, overwrite=force)
    confirmation = result.confirmation
    if as_json:
        return print_json(confirmation.as_dict() | {"settings": result.settings, "file": str(path)})
    print_table(
        ["setting", "start", "tuned"],
        [(name, spell(result.start.settings[name]), spell(value)) for name, value in result.settings.items()],
    )
    print()
    say(f"On fresh cards: {confirmation.sentence} {confirmation.seated}")
    say(f"Wrote {path}. Name it wherever a player is wanted.")
