"""The strategy book: for each game a sheet of rules, problems to try, and the answer to every question."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.core import Game, RulesLike, names_own_preset
from sim.errors import InputError
from sim.games import GAMES, find_game
from sim.players import PlayersLike
from sim.progress import watcher
from sim.runner import Workers, compiling_ahead, is_large, read_size, short_jobs
from sim.text import spell_all

from ..answer import Answer, Brief
from ..display.escaping import plain
from ..display.html import render
from ..display.phrases import join_words
from ..display.terminal import say
from ..experiments.tips.worth import STRONG
from ..outputs import REPORT, Output, check_folder
from ..questions.ask import answer_to, make_study, sized
from ..questions.common.sheet import SHEET
from ..questions.registry import Question, questions_of
from ..result import Files, Result
from ..stats.intervals import THIN
from ..study import Study
from .pages import Pages, make_pages

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SMALL_CHAPTER = 1_000_000  # deals
WORLDS, QUICK_WORLDS, THOROUGH_WORLDS = 800, 400, 20_000  # in which each problem is played out
# The default report plays these shares of the questions' own sizes. `ask` and a thorough report play all.
USUAL_SHARE, SHARES = 0.2, {SHEET: 0.25, "match-chances": 1, "house-rule": 0.5, "players": 0.5}
SHARES_IN = {"tycoon": SHARES | {"players": 0.05}}  # where each pair of players meets at six tables


@dataclass
class Chapter:
    study: Study
    questions: list[Question]
    answers: dict[str, Answer] = field(default_factory=dict)
    sections: dict[str, str] = field(default_factory=dict)  # each answer as HTML
    pages: Pages | None = None

    @property
    def game(self) -> Game:
        return self.study.game

    @property
    def rules(self) -> str:
        return spell_all(self.study.rules)

    @property
    def deals(self) -> int:
        return sum(played.deals or 0 for answer in self.answers.values() for played in answer.source.played)

    def add(self, question: Question, size: tuple[int, bool] | None, quick: bool, brief: bool) -> Answer:
        study = sized(self.study, question, size, quick)
        if brief:
            study = study.part(SHARES_IN.get(self.game.name, SHARES).get(question.name, USUAL_SHARE))
        answer = self.answers[question.name] = answer_to(question, study)
        self.sections[question.name] = render("answer.html", answer=answer)
        # Figures and the compiler leave large cycles behind. Only a long report has time to look for all.
        gc.collect(1 if brief or quick or size else 2)
        return answer


@dataclass(frozen=True, repr=False)
class Report(Result):
    """The result of `report`: the strategy book, once it is written.

    Attributes:
        path: The path of the book's page.
        answers: Each `Answer`, by game and then by question.
        deals: The number of deals played, by game.
    """

    path: Path
    answers: dict[str, dict[str, Answer]]
    deals: dict[str, int]
    html: str = ""

    @property
    def sentence(self) -> str:
        """A sentence that says where the book is."""
        return f"The whole book is at {self.path}"

    @property
    def headlines(self) -> list[Answer]:
        """Each game's first answer."""
        return [next(iter(answers.values())) for answers in self.answers.values()]

    @property
    def findings(self) -> list[Brief]:
        """The short answers that the book opens with."""
        return [one.brief for chapter in self.answers.values() for one in chapter.values() if one.brief]

    def as_dict(self) -> dict[str, Any]:
        """Return the value that `tefuda report --json` prints."""
        answers = [answer.as_dict() for chapter in self.answers.values() for answer in chapter.values()]
        headlines = [answer.sentence for answer in self.headlines]
        findings = [{"title": one.title, "answer": one.sentence} for one in self.findings]
        return {
            "path": str(self.path),
            "findings": findings,
            "headlines": headlines,
            "deals": self.deals,
            "answers": answers,
        }

    def print(self) -> None:
        """Print the findings, and then where the book is, on one line, so that the path can be copied."""
        for finding in self.findings:
            print(f"\n{finding.title}")
            say(finding.sentence)
        print()
        print(plain(self.sentence))

    def _draw(self) -> "Figure":
        return self.headlines[0].figure()

    def _files(self, place: str | Path, figure: str, force: bool) -> Files:
        return [(_page_output(place, force), self.html.encode(errors="replace"))]

    def __repr__(self) -> str:
        return f"<report at {self.path}>"


def _page_output(folder: str | Path, force: bool) -> Output:
    return Output(check_folder(folder).absolute() / "index.html", REPORT, force, new_folder=True)


