"""A player made of tips over a base player. The first tip that has an opinion makes the move.

A tip is compiled like a player, but may answer NO_OPINION. It cannot answer 0, which stands for an error.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.game import Game, Strategy, Tip
from ...core.player import Lineup, Player
from ...errors import InputError
from ...kernel.cache import digest
from ...kernel.calls import ask
from ...kernel.state import Settings, View
from ...text.values import Setting, Value
from ...text.wording import spell_all

NO_OPINION = -1 << 62
MAX_TIPS = 24


def follow_tip(view: View, moves: int, settings: Settings) -> int:
    move = ask(settings.tip, view, moves)
    return ask(settings.otherwise, view, moves) if move == NO_OPINION else move


@dataclass(frozen=True)
class Part:
    """A tip or the base, and what the whole player calls each of its settings."""

    player: Player
    names: dict[str, str]
    switch: str = ""

    def under(self, settings: dict[str, Value]) -> Player:
        return replace(self.player, settings={own: settings[name] for own, name in self.names.items()})

    @property
    def settings(self) -> list[Setting]:
        switch = [Setting(self.switch, True, self.player.strategy.about)] if self.switch else []
        return switch + [
            replace(one, name=self.names[one.name], default=self.player.settings[one.name])
            for one in self.player.strategy.settings
        ]


@dataclass(frozen=True, kw_only=True)
class TipList(Strategy):
    advice: tuple[Part, ...]
    base: Part

    @property
    def runs_in_lanes(self) -> bool:
        return False

    def _followed(self, settings: dict[str, Value]) -> list[Player]:
        return [tip.under(settings) for tip in self.advice if settings[tip.switch]]

    def compose(self, settings: dict[str, Value], lineup: Lineup) -> int:
        handle = lineup.handle(self.base.under(settings))
        for tip in reversed(self._followed(settings)):
            handle = lineup.link(tip.game, follow_tip, {"tip": lineup.handle(tip), "otherwise": handle})
        return handle

    def parts(self, settings: dict[str, Value]) -> list[Player]:
        return [*self._followed(settings), self.base.under(settings)]

    def made_under(self, game: Game) -> tuple[str, dict[str, Value]]:
        return self.base.player.strategy.made_under(game)

    def spec_from(self, folder: Path) -> str:
        return "+".join(part.player.strategy.spec_from(folder) for part in (*self.advice, self.base))

    def explain(self, view: View, moves: int, settings: dict[str, Value]) -> tuple[str, str]:
        faults = (part.strategy.explain(view, moves, part.settings) for part in self.parts(settings))
        return next((fault for fault in faults if any(fault)), ("", ""))


def _free_name(wanted: str, taken: Collection[str]) -> str:
    names = (f"{wanted}_{number}" if number > 1 else wanted for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _title(tip: Player) -> str:
    """Its label; or its function's name, with any settings that are not that function's defaults."""
    usual = Player.of(tip.game, tip.strategy).settings
    changes = spell_all({name: value for name, value in tip.settings.items() if value != usual[name]})
    return tip.name if tip.spec else tip.strategy.name + (changes and f" ({changes})")


def with_tips(tips: Sequence[Player], base: Player) -> Player:
    """Each tip gets a switch named after it, and its settings get that name before their own."""
    if not tips:
        return base
    if len(tips) + len(base.strategy.tips) > MAX_TIPS:
        raise InputError(f"A player can have at most {MAX_TIPS} tips, with those of {base.name}.")
    taken, advice = {name.lower() for name in base.settings}, []
    titles = [tip.title for tip in base.strategy.tips]
    for tip in tips:
        taken.add(switch := _free_name(tip.strategy.name.strip("<>").lower(), taken))
        names = {own: _free_name(f"{switch}_{own.lower()}", taken) for own in tip.settings}
        taken.update(names.values())
        advice.append(Part(tip, names, switch))
        titles.append(_free_name(_title(tip), titles))
    bottom, players = Part(base, {name: name for name in base.settings}), [*tips, base]
    is_users = any(player.strategy.salt for player in players)
    strategy = TipList(
        "+".join(player.strategy.name for player in players),
        f"Follows some tips, and otherwise plays as {base.name} does.",
        follow_tip,
        tuple(setting for part in (*advice, bottom) for setting in part.settings),
        slow=base.strategy.slow,
        salt=digest(repr([player.identity[:2] for player in players]).encode()) if is_users else "",
        tips=(*base.strategy.tips, *map(Tip, (part.switch for part in advice), titles[-len(tips) :])),
        advice=tuple(advice),
        base=bottom,
    )
    return Player.of(base.game, strategy, "+".join(player.unlabelled for player in players))
