"""What a question is about, where a rule option can remove it from the game.

A question that is all about one names it, as `@question(..., about=[REVOLUTIONS])`, and is then not played.
One that only touches on it asks `REVOLUTIONS.is_in(study)` before that part. Either way, the answer says in
one line which option removed what.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sim.core import Rules
from sim.text import spell_all

if TYPE_CHECKING:
    from ..study import Study


@dataclass(frozen=True, eq=False)
class Subject:
    """A part of a game, such as `Subject("there are no revolutions", {"revolution": False})`."""

    absence: str  # a clause that says that the game lacks it
    removed_by: Rules  # any one of these values is enough

    def why_absent(self, rules: Rules) -> str:
        """Return the line that says how these rules remove the subject, or "" if they keep it."""
        causes = [{name: value} for name, value in self.removed_by.items() if rules.get(name) == value]
        return f"With {spell_all(causes[0])}, {self.absence}." if causes else ""

    def is_in(self, study: "Study") -> bool:
        """Return whether the study's rules keep the subject. If they do not, its answer will say so."""
        if line := self.why_absent(study.rules):
            study.absences.append(line)
        return not line


def later_deals(option: str) -> Subject:
    """Return the deals after a match's first, in a game that has none when this option is 1."""
    return Subject("a match is a single deal", {option: 1})


def from_the_rules(study: "Study", claim: str) -> str:
    """Return a claim that is reasoned from the rules and not measured, or "" in a copy with other rules."""
    return "" if study.game.has_other_rules else claim
