"""What would move under other values, before anyone adopts them."""

import numpy as np

from rankings.queries.study import Study
from rankings.reports.parts import Column, Report, Section, Table
from rankings.reports.side_by_side import MEAN, REVIEWS, name_column
from rankings.reports.wording import counted, exact, whole
from rankings.scoring.comparison import Comparison, biggest_gains
from rankings.scoring.methods import Outcome
from rankings.scoring.ranking import Rules
from rankings.scoring.stars import Ints

_SHOWN = 10
_MOST_ROWS = 25


def describe_change(old: Rules, new: Rules) -> str:
    """Such as "C from 10 to 7". Empty if nothing differs."""

    def show(value: float | None) -> str:
        return "off" if value is None else exact(value)

    pairs = {
        "C": (old.prior_weight, new.prior_weight),
        "T": (old.threshold, new.threshold),
        "the half-life": (old.half_life, new.half_life),
    }
    return " and ".join(
        f"{name} from {show(a)} to {show(b)}" for name, (a, b) in pairs.items() if a != b
    )


def report_preview(study: Study, now: Comparison, then: Comparison) -> Report:
    change = describe_change(now.values.rules, then.values.rules)
    if not change:
        return Report("These are the values in force, so there is nothing to adopt.")
    category, top, reviewed = study.category, now.top, now.snapshot.reviewed
    old, new = now.bayesian, then.bayesian
    gains = old.ranks - new.ranks
    if not gains.any():
        details = []
        if now.values.rules.threshold != then.values.rules.threshold:
            details = ["T only sets the old method, which the public never sees."]
        return Report(f"Changing {change} would move no public rank.", details)

    entering = then.listed(new, new.top(top) & ~old.top(top))
    leaving = now.listed(old, old.top(top) & ~new.top(top))
    finding = (
        f"Changing {change} would move {np.count_nonzero(gains):,} of the {reviewed:,} ranked"
        f" {category.plural}. {len(entering) or 'None'} would enter the top {top:,}, and"
        f" {len(leaving) or 'none'} would leave it."
    )
    moves = np.abs(gains[gains != 0])
    firsts = [study.names(now.listed(outcome)[:1])[0] for outcome in (old, new)]
    details = [
        f"The median move is {counted(float(np.median(moves)), 'place')}, and the largest is"
        f" {whole(moves.max())}.",
        f"{firsts[0]} would still head the list."
        if firsts[0] == firsts[1]
        else f"{firsts[1]} would head the list, in place of {firsts[0]}.",
    ]
    lists = {
        "entering": (f"Would enter the top {top:,}", entering),
        "leaving": (f"Would leave the top {top:,}", leaving),
        "rising": ("Would rise most", biggest_gains(gains, _SHOWN)),
        "falling": ("Would fall most", biggest_gains(-gains, _SHOWN)),
    }
    tables = [_table(study, old, new, key, *content) for key, content in lists.items()]
    basis = f"Worked out on the {now.snapshot.year} ranking, from today's reviews."
    return Report(finding, details, [Section("What would move", [basis], tables=tables)])


def _table(study: Study, old: Outcome, new: Outcome, key: str, title: str, rows: Ints) -> Table:
    plain = old.snapshot.plain
    numbers = [plain.counts.astype(int), plain.means, old.ranks, new.ranks]
    shown = rows[:_MOST_ROWS]
    return Table(
        key,
        title,
        [name_column(study), REVIEWS, MEAN, Column("Rank now", whole), Column("Rank then", whole)],
        list(zip(study.names(shown), *(each[shown].tolist() for each in numbers), strict=True)),
        note=f"The first {len(shown)} of {len(rows):,}." if len(rows) > len(shown) else "",
        wide=False,
    )
