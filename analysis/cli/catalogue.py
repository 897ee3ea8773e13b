"""`tefuda games`, `rules`, `players` and `columns`: what there is."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from ..escaping import plain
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
    from sim.rulesets import read_rules
    from sim.values import spell

    found = find_game(game)
    presets = {name: read_rules(found, name) for name in ["default", *found.presets]}
    rows = [
        {"option": option.name}
        | {name: values[option.name] for name, values in presets.items()}
        | {"values": option.allowed, "meaning": option.about}
        for option in found.options
    ]
    if as_json:
        return print_json(rows)
    say(f"{found.title}. {found.about} Use --rules PRESET, or --rule NAME=VALUE for one option.")
    print_table(list(rows[0]), [list(map(spell, row.values())) for row in rows])


def columns(game: o.GameName, as_json: o.Json = False) -> None:
    """List a game's columns, and the decisions that can be forked."""
    from sim.game import DEAL_COLUMNS, FORK_COLUMNS, Column
    from sim.games import find_game

    def described(listed: tuple[Column, ...]) -> dict[str, str]:
        return {c.name + "_N" * bool(c.per): c.about + f", for {c.per} N" * bool(c.per) for c in listed}

    found = find_game(game)
    forks = described(FORK_COLUMNS + found.features)
    del forks["played"]
    lists = {
        "column of a deal": described(DEAL_COLUMNS + found.columns),
        "decision": {decision.name: decision.about for decision in found.decisions},
        "column of a fork": forks | {"chosen": "whether the player chose this option"},
    }
    if as_json:
        return print_json(dict(zip(["deals", "decisions", "forks"], lists.values(), strict=True)))
    for heading, rows in lists.items():
        print_table([heading, "meaning"], rows.items())
        print()


def _write_player(game: str, path: Path, as_json: bool) -> None:
    from sim.custom.starting import write_starter
    from sim.games import find_game

    write_starter(found := find_game(game), path)
    if as_json:
        return print_json({"player": f"{path}:play"})
    say(f"Wrote {path}. Edit it, and measure it with:")
    print(plain(shlex.join(["tefuda", "compare", found.name, f"{path}:play", "heuristic"])))


def _list_vocabulary(game: str, as_json: bool) -> None:
    from sim.custom.starting import list_words, vocabulary_of
    from sim.games import find_game

    functions, constants, fields = list_words(found := find_game(game))
    if as_json:
        return print_json({"functions": functions, "constants": constants, "view": fields})
    print(f"from {vocabulary_of(found).__name__} import *\n")
    print_table(["function", "what it gives"], functions.items())
    print()
    say(f"Constants: {', '.join(constants)}.")
    print()
    say(f"Fields of the view: {', '.join(fields)}.")


def players(
    game: o.GameName,
    new: Annotated[
        Path | None, Option(metavar="FILE.py", help="Write a working player to start from.")
    ] = None,
    vocabulary: Annotated[bool, Option("--vocabulary", help="List what your own player can use.")] = False,
    as_json: o.Json = False,
) -> None:
    """List a game's players, or start one of your own."""
    from sim.games import find_game
    from sim.values import spell

    if new:
        return _write_player(game, new, as_json)
    if vocabulary:
        return _list_vocabulary(game, as_json)
    strategies = find_game(game).strategies
    if as_json:
        settings = [
            {setting.name: setting.default for setting in strategy.settings} for strategy in strategies
        ]
        return print_json(
            [
                {"name": s.name, "about": s.about, "settings": given}
                for s, given in zip(strategies, settings, strict=True)
            ]
        )
    for strategy in strategies:
        say(f"{strategy.name}: {strategy.about}")
        if strategy.settings:
            rows = [(s.name, spell(s.default), s.allowed, s.about) for s in strategy.settings]
            print_table(["setting", "default", "values", "meaning"], rows)
        print()
