"""Training a network by self-play, with checkpoints that a stopped run can resume from."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sim.core import Player, Rules, RulesLike, read_rules
from sim.errors import InputError, quoted
from sim.network import SUFFIX, Progress, Weights
from sim.players import PlayerLike, read_player, trained_player, trained_rules
from sim.progress import watcher
from sim.runner import Spec, Workers, is_client, make_spec, thread_count
from sim.text import MAX_UNITS, read_count, read_minutes, read_pairs, spell_all, user_path

from ..display.terminal import print_table, say
from ..outputs import WEIGHTS, FileLocked, FileTaken, WorkFile
from ..result import Files, Result
from ..stats.intervals import with_ends
from ..study import match_length
from .compare import compare_on
from .comparison import Comparison
from .measurement import unit_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from sim.training import Trainer

BASELINE = "tuned"
MINUTES = 10
MIN_CHECKPOINTS = 10
MAX_INTERVAL = 120  # The most seconds between two checkpoints.
# Each point of the learning curve is measured on more deals in a longer run.
DEALS_A_SECOND, MIN_DEALS, MAX_DEALS = 40, 200, 20_000
CONFIRMATION_FACTOR = 5
PROGRESS_STEPS = 1000
BAR_WIDTH = 30  # The letters in the bar of the curve's best point.
CURVE = ["minutes", "decisions", "lead", "lead_low", "lead_high"]

OnPoint: TypeAlias = Callable[[list[float]], None]


@dataclass(frozen=True, repr=False)
class Training(Result):
    """The result of `train`: a trained network, and how it did on cards that it never saw.

    Attributes:
        player: The trained player.
        path: The path of its weights file.
        confirmation: A `Comparison` with the baseline player, in first deals.
        in_matches: A `Comparison` with the baseline player, in whole matches.
    """

    player: Player
    path: Path
    confirmation: Comparison
    in_matches: Comparison
    curve: list[list[float]]

    @property
    def sentence(self) -> str:
        """The trained player's strength, in words."""
        deals, matches = self.confirmation, self.in_matches
        return (
            f"On {deals.tally.units:,} fresh duplicate deals it leads {deals.b.name} by "
            f"{deals.estimate.text(sign=True)} {unit_of(deals.duel.spec)}. "
            f"Of {matches.tally.units:,} duplicate matches it wins {matches.win_share.percent()}."
        )

    @property
    def table(self) -> "pd.DataFrame":
        """The learning curve: the lead over the baseline at each checkpoint."""
        import pandas as pd

        return pd.DataFrame(self.curve, columns=CURVE)

    def _draw(self) -> "Figure":
        from ..display.plots import lines

        title = f"{self.player.game.title}: the lead over {self.confirmation.b.name} while training"
        return lines(self.table, "minutes", "lead", title=title, ylabel=unit_of(self.confirmation.duel.spec))

    def _files(self, place: str | Path, figure: str, force: bool) -> Files:
        stem = f"{self.player.game.name}-train"
        return self._tables_and_figure(place, stem, {"curve": self.table}, figure, force)

    def print(self) -> None:
        """Print the learning curve and the player's strength, as the command does."""
        leads = [0, *(point[2] for point in self.curve)]
        least, span = min(leads), max(leads) - min(leads) or 1
        rows = [
            (
                f"{minutes:g}",
                f"{decisions:,}",
                with_ends(lead, low, high, True, ""),
                ("#" * round(BAR_WIDTH * (lead - least) / span)).ljust(BAR_WIDTH, "."),
            )
            for minutes, decisions, lead, low, high in self.curve
        ]
        if rows:
            print_table(["minutes", "decisions", f"lead over {self.confirmation.b.name}", ""], rows)
            print()
        say(self.sentence)
        say(f"Wrote {self.path}. Name it wherever a player is wanted.")

    def as_dict(self) -> dict[str, Any]:
        """Return the value that `tefuda train --json` prints."""
        return self.confirmation.as_dict() | {
            "file": str(self.path),
            "sha256": self.player.strategy.weights.sha256,
            "answer": self.sentence,
            "in_matches": self.in_matches.as_dict(),
            "curve": [dict(zip(CURVE, point, strict=True)) for point in self.curve],
        }


def _weights_of(spec: Spec, given: PlayerLike) -> Weights:
    player = read_player(spec.game, given)
    if not player.strategy.has_network:
        raise InputError(f"{quoted(player.name)} has no network. Name learned, or a {SUFFIX} file.")
    return player.strategy.weights


def _resumed(spec: Spec, path: Path, against: str, teacher: str) -> Weights:
    weights = _weights_of(spec, path)
    trained_under = trained_rules(spec.game, weights)[0]
    if others := {name: value for name, value in trained_under.items() if spec.rules.get(name) != value}:
        raise InputError(f"{path} was being trained with {spell_all(others)}. Give the same rules again.")
    if (opponent := weights.progress.against) != against:
        raise InputError(
            f"{path} was being trained against {quoted(opponent or 'itself')}. Give the same again."
        )
    if (taught := weights.progress.teacher) != teacher:
        by = f"the teacher {quoted(taught)}" if taught else "no teacher"
        raise InputError(f"{path} was being trained with {by}. Give the same again.")
    return weights


