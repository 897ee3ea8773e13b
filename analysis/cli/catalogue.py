"""`tefuda games`, `rules`, `players` and `columns`: what there is."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.text import command_line, spell

from ..display.escaping import plain
from ..outputs import PLAYER_CODE, Output
from . import options as o
from .output import print_json, print_table, say


def games(as_json: o.Json = False) -> None:
    """List the games."""
    from sim.games import GAMES, find_game

    rows = [{"name": game.name, "title": game.title, "about": game.about} for game in map(find_game, GAMES)]
    if as_json:
        return print_json(rows)
    print_table(list(rows[0]), [list(row.values()) for row in rows])


def rules(game: o.GameName, as_json: o.Json = False) -> None:
    """List a game's rule options and presets."""
    from sim.games import find_game

    from ..listings import rule_rows

    rows = rule_rows(found := find_game(game))
    if as_json:
        return print_json(rows)
    say(f"{found.title}. {found.about} Use --rules PRESET, or --rule NAME=VALUE for one option.")
    print_table(list(rows[0]), [list(map(spell, row.values())) for row in rows])


def columns(game: o.GameName, as_json: o.Json = False) -> None:
    """List a game's columns, and the decisions that can be forked."""
    from sim.games import find_game

    from ..listings import column_lists

    lists = column_lists(find_game(game))
    if as_json:
        return print_json(lists)
    for heading, rows in zip(
        ["column of a deal", "decision", "column of a fork"], lists.values(), strict=True
    ):
        print_table([heading, "meaning"], rows.items())
        print()


def _write_player(game: str, file: Path, force: bool, as_json: bool) -> None:
    from sim.games import find_game
    from sim.players import starter_of

    path = Output(file, PLAYER_CODE, force).write(starter_of(found := find_game(game)).read_bytes())
    if as_json:
        return print_json({"player": f"{path}:play"})
    say(f"Wrote {path}. Edit it, and measure it with:")
    print(plain(command_line("tefuda", "compare", found.name, f"{path}:play", "heuristic")))


def _list_vocabulary(game: str, as_json: bool) -> None:
    from sim.games import find_game
    from sim.players import list_fields, list_words, vocabulary_of

    functions, constants = list_words(found := find_game(game))
    fields = list_fields(found)
    if as_json:
        return print_json(
            {"functions": functions, "constants": constants, "view": list(fields), "meanings": fields}
        )
    print(f"from {vocabulary_of(found).__name__} import *\n")
    print_table(["function", "what it gives"], functions.items())
    print()
    say(f"Constants: {', '.join(constants)}.")
    print()
    print_table(["field of the view", "what it holds"], fields.items())


def players(
    game: o.GameName,
    new: Annotated[
        Path | None, Option(metavar="FILE.py", help="Write a working player to start from.")
    ] = None,
    force: o.Force = False,
    vocabulary: Annotated[bool, Option("--vocabulary", help="List what your own player can use.")] = False,
    as_json: o.Json = False,
) -> None:
    """List a game's players, or start one of your own."""
    from sim.games import find_game

    from ..listings import player_rows

    if new:
        return _write_player(game, new, force, as_json)
    if vocabulary:
        return _list_vocabulary(game, as_json)
    if as_json:
        return print_json(player_rows(find_game(game)))
    for strategy in find_game(game).strategies:
        say(f"{strategy.name}: {strategy.about}")
        if strategy.name == "learned":
            say(strategy.weights.strength)
        if strategy.settings:
            rows = [(s.name, spell(s.default), s.allowed, s.about) for s in strategy.settings]
            print_table(["setting", "default", "values", "meaning"], rows)
        print()
