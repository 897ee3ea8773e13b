"""`tefuda batch`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sim.text import counted, read_pairs, sentences

from ..display.escaping import plain
from ..display.terminal import print_json, print_table, say
from . import options as o
from .saving import try_saving

if TYPE_CHECKING:
    from ..experiments.batches.batch import Batch

MAX_PRINTED = 400  # rows, if a file has them all


def batch(
    game: o.GameName,
    players: Annotated[
        list[str] | None, Option(metavar="A,B", help="One player for each side, or one for all. Repeatable.")
    ] = None,
    deals: o.Deals = None,
    matches: o.Matches = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE.csv|.parquet",
            help="Save the table. Rows that are there already are not played again.",
        ),
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Refuse to replace rows of another batch in --out.")
    ] = False,
    plot: Annotated[Path | None, Option(metavar="FILE.png|.svg", help="Draw the table.")] = None,
    force: o.Force = False,
    fix: o.Fix = None,
    rules: Annotated[
        list[str] | None,
        Option(metavar="PRESET|FILE.toml", help="default, traditional, or a rule file. Repeatable."),
    ] = None,
    rule: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUES", help="An option's value, or A/B/C, or LOW..HIGH..STEP. Repeatable."),
    ] = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Play every combination of rules and players, as one table."""
    from sim.games import find_game
    from sim.runner import read_size

    from ..data.summary import DEFAULT_DEALS
    from ..experiments.batches.batch import Batch
    from ..experiments.batches.jobs import list_jobs

    size, vary = read_size(deals, matches, DEFAULT_DEALS), read_pairs(rule or [], "rule")
    jobs = list_jobs(find_game(game), players or "heuristic", rules, vary, size, seed, o.fixed_cards(fix))
    work = Batch(jobs, out, plot, resume, force)
    try:
        work.play(o.workers_for(threads, cluster))
    except KeyboardInterrupt as error:
        if work.finished and not (out or as_json):
            _print_batch(work)
            error.add_note("With --out FILE.csv, a batch can go on from its finished rows.")
        raise
    files = [str(path) for save in (work.save, work.save_plot) if (path := try_saving(save))]
    if as_json:
        return print_json(
            {"game": jobs[0].spec.game.name, "rows": work.table.to_dict("records"), "files": files}
        )
    _print_batch(work)
    for file in files:
        print(f"Saved {plain(file)}")


def _print_batch(work: "Batch") -> None:
    from ..display.tables import readable
    from ..experiments.batches.table import varied_columns

    (table, shared), job = work.shown(), work.jobs[0]
    spec, varied = job.spec, varied_columns(table)
    say(f"{spec.game.title}, seed {spec.seed}: {counted(job.count, spec.unit)} for each combination.")
    measures = {"mean_score": f"{spec.game.unit} a {spec.unit}", "win_rate": "wins"}
    measures |= {"match_length": "deals a match"} if spec.whole_match else {}
    figures = [measure + end for measure in measures for end in ("", "_low", "_high")]
    shown = table.head(MAX_PRINTED) if work.output else table
    names = ["rules", *varied, "side", "player"]
    _, rows = readable(shown[[*names, *figures, "checksum"]])
    for row, side in zip(rows, shown["side"], strict=True):
        for place in (*range(1 + len(varied)), *range(len(names) + 2, len(row))) if side else ():
            row[place] = ""  # these are the same for every side
    print_table([*names, *measures.values(), "checksum"], rows)
    more, cut_off = len(table) - len(shown), int(table.loc[table["side"] == 0, "cut_off"].sum())
    say(
        sentences(
            more and f"And {counted(more, 'more row')} in the file.",
            cut_off and f"Cut off without a winner, because play would not end: {counted(cut_off, 'match')}.",
            shared,
            "Intervals are 95%.",
        )
    )