def weights_file(spec: Spec, out: str | Path | None, resume: bool, overwrite: bool) -> WorkFile:
    """Return the file to train into, locked."""
    if resume and not out:
        raise InputError("To resume, name the file of the training that was stopped, with --out.")
    try:
        return WorkFile(out, f"{spec.game.name}-trained", WEIGHTS, overwrite, continued=resume)
    except FileTaken as error:
        with suppress(InputError):
            progress = _weights_of(spec, user_path(out or "")).progress
            if progress.done < 1 and not isinstance(error, FileLocked):
                error.args = (
                    f"{out} is a training that was stopped. Add --resume (resume=True) to go on with it.",
                )
        raise


def _other_rules(spec: Spec, also: Sequence[RulesLike]) -> tuple[Rules, ...]:
    from sim.training import MAX_OTHER_RULES

    def layer(given: RulesLike) -> RulesLike:
        is_pairs = isinstance(given, str) and "=" in given and not given.lower().endswith(".toml")
        return read_pairs(str(given).split(","), "rule") if is_pairs else given

    if len(also) > MAX_OTHER_RULES:
        raise InputError(f"A network can also train under {MAX_OTHER_RULES} other sets of rules at most.")
    return tuple(read_rules(spec.game, layer(given)) for given in also)


def _with_length(progress: Progress, minutes: float | str | None, decisions: int | str | None) -> Progress:
    if minutes is not None and decisions is not None:
        raise InputError("Give the length of the training in minutes or in decisions, not both.")
    if minutes is not None:
        return replace(progress, planned=60 * read_minutes(minutes), planned_decisions=0)
    if decisions is not None:
        return replace(progress, planned=0, planned_decisions=read_count(decisions, "decisions"))
    return progress


