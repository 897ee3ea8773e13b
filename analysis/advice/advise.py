"""Advice for one position."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sim.core import RulesLike
from sim.env import TextMatch
from sim.errors import InputError
from sim.games import find_game, names_a_game
from sim.notation import Position, assumptions, read_position, typed_position, with_score
from sim.players import PlayersLike
from sim.runner import FULL_EFFORT, Equity, Match, Spec, Workers, compiling_advice, make_spec
from sim.text import sentences

from ..display.positions import Scene
from ..display.terminal import print_table, say, wrapped
from ..result import Files, Result
from ..stats.intervals import size_columns
from . import wording
from .card_locations import locate_cards
from .choice import Choice
from .option_tables import folded_table, full_table
from .options import Option, equal_moves, merged, ranked_options
from .race import MIN_STEP, Race, race, race_steps
from .sheet_rule import SheetRule, rule_for
from .values import ROLLOUT_PLAYER, OptionValues, affordable, read_goal, read_worlds, usual_equity

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

USUAL_WORLDS, OPENING_WORLDS = 5120, 12_800
OPENING = 4  # with fewer moves than this to replay, worlds are quick to deal
USUAL_WORK, NETWORK_WORK = 700_000, 240_000  # rollouts times the cards in hand, for all the options together
WARM_UP_WORK = 50  # what each step of the chains' warm-up takes out of the work with a network
STEPS, GLANCES = 12, 100  # a step gets a twelfth of that work, and the first answer a hundredth
MAX_GLANCE, GLANCE_EFFORT = 100, 10_000  # the first answer's worlds, and its steps of proof
MAX_LINES = 25  # of the usual output

Source: TypeAlias = str | Path | Mapping[str, Any] | TextMatch | Match | Position


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """The result of `advise`: what each option of a position is worth.

    Attributes:
        options: The options, best first. Each has its `move`, its `value`, its `gap` to the best, and
            its `reason`.
        progress: The share of the work that is done. It is below 1 only in the early `advice_steps`.
    """

    options: tuple[Option, ...]
    position: Position
    spec: Spec
    progress: float = 1.0

    @property
    def goal(self) -> str:
        """What the options are ranked by: the chance of the "match", or the worth of the "deal"."""
        return "match" if self.options[0].win else "deal"

    @property
    def best(self) -> str:
        """The move of the first option."""
        return self.options[0].move

    @cached_property
    def _choice(self) -> Choice:
        return Choice.of(self.options, self.position)

    @property
    def action(self) -> str:
        """What to do, such as "Play 5D" or "Play 5D, or any other small card; do not ruff"."""
        return wording.action_words(self._choice, self.position)

    @property
    def reason(self) -> str:
        """A sentence on why that is best. It is empty if there is nothing to say."""
        return wording.reason_sentence(self._choice, self.spec.game)

    @cached_property
    def rule(self) -> SheetRule | None:
        """The sheet's rule here, if any: its `number`, its `move`, and whether this `is_exception`."""
        worse = [option.move for option in self.options if not option.close and option.loss.low > 0]
        return rule_for(self.position, self.options[0].equal or [self.best], worse)

    @property
    def near(self) -> tuple[Option, ...]:
        """The other options that are nearly as good, with equal moves as one."""
        return self._choice.near

    @property
    def hardly_matters(self) -> bool:
        """Whether there is a choice, and every move is known to lose little or nothing."""
        return self._choice.hardly_matters

    @property
    def sentence(self) -> str:
        """The advice in words: the move to make, why, how the others compare, and the sheet's rule."""
        return sentences(wording.verdict(self._choice, self.position), self.rule and self.rule.words)

    @property
    def setting(self) -> str:
        """The position as it was understood."""
        return sentences(str(Scene.of(self.position)), self._premises)

    @property
    def _premises(self) -> str:
        goal = self.goal == "match" and wording.goal_words(self.position.table)
        return sentences(goal, assumptions(self.position.assumed))

    @property
    def _is_exact(self) -> bool:
        return not any(one.margin for option in self.options for one in (option.value, option.win) if one)

    @property
    def _method(self) -> str:
        line = self.options[0].line[1:] and "The order of a line may depend on the replies."
        if self._is_exact:
            return sentences(line, "Every figure is exact.")
        players = ", ".join(dict.fromkeys(player.name for player in self.spec.players))
        return sentences(
            line,
            f"Played out by {players} in {self.options[0].value.n:,} dealings of the unseen cards, with seed "
            f"{self.spec.seed}. Intervals are 95%.",
        )

    @property
    def account(self) -> str:
        """A note on how the values were found."""
        return sentences(
            self._method,
            not self._is_exact and "They cover chance alone.",
            "A value includes your own later moves.",
            any(option.value.margin and option.value.n < self.options[0].value.n for option in self.options)
            and "Options that fell clearly behind dropped out sooner.",
            any(option.equal for option in self.options) and "Moves with a / between them are equal.",
            self.goal == "match" and "Any later deals count as between equal players.",
        )

    @property
    def table(self) -> "pd.DataFrame":
        """A table with a row for each option."""
        import pandas as pd

        rows = [option.row() | size_columns(option.value.n) for option in self.options]
        return (
            pd.DataFrame(rows)
            .drop(columns=["line", "equal"])
            .rename(columns={"low": "value_low", "high": "value_high"})
        )

    @property
    def cards(self) -> "pd.DataFrame":
        """A table of where the unseen cards may lie: the `share` of dealings with a `card` in a `place`."""
        import pandas as pd

        return pd.DataFrame(locate_cards(self.position, self.spec).rows())

    def _draw(self) -> "Figure":
        from ..display.plots import dots

        if self.goal == "match":
            return dots(self.table, "move", "win", reference=None, xlabel="chance of winning the match")
        return dots(self.table, "move", "value", reference=None, xlabel=self.spec.game.value)

    def as_dict(self) -> dict[str, Any]:
        """Return the value that `tefuda advise --json` prints."""
        return {
            "game": self.spec.game.name,
            "seat": self.position.table.seat,
            "answer": self.sentence,
            "best": self.best,
            "action": self.action,
            "reason": self.reason,
            "rule": self.rule and self.rule.row(),
            "near": [move for option in self.near for move in option.equal or [option.move]],
            "hardly_matters": self.hardly_matters,
            "goal": self.goal,
            "score": self.position.table.total if self.goal == "match" else None,
            "options": [option.row() for option in self.options],
            "too_close": bool(self.near),
            "unit": self.spec.game.value,
            "assumed": list(self.position.assumed),
            "worlds": self.options[0].value.n,
            "players": [player.name for player in self.spec.players],
            "seed": self.spec.seed,
            "progress": self.progress,
        }

    def _files(self, place: str | Path, figure: str, force: bool) -> Files:
        stem = f"{self.spec.game.name}-advise"
        return self._tables_and_figure(place, stem, {"options": self.table}, figure, force)

    def print(self, cards: bool = False, show_all: bool = False) -> None:
        """Print the advice as the command does.

        With `cards`, also show where the unseen cards may lie. With `show_all`, fold no option away.
        """
        head = f"{wrapped(self.setting)}\n\n{wrapped(self.sentence)}\n\n"
        unit = (
            "The chance is of winning the match."
            if self._choice.is_for_match
            else f"Values are in {self.spec.game.value}."
        )
        foot = "\n" + wrapped(self.account if show_all else sentences(unit, self._method))
        room = MAX_LINES - head.count("\n") - foot.count("\n") - 1
        print(
            head
            + (
                full_table(self.options, self.spec.game.value)
                if show_all
                else folded_table(self._choice, room)
            )
        )
        if cards and (unseen := locate_cards(self.position, self.spec)).piles:
            print()
            say(unseen.caption)
            print_table(*unseen.grid())
        print(foot)

    def _repr_html_(self) -> str:
        from ..display.html import render

        return render(
            "advice.html",
            scene=Scene.of(self.position),
            notes=self._premises,
            sentence=self.sentence,
            unit="match won" if self.goal == "match" else self.spec.game.value,
            rows=wording.chart_rows(merged(self.options)),
            account=self.account,
        )


