"""What would move under other values, before anyone adopts them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rankings.analyses.comparison import compare
from rankings.analyses.parts import Analysis, Column, Section
from rankings.analyses.settings import settings_of_change
from rankings.analyses.side_by_side import MEAN, REVIEWS, entity_table
from rankings.models import Methodology
from rankings.queries.analysis.study import Study
from rankings.queries.publishing.methodologies import MethodologyTimeline
from rankings.scoring.comparison import biggest_gains
from rankings.scoring.methods import Values
from rankings.scoring.ranking import Rules
from rankings.scoring.stars import Floats, Ints
from rankings.wording.phrases import counted, exact, whole

_NAMES = {"prior_weight": "C", "threshold": "T", "half_life": "the half-life"}


@dataclass(frozen=True)
class Proposal:
    timeline: MethodologyTimeline
    from_year: int | None  # None is from the start.
    changes: dict[str, Any]  # To the fields of `Rules`.

    @property
    def from_label(self) -> str:
        return self.timeline.calendar.label(self.from_year) if self.from_year else ""

    @property
    def old(self) -> Rules:
        return self.timeline.in_force(self.from_year).rules

    @property
    def new(self) -> Rules:
        return replace(self.old, **self.changes)

    @property
    def successor(self) -> Methodology | None:
        """A version, set earlier, that would still take over from this one."""
        return next(iter(self.timeline.after(self.from_year)), None)

    @property
    def replaced(self) -> Methodology | None:
        """A scheduled version with the same start, which would then never apply."""
        return self.timeline.scheduled_for(self.from_year)

    @property
    def change(self) -> str:
        """Such as "C from 10 to 7". Empty if nothing would differ."""

        def show(rules: Rules, field: str) -> str:
            return exact(value) if (value := getattr(rules, field)) else "off"

        return " and ".join(
            f"{name} from {show(self.old, field)} to {show(self.new, field)}"
            for field, name in _NAMES.items()
            if getattr(self.old, field) != getattr(self.new, field)
        )


def analyse_preview(study: Study, proposal: Proposal) -> Analysis:
    """On the latest ranking that the proposal would govern, or else on today's."""
    if not (change := proposal.change):
        start = proposal.from_label or "the start"
        return Analysis(f"These values already apply from {start}, so there is nothing to adopt.")
    year = study.calendar.current_year
    if proposal.successor and proposal.successor.from_year:
        year = min(year, proposal.successor.from_year - 1)
    current = replace(compare(study, year=year), values=Values(proposal.old))
    proposed = replace(current, values=Values(proposal.new))
    category, top, reviewed = study.category, current.top, current.snapshot.reviewed
    old, new = current.bayesian, proposed.bayesian
    gains = old.ranks - new.ranks
    if not gains.any():
        details = []
        if proposal.old.threshold != proposal.new.threshold:
            details = ["T only sets the old method, which the public never sees."]
        return Analysis(f"Changing {change} would move no public rank.", details)

    entering = proposed.listed(new, new.top(top) & ~old.top(top))
    leaving = current.listed(old, old.top(top) & ~new.top(top))
    effect = "keep the same members"
    if len(entering) or len(leaving):
        effect = f"gain {len(entering) or 'none'} and lose {len(leaving) or 'none'}"
    finding = (
        f"Changing {change} would move {np.count_nonzero(gains):,} of the {reviewed:,} ranked"
        f" {category.plural}. The top {top:,} would {effect}."
    )
    moves = np.abs(gains[gains != 0])
    firsts = [study.names(current.listed(outcome)[:1])[0] for outcome in (old, new)]
    details = [
        f"The median of those moves is {counted(float(np.median(moves)), 'place')}, and the largest"
        f" is {whole(moves.max())}.",
        f"{firsts[0]} would still head the list."
        if firsts[0] == firsts[1]
        else f"{firsts[1]} would head the list, in place of {firsts[0]}.",
    ]
    lists = {
        "entering": (f"Would enter the top {top:,}", entering),
        "leaving": (f"Would leave the top {top:,}", leaving),
        "rising": ("Would rise most", biggest_gains(gains)),
        "falling": ("Would fall most", biggest_gains(-gains)),
    }
    plain = current.snapshot.plain
    columns: dict[Column, Floats | Ints] = {
        REVIEWS: plain.counts,
        MEAN: plain.means,
        Column("Rank now", whole): old.ranks,
        Column("New rank", whole): new.ranks,
    }
    tables = [
        entity_table(study, rows, columns, key=key, title=title)
        for key, (title, rows) in lists.items()
        if len(rows)
    ]
    year_label = study.calendar.label(current.snapshot.year)
    basis = f"Worked out on the {year_label} ranking, from today's reviews."
    if proposal.replaced:
        basis += f" “Rank now” is under the values that are scheduled for {proposal.from_label}."
    section = Section("What would move", [basis], tables=tables)
    return Analysis(finding, details, [section], settings=settings_of_change(current, proposed))
