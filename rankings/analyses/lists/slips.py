"""The values behind a list that look like typing errors."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rankings.analyses.lists.tables import list_table
from rankings.analyses.lists.trial import Trial
from rankings.analyses.parts import Column, Section
from rankings.models import Fact
from rankings.queries.analysis.study import Named
from rankings.scoring.slips import FAR, find_slips
from rankings.wording.facts import fact_value, fact_year
from rankings.wording.phrases import agree, counted, whole

_YEARS_LOOKED_AT = 5
_TITLE = "Values that look like typing errors"


class _Slip(NamedTuple):
    row: int  # In the list.
    fact: str
    year: str
    value: str
    usual: str


def slips_section(trial: Trial, mend_at: Callable[[Named], str]) -> tuple[list[str], list[Section]]:
    """A warning if there are any, and the section unless no factor is a fact."""
    facts = [factor.fact for factor in trial.terms.factors if factor.fact]
    slips = sorted(slip for fact in facts for slip in _slips(trial, fact))
    if not slips:
        return [], [Section(_TITLE, ["None of the values that count does."])] if facts else []
    rows = [slip.row for slip in slips]
    columns = {
        Column("Fact"): [slip.fact for slip in slips],
        Column("Year", str): [slip.year for slip in slips],
        Column("Value", str): [slip.value for slip in slips],
        Column("Usual", str): [slip.usual for slip in slips],
        Column("Rank", whole): trial.result.ranking.ranks[rows].tolist(),
    }
    table = list_table(
        trial.category,
        trial.result.entity_ids[rows],
        columns,
        key="slips",
        title="Worth checking, from the top of the list down",
        wide=True,
        address=mend_at,
    )
    sentence = (
        f"Each is {FAR} times larger or smaller than in that {trial.category.singular}'s other"
        " years, far from nearly all the others, or one of very few below 0. It may still be true."
        " Only the order of values counts, so a wrong one hardly moves anybody else."
    )
    looks = agree(len(slips), "looks like a typing error", "look like typing errors")
    warning = f"{counted(len(slips), 'value')} {looks}: see the last table."
    return [warning], [Section(_TITLE, [sentence], tables=[table])]


def _slips(trial: Trial, fact: Fact) -> Iterator[_Slip]:
    values = trial.sources.facts[fact.pk]
    numbers, years = values.recent(trial.result.entity_ids, trial.year, years=_YEARS_LOOKED_AT)
    slips = find_slips(numbers)
    counts = years > years[0] - trial.terms.years_averaged
    for step, row in np.argwhere(slips.odd & counts).tolist():
        yield _Slip(
            row,
            fact.label,
            fact_year(int(years[step, row]), trial.category.calendar),
            fact_value(numbers[step, row], fact),
            fact_value(slips.usual[step, row], fact),
        )