@dataclass(frozen=True)
class _Adviser:
    """A decision with the settings of its advice, which it gives at once or step by step."""

    position: Position
    spec: Spec
    worlds: int | None
    workers: Workers
    is_for_match: bool

    @classmethod
    def of(
        cls, position: Position, spec: Spec, worlds: int | None, workers: Workers, goal: str | None
    ) -> "_Adviser":
        is_for_match = read_goal(goal, position.scored and spec.game.has("chances")) == "match"
        return cls(with_score(position) if is_for_match else position, spec, worlds, workers, is_for_match)

    @cached_property
    def _groups(self) -> list[list[int]]:
        return equal_moves(self.position)

    @cached_property
    def _equity(self) -> Equity | None:
        return usual_equity(self.position.table, self.workers) if self.is_for_match else None

    @cached_property
    def _budget(self) -> int:
        """The rollouts for all the options together."""
        cards = int(self.position.table.view.hand).bit_count() or max(self.spec.game.hand_sizes)
        with_network = max(NETWORK_WORK - WARM_UP_WORK * self.spec.game.warm_up, NETWORK_WORK // 2)
        return affordable(self.spec, USUAL_WORK, with_network) // cards

    def _values(self, effort: int) -> OptionValues:
        moves = [group[0] for group in self._groups]
        return OptionValues(self.position, self.spec, moves, self._equity, effort)

    def _races(self, step: int = 0) -> Iterator[Race]:
        is_opening = self.position.memory is None and self.position.table.view.step < OPENING
        worlds = self.worlds or (OPENING_WORLDS if is_opening else USUAL_WORLDS)
        rollouts = 0 if self.worlds else self._budget
        return race_steps(self._values(FULL_EFFORT), worlds, self.workers, rollouts, step)

    def _advice(self, raced: Race) -> Advice:
        return Advice(
            ranked_options(raced, self._groups, self.position), self.position, self.spec, raced.progress
        )

    def advice(self) -> Advice:
        *_, finished = self._races()
        return self._advice(finished)

    def steps(self) -> Iterator[Advice]:
        # The full proofs alone can take longer than a first answer may.
        worlds = min(max(self._budget // (GLANCES * len(self._groups)), MIN_STEP), MAX_GLANCE)
        yield self._advice(replace(race(self._values(GLANCE_EFFORT), worlds, self.workers), progress=0))
        yield from map(self._advice, self._races(self._budget // STEPS))


def advise_on(
    position: Position,
    spec: Spec,
    worlds: int | None = None,
    workers: Workers = None,
    goal: str | None = None,
) -> Advice:
    return _Adviser.of(position, spec, worlds, workers, goal).advice()


def _position(source: Source, rules: RulesLike, keys: dict[str, Any], standing: dict[str, Any]) -> Position:
    keys = {key: value for key, value in keys.items() if value is not None}
    if isinstance(source, str | Path) and names_a_game(source):
        return typed_position(keys | standing | {"game": find_game(source).name}, rules)
    if keys:
        raise InputError(
            f"A file, record or match is a whole position. Put '{next(iter(keys))}' in it, or name a game."
        )
    return read_position(source.match if isinstance(source, TextMatch) else source, rules, **standing)


def advise(
    source: Source,
    *,
    players: PlayersLike = ROLLOUT_PLAYER,
    worlds: int | str | None = None,
    score: str | Sequence[int] | None = None,
    deals_left: int | str | None = None,
    goal: str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
    **position: Any,
) -> Advice:
    """Return what each choice in a position is worth, judged by what its seat can see.

    Args:
        source: A game, with the keys of a position; or a position's TOML file; or a record, or a file of one,
            that stops where advice is wanted; or a match from `sim.start`.
        players: Who plays the options out: one for each side, or one for all.
        worlds: How many dealings of the unseen cards to play each option out in. By default there is a
            budget, which goes to the options that are still in the running.
        score: Each side's total before this deal, such as [929, 951]. In Kakeya, its stones.
        deals_left: In Kanpai and Tycoon, the deals after this one.
        goal: "match" or "deal". It is the match with a score, or a record past its first deal.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.
        position: The keys, such as `hand`, `moves` and `seat`. docs/positions.md lists them.

    >>> advise("mpourloto", hand="7C 8C 7D 9S QS", turned="JH", worlds=200).best
    'pass'
    """
    with compiling_advice(players, workers):
        found = _position(source, rules, position, {"score": score, "deals_left": deals_left})
        spec = make_spec(found.table.game, players, rules=found.table.rules, seed=seed)
        return advise_on(found, spec, read_worlds(worlds), workers, goal)


def advice_steps(
    source: Source,
    *,
    players: PlayersLike = ROLLOUT_PLAYER,
    worlds: int | str | None = None,
    goal: str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
    **position: Any,
) -> Iterator[Advice]:
    """Return an iterator of ever better advice: a rough answer at once, and last what `advise` returns.

    Work is done only while you wait for the next step, so to cancel it, stop asking. The position is read
    by this call, and a match may go on meanwhile.

    Args:
        source: The position, in any form that `advise` takes.
        players: Who plays the options out: one for each side, or one for all.
        worlds: How many dealings of the unseen cards to play each option out in, by the last step.
        goal: "match" or "deal". It is the match with a score, or a record past its first deal.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.
        position: The keys, such as `hand`, `moves` and `score`. docs/positions.md lists them.

    >>> first, *_, last = advice_steps("mpourloto", hand="7C 8C 7D 9S QS", turned="JH", worlds=200)
    >>> first.progress, last.progress, last.best
    (0, 1.0, 'pass')
    """
    standing = {key: position.pop(key, None) for key in ("score", "deals_left")}
    found = _position(source, rules, position, standing)
    spec = make_spec(found.table.game, players, rules=found.table.rules, seed=seed)
    return _Adviser.of(found, spec, read_worlds(worlds), workers, goal).steps()
