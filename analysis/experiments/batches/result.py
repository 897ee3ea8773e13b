"""The result of a batch: its finished jobs, as a table, a plot and words."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from sim.players import short_names
from sim.text import counted, sentences

from ...display.tables import readable, renamed
from ...display.terminal import print_table, say
from ...outputs import FIGURE, Output
from ...result import Files, Result
from .jobs import Job
from .table import JobFigures, table_of, varied_columns

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class BatchResult(Result):
    """A batch's jobs, and the figures of those that are finished, by their keys."""

    jobs: list[Job]
    finished: dict[str, JobFigures]

    @property
    def sentence(self) -> str:
        spec, count = self.jobs[0].spec, self.jobs[0].count
        return f"{spec.game.title}, seed {spec.seed}: {counted(count, spec.unit)} for each combination."

    @property
    def table(self) -> pd.DataFrame:
        return table_of(self.jobs, self.finished)

    def _with_short_names(self) -> tuple[pd.DataFrame, str]:
        """Return the table with only the settings in which players differ, and a sentence on the rest."""
        short, shared = short_names(player for job in self.jobs for player in job.lineup)
        lineups = {
            job.players: ",".join(short.get(one.name, one.name) for one in job.lineup) for job in self.jobs
        }
        return renamed(self.table, short and short | lineups), shared

    def as_dict(self) -> dict[str, Any]:
        return {"game": self.jobs[0].spec.game.name, "rows": self.table.to_dict("records")}

    def _draw(self) -> "Figure":
        from .drawing import draw_batch

        return draw_batch(self._with_short_names()[0])

    def _files(self, place: str | Path, figure: str, force: bool) -> Files:
        """Return only the plot. `Batch` writes the table while it plays."""
        return [self._image(Output(place, FIGURE, force))]

    def print(self, most_rows: int | None = None) -> None:
        (table, shared), spec = self._with_short_names(), self.jobs[0].spec
        say(self.sentence)
        measures = {"mean_score": f"{spec.game.unit} a {spec.unit}", "win_rate": "wins"}
        measures |= {"match_length": "deals a match"} if spec.whole_match else {}
        figures = [measure + end for measure in measures for end in ("", "_low", "_high")]
        shown, varied = table.iloc[:most_rows], varied_columns(table)
        names = ["rules", *varied, "side", "player"]
        _, rows = readable(shown[[*names, *figures, "checksum"]])
        for row, side in zip(rows, shown["side"], strict=True):
            for place in (*range(1 + len(varied)), *range(len(names) + 2, len(row))) if side else ():
                row[place] = ""  # These cells are the same for every side.
        print_table([*names, *measures.values(), "checksum"], rows)
        more, cut_off = len(table) - len(shown), int(table.loc[table["side"] == 0, "cut_off"].sum())
        say(
            sentences(
                more and f"And {counted(more, 'more row')} in the file.",
                cut_off
                and f"Cut off without a winner, because play would not end: {counted(cut_off, 'match')}.",
                shared,
                "Intervals are 95%.",
            )
        )
