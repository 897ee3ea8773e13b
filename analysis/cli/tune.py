"""`tefuda tune`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import analysis
from sim.text import command_line

from ..display.terminal import say
from ..outputs import PLAYER_FILE, WorkFile
from . import options as o
from .showing import show, try_saving


@o.takes("matches", *o.RULES, "seed", *o.WORKERS)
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
    generations: Annotated[str, Option(metavar="N", help="Rounds of candidates.")] = "30",
    population: Annotated[str | None, Option(metavar="N", help="Candidates in each round.")] = None,
    spread: Annotated[str, Option(metavar="N", help="The first step, in hundredths of each range.")] = "20",
    confirm: Annotated[
        str | None,
        Option(metavar="N", help="Fresh deals or matches for the winner. By default, ten times N."),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE.toml", help="By default, GAME-tuned.toml.")] = None,
    force: o.Force = False,
    *,
    setup: o.Setup,
    as_json: o.Json = False,
) -> None:
    """Find a player's best settings, and write a player file."""
    from sim.games import find_game

    from ..experiments.tune import player_file

    file = o.ON_EXIT.enter_context(WorkFile(out, f"{find_game(game).name}-tuned", PLAYER_FILE, force))
    flags = {
        "field": field or "",
        "goal": goal,
        "deals": deals,
        "matches": setup.matches,
        "generations": generations,
        "population": population,
        "spread": spread,
        "confirm": confirm,
        "seed": setup.seed,
    }
    result = analysis.tune(
        game,
        player,
        settings or None,
        rules=setup.rule_layers,
        workers=setup.workers,
        **flags,  # type: ignore[arg-type]
    )
    words = o.flag_words([*flags.items(), *setup.rule_flags()])
    command = command_line("tefuda", "tune", game, player, *(settings or []), *words)
    path = try_saving(lambda: file.write(player_file(result, file.path.resolve().parent, command)))
    show(result, as_json, extra={"file": path and str(path)})
    if path and not as_json:
        say(f"Wrote {path}. Name it wherever a player is wanted.")
