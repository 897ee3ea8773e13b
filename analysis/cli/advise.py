"""`tefuda advise`."""

from typing import Annotated, Any

from typer import Argument, Option

from . import options as o
from .output import print_json, print_table, say


def _key(metavar: str, about: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=about)


def advise(
    source: Annotated[
        str, Argument(metavar="GAME|FILE", help="A game, a position's .toml file, or a record that stops.")
    ],
    hand: Annotated[
        str | None, _key("CARDS", "Your cards. Those that you have played may be left out.")
    ] = None,
    moves: Annotated[str | None, _key("A,B", "Every move of the deal so far, with commas between.")] = None,
    seat: Annotated[str | None, _key("N", "Your seat.")] = None,
    dealer: Annotated[str | None, _key("N", "The dealer's seat.")] = None,
    leader: Annotated[str | None, _key("N", "Kakeya, Tycoon: the seat that leads first.")] = None,
    turned: Annotated[
        str | None, _key("CARD", "The turned card, or Kanpai's top discard.", "--turned", "--top")
    ] = None,
    melds: Annotated[
        list[str] | None, _key("SEAT=CARDS", "Mpourloto: what a seat showed. Repeatable.")
    ] = None,
    trumps: Annotated[str | None, _key("SUIT", "Kakeya: the trump suit.")] = None,
    stones: Annotated[str | None, _key("A,B", "Kakeya: each team's stones.")] = None,
    stock_left: Annotated[str | None, _key("N", "Kanpai: cards in the stock.")] = None,
    pile: Annotated[str | None, _key("CARDS", "Kanpai: the discards that you remember.")] = None,
    known: Annotated[str | None, _key("CARDS", "Kanpai: what the other seat took and still holds.")] = None,
    taken: Annotated[str | None, _key("CARD", "Kanpai: the discard that you have just taken.")] = None,
    sizes: Annotated[str | None, _key("A,B,C,D", "Tycoon: how many cards each seat was dealt.")] = None,
    places: Annotated[str | None, _key("A,B,C,D", "Tycoon: each seat's place in the last deal.")] = None,
    gave: Annotated[str | None, _key("CARDS", "Tycoon: what you gave in the exchange.")] = None,
    got: Annotated[str | None, _key("CARDS", "Tycoon: what you got in the exchange.")] = None,
    players: o.Players = "tuned",
    worlds: o.Worlds = None,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    as_json: o.Json = False,
) -> None:
    """Say what each choice is worth, by what your seat can see."""
    from .. import advising

    cards = {
        "hand": hand,
        "turned": turned,
        "pile": pile,
        "known": known,
        "taken": taken,
        "gave": gave,
        "got": got,
    }
    seats = {
        "seat": seat,
        "dealer": dealer,
        "leader": leader,
        "sizes": sizes,
        "places": places,
        "stones": stones,
    }
    position: dict[str, Any] = cards | seats | {"moves": moves, "trumps": trumps, "stock_left": stock_left}
    advice = advising.advise(
        source,
        players=players,
        worlds=worlds,
        rules=o.rule_layers(rules, rule),
        seed=seed,
        workers=o.workers_for(threads, None),
        melds=melds or None,
        **position,
    )
    if as_json:
        return print_json(advice.as_dict())
    say(advice.setting)
    print()
    say(advice.sentence)
    print()
    rows = [
        (
            option.move,
            option.value.text(sign=True),
            option.gap.text() * bool(place),
            "too close to call" * (place and option.close),
        )
        for place, option in enumerate(advice.options)
    ]
    print_table(["move", advice.spec.game.value, "gap to the best", ""], rows)
    print()
    say(advice.account)