class TrainingRun:
    """One run of training into a locked file. The constructor checks the arguments, and plays nothing."""

    def __init__(
        self,
        spec: Spec,
        file: WorkFile,
        *,
        minutes: float | str | None,
        decisions: int | str | None,
        start: PlayerLike | None,
        against: PlayerLike | None,
        teacher: PlayerLike | None,
        also: Sequence[RulesLike],
        fine_tune: bool,
        resume: bool,
        command: str = "",
    ) -> None:
        for part in ("encoder", "chances"):
            spec.game.needs(part, "Training")
        self.spec, self.file, self.also = spec, file, _other_rules(spec, also)
        self.opponent = None if against is None else read_player(spec.game, against)
        if self.opponent and self.opponent.strategy.slow:
            raise InputError(
                f"{quoted(self.opponent.name)} is too slow to train against. Try learned, or tuned."
            )
        self.baseline, rival = self.opponent or spec.players[0], self.opponent.name if self.opponent else ""
        teaching = read_player(spec.game, teacher) if teacher else None
        self.teacher = _weights_of(spec, teaching) if teaching else None
        taught = teaching.name if teaching else ""
        self.start: Weights | None
        if resume:
            self.start = _resumed(spec, file.path, rival, taught)
            if fine_tune and not self.start.progress.fine_tunes:
                raise InputError(f"{file.path} was not being fine-tuned. Leave that out, or --start from it.")
            self.commands, self.also = self.start.commands, self.also or self.start.also
            self.progress = _with_length(self.start.progress, minutes, decisions)
            if self.start.strength and self.progress.done >= 1:
                raise InputError(
                    f"The training in {file.path} is finished, after {self.progress.spent / 60:.3g} minutes "
                    f"and {self.progress.decisions:,} decisions. To train it further, give more --minutes or "
                    "--decisions in all."
                )
        else:
            if fine_tune and (teacher or not start):
                raise InputError("Fine-tuning needs weights to start from, such as learned, and no teacher.")
            self.start = _weights_of(spec, start) if start else None
            self.commands = (self.start.commands if self.start else ()) + ((command,) if command else ())
            progress = Progress(planned=60 * MINUTES, against=rival, teacher=taught, fine_tunes=fine_tune)
            if self.start:
                last = self.start.progress
                progress = replace(progress, is_new=False, earlier=max(last.decisions, last.earlier))
                if last.fine_tunes and not teacher and trained_rules(spec.game, self.start)[0] == spec.rules:
                    progress = replace(progress, fine_tunes=True)  # or the run would undo that
            self.progress = _with_length(progress, minutes, decisions)

    def _checkpoint(self, trainer: "Trainer", strength: str = "") -> Player:
        """Write the file, and return the player that it holds."""
        weights = replace(
            trainer.weights(), progress=self.progress, commands=self.commands, strength=strength
        )
        return trained_player(self.spec.game, weights, self.file.write(weights.as_bytes()))

    def _train(self, trainer: "Trainer", threads: int, deals: int, on_point: OnPoint) -> None:
        intervals = max(MIN_CHECKPOINTS, ceil(self.progress.seconds / MAX_INTERVAL))
        ends = [
            number / intervals
            for number in range(1, intervals + 1)
            if number / intervals > self.progress.done
        ]
        with watcher().task("Training", PROGRESS_STEPS - self._steps_done) as advance:
            for end in ends:
                for progress in trainer.train(self.progress, end):
                    before, self.progress = self._steps_done, progress
                    advance(self._steps_done - before)
                # These deals lie past any that the confirmation, or another command, can play.
                player = self._checkpoint(trainer)
                lead = compare_on(self.spec, player, self.baseline, deals, threads, first=MAX_UNITS).estimate
                minutes = (end * self.progress.planned or self.progress.spent) / 60
                point = [round(minutes, 3), self.progress.decisions, lead.mean, lead.low, lead.high]
                self.progress = replace(self.progress, curve=[*self.progress.curve, point])
                on_point(point)

    @property
    def _steps_done(self) -> int:
        return int(PROGRESS_STEPS * min(self.progress.done, 1))

    def _confirm(self, trainer: "Trainer", threads: int, deals: int) -> Training:
        player, in_matches = self._checkpoint(trainer), replace(self.spec, whole_match=True)
        matches = max(round(deals / match_length(self.spec)), 2)
        lone = compare_on(self.spec, player, self.baseline, deals, threads)
        whole = compare_on(in_matches, player, self.baseline, matches, threads)
        result = Training(player, self.file.path, lone, whole, self.progress.curve)
        player = self._checkpoint(trainer, result.sentence)
        return replace(result, player=player, path=self.file.path)

    def run(self, workers: Workers, on_point: OnPoint = lambda _point: None) -> Training:
        """Train, calling `on_point` at each checkpoint, and then measure the result on fresh deals."""
        from sim.training import Trainer

        if is_client(workers):
            raise InputError("Training runs on this machine's threads, and not on a cluster.")
        threads = thread_count(workers)
        repeats = self.progress.planned_decisions > 0
        work = self.progress.seconds * (1 if repeats else threads)
        deals = min(max(round(DEALS_A_SECOND * work), MIN_DEALS), MAX_DEALS)
        others = [
            make_spec(self.spec.game, BASELINE, rules=rules, seed=self.spec.seed) for rules in self.also
        ]
        specs, fine_tunes = [self.spec, *others], self.progress.fine_tunes
        trainer = Trainer(specs, self.start, threads, repeats, self.opponent, self.teacher, fine_tunes)
        try:
            self._train(trainer, threads, deals, on_point)
            return self._confirm(trainer, threads, CONFIRMATION_FACTOR * deals)
        except KeyboardInterrupt as stop:
            self._checkpoint(trainer)
            path = self.file.path
            stop.add_note(f"The training so far is in {path}. To go on, add --resume --out {path}.")
            raise


def train(
    game: str,
    *,
    minutes: float | str | None = None,
    decisions: int | str | None = None,
    out: str | Path | None = None,
    start: PlayerLike | None = None,
    against: PlayerLike | None = None,
    resume: bool = False,
    rules: RulesLike = None,
    also: Sequence[RulesLike] = (),
    teacher: PlayerLike | None = None,
    fine_tune: bool = False,
    seed: int | str = 0,
    workers: Workers = None,
    overwrite: bool = False,
) -> Training:
    """Let a network teach itself a game, and write a file that is a player wherever one is wanted.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        minutes: How long to train in all. By default 10.
        decisions: How many decisions to learn from instead. A seed then gives the same weights.
        out: The file, ending in .weights. By default, a new GAME-trained.weights.
        start: "learned" or a file of weights to start from. By default it starts from nothing.
        against: A player to learn to beat, which then holds all the other sides. By default, itself.
        resume: Go on with the training in `out`, which was stopped.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        also: Up to four other sets of rules, each of which gets an eighth of the training.
        teacher: "learned" or a file of weights, whose scores it learns in place of the results of play.
        fine_tune: Learn from the closest decisions alone, which suits the last run of a long training.
        seed: For the cards and the first weights.
        workers: A number of threads.
        overwrite: Replace the file if it exists.

    >>> train("kanpai", minutes=0.01).path.name
    'kanpai-trained.weights'
    """
    spec = make_spec(game, BASELINE, rules=rules, seed=seed)
    with weights_file(spec, out, resume, overwrite) as file:
        also = [also] if isinstance(also, str | Path | Mapping) else also
        run = TrainingRun(
            spec,
            file,
            minutes=minutes,
            decisions=decisions,
            start=start,
            against=against,
            teacher=teacher,
            also=also,
            fine_tune=fine_tune,
            resume=resume,
        )
        return run.run(workers)