def _among_strong_players(study: Study, keeps_second: bool) -> Study:
    """Return the study with strong players. Its own become the second field, unless that is kept."""
    if keeps_second or study.players == STRONG:
        return study.seating(STRONG)
    return replace(study.seating(STRONG), second_field=study.players, second_players=study.spec.players)


def _games_for(rules: RulesLike) -> Sequence[str]:
    """Return the game that a preset such as `french` belongs to, or else every game."""
    return [name for name in GAMES if names_own_preset(find_game(name), rules)] or GAMES


def _studies(names: Sequence[str], players: PlayersLike, **setup: Any) -> list[Study]:
    """Return a study of each game. If the setup suits only some of them, the refusal says what to do."""
    studies, errors = [], []
    for name in names:
        try:
            studies.append(make_study(name, players, **setup))
        except InputError as error:
            errors.append(error)
    if errors and studies:
        raise InputError(f"{errors[0]} If it is meant for one game, name that game.")
    if errors:
        raise errors[0]
    return studies


def _chapters(game: str | None, players: PlayersLike, thorough: bool, **setup: Any) -> Iterator[Chapter]:
    for study in _studies([game] if game is not None else _games_for(setup["rules"]), players, **setup):
        if thorough:
            study = _among_strong_players(study, bool(setup["second_field"]))
        yield Chapter(
            study, [question for question in questions_of(study.game).values() if question.in_report]
        )


def report(
    game: str | None = None,
    players: PlayersLike = "heuristic",
    *,
    out: str | Path = "tefuda-report",
    quick: bool = False,
    deals: int | str | None = None,
    matches: int | str | None = None,
    second_field: str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
    overwrite: bool = False,
    thorough: bool = False,
    on_headline: Callable[[Answer], object] | None = None,
    save: bool = True,
) -> Report:
    """Answer the questions of one game or of all, and write the strategy book: one page that works offline.

    Args:
        game: One of `sim.GAMES`. By default all, or the one that has the preset which `rules` names.
        players: One for each side, or one for all: "tuned", "heuristic:take_at=44", a file or a function.
        out: The folder for index.html.
        quick: Play about a fiftieth of the deals, for a first look.
        deals: How many lone first deals every question plays, instead of its own default.
        matches: How many whole matches to play instead.
        second_field: The players that advice is checked among as well: "greedy" by default.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.
        overwrite: Replace even an index.html that tefuda did not write, or that has been changed since.
        thorough: Ask everything of `learned`, with `players` as the second field. It may take an hour.
        on_headline: Called with each game's first answer, as soon as that is known.
        save: Write the page. If not, its place is only checked, and the result's `save(out)` writes it.

    >>> report("kanpai", out="book", deals=100).path.name
    'index.html'
    """
    page = _page_output(out, overwrite)
    size = None if deals is None and matches is None else read_size(deals, matches, 1)
    found = _chapters(
        game, players, thorough, second_field=second_field, rules=rules, seed=seed, workers=workers
    )
    chapters = sorted(found, key=lambda chapter: [question.rank for question in chapter.questions])
    in_lanes = is_large(chapters[0].study.spec, size[0]) if size else not quick
    worlds = QUICK_WORLDS if not in_lanes else THOROUGH_WORLDS if thorough else WORLDS
    brief, specs = not (size or quick or thorough), [chapter.study.spec for chapter in chapters]
    with (
        page,
        compiling_ahead(specs, workers, in_lanes, True) as wait_for,
        short_jobs() if brief else nullcontext(),
    ):
        for number, chapter in enumerate(chapters, 1):
            wait_for(chapter.study.spec)
            first, *rest = chapter.questions
            headline = chapter.add(first, size, quick, brief)
            if on_headline:
                on_headline(headline)
            with watcher().task(
                f"{chapter.game.title}, game {number} of {len(chapters)}", len(rest)
            ) as advance:
                for question in rest:
                    chapter.add(question, size, quick, brief)
                    advance(1)
                if SHEET in chapter.answers:
                    chapter.pages = make_pages(chapter.study, chapter.answers, worlds)
            gc.collect()

    answers = {chapter.game.name: chapter.answers for chapter in chapters}
    html = render(
        "report.html",
        chapters=chapters,
        opening=[answer for chapter in chapters for answer in chapter.answers.values() if answer.brief],
        games=join_words([chapter.game.title for chapter in chapters]),
        deals=sum(chapter.deals for chapter in chapters),
        small=quick or min(chapter.deals for chapter in chapters) < SMALL_CHAPTER,
        thin=THIN,
        thorough=thorough,
    )
    book = Report(page.path, answers, {chapter.game.name: chapter.deals for chapter in chapters}, html)
    if save:
        book.save(out, overwrite=overwrite)
    return book
