"""The jobs of a batch: one for each combination, all checked before any is played."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from math import prod
from typing import Any

from sim.core import Game, Player, Rules, changed_rules, read_rules
from sim.errors import InputError, located
from sim.players import each_spec, list_players
from sim.progress import SilentProgress, watching
from sim.runner import DEALING_VERSION, Fixed, Spec, code_identity, make_spec
from sim.text import readable, spell_all

from ...display.flags import fix_flags
from ..ranges import read_rule_ranges

MAX_JOBS = 10_000


@dataclass(frozen=True)
class Job:
    rules: str  # The preset or file, as it was named.
    varied: Rules
    lineup: tuple[Player, ...]  # The players as they were named: one for each side, or one for all.
    spec: Spec
    count: int
    fixed: str
    code: str | None  # The players' `code_identity`. If it is None, stored figures cannot be trusted.

    @property
    def players(self) -> str:
        return ",".join(player.name for player in self.lineup)

    @cached_property
    def key(self) -> str:
        """A hash of all that decides the results. A later release's new options leave it alone."""
        spec, players = self.spec, []
        for player in spec.players:
            usual = {} if player.strategy.salt else Player.of(spec.game, player.strategy).settings
            players.append([*player.identity[:2], dict(player.settings.items() - usual.items())])
        cards = [DEALING_VERSION, spec.seed, spec.units, self.count, spec.pins, spec.dealer]
        text = json.dumps(
            [spec.game.name + spec.game.version, changed_rules(spec.game, spec.rules), players, cards]
            + ([self.code] if self.code else []),
            sort_keys=True,
        )
        return hashlib.sha256(text.encode()).hexdigest()[:12]


def _alternatives(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _name_of(rules: Any) -> str:
    if isinstance(rules, list | tuple):
        return ", ".join(map(_name_of, rules))
    return (
        spell_all(dict(rules)) if isinstance(rules, Mapping) else readable(rules or "").strip()
    ) or "default"


def _lineups(game: Game, given: Any) -> list[tuple[Player, ...]]:
    named = [
        each_spec(lineup)
        for lineup in (each_spec(given) if isinstance(given, Mapping) else _alternatives(given))
    ]
    # Loading them together tells two functions with one name apart, even in different lineups.
    players = iter(list_players(game, [spec for lineup in named for spec in lineup]))
    return [tuple(islice(players, len(lineup))) for lineup in named]


def list_jobs(
    game: Game,
    players: Any,
    rules: Any,
    vary: Mapping[str, Any],
    size: tuple[int, bool],
    seed: int | str,
    fixed: Fixed,
) -> list[Job]:
    """Return a job for each combination. One that is named twice is listed once."""
    presets = {_name_of(one): read_rules(game, one) for one in _alternatives(rules)}
    ranges, lineups = read_rule_ranges(game, vary), _lineups(game, players)
    lineups = list({tuple(player.name for player in lineup): lineup for lineup in lineups}.values())
    total = prod(map(len, [presets, lineups, *ranges.values()]))
    if not 0 < total <= MAX_JOBS:
        raise InputError(
            f"That is {total:,} combinations, and a batch takes from 1 to {MAX_JOBS:,}. A range can have "
            "a step: NAME=LOW..HIGH..STEP."
        )
    make_spec(game, "random", seed=seed)
    jobs, (count, whole_match), pins = [], size, "; ".join(fix_flags(fixed)[1::2])
    codes = {lineup: code_identity(lineup) for lineup in lineups if lineup}
    for name, values, lineup in product(presets, product(*ranges.values()), lineups):
        varied = dict(zip(ranges, values, strict=True))
        with located(f"With {describe(name, varied, lineup)}"), watching(SilentProgress()):
            spec = make_spec(
                game, lineup, rules=[presets[name], varied], seed=seed, whole_match=whole_match, fixed=fixed
            )
        jobs.append(Job(name, varied, lineup, spec, count, pins or "none", codes[lineup]))
    # An option that varies is left out of these rules, so one note names all that any job changes.
    common = dict(set.intersection(*(set(job.spec.rules.items()) for job in jobs)))
    for lineup in lineups:
        for player in lineup:
            player.note_other_rules(common)
    return jobs


def describe(rules: str, varied: Rules, lineup: Sequence[Player]) -> str:
    changes = f", {spell_all(varied)}" if varied else ""
    return f"the rules {rules}{changes} and the players {','.join(player.name for player in lineup)}"
