"""Grafting a tip onto a stronger player, to see whether it holds when everything else is played well."""

from dataclasses import dataclass

from ..core.game import Game, Strategy
from ..core.player import Lineup, Player
from ..kernel.calls import ask
from ..kernel.state import Settings, View


def where_they_part(view: View, moves: int, settings: Settings) -> int:
    move = ask(settings.ours, view, moves)
    return ask(settings.stock, view, moves) if move == ask(settings.theirs, view, moves) else move


@dataclass(frozen=True, kw_only=True)
class Graft(Strategy):
    ours: Player
    theirs: Player
    stock: Player

    @property
    def runs_in_lanes(self) -> bool:
        return False

    def links(self, game: Game, lineup: Lineup) -> dict[str, int]:
        return {name: lineup.handle(getattr(self, name)) for name in ("ours", "theirs", "stock")}


def grafted(ours: Player, theirs: Player, stock: Player) -> Player:
    """Plays as `ours` wherever that differs from `theirs`, and otherwise as the `stock`."""
    name = f"{stock.name}, but {ours.name} where that differs from {theirs.name}"
    strategy = Graft(name, "", where_they_part, ours=ours, theirs=theirs, stock=stock)
    return Player.of(stock.game, strategy)
