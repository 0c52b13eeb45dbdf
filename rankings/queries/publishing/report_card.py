"""An entity's place on each of its category's lists, and what it owes that to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from typing import NamedTuple, cast

from rankings.models import Edition, Entity, Factor, ListStanding, Recipe
from rankings.queries.catalogue.entity_facts import FactRecord
from rankings.queries.outline import Outline
from rankings.queries.publishing.history import rows_of
from rankings.queries.publishing.list_inputs import Terms
from rankings.queries.publishing.shortfalls import Shortfall, why_not_listed

_OLD_AFTER = 1  # Years. A year's figures mostly come out in the next.


class Part(NamedTuple):
    """What one factor added to a standing's score, from the inputs stored with it."""

    factor: Factor
    value: float | None
    points: float
    based_on: int  # How many ratings, or years.
    year: int
    is_old: bool


@dataclass(frozen=True)
class Result:
    """An entity's row in a list's edition, and in the one that moves are measured from."""

    row: ListStanding
    before: ListStanding | None

    @property
    def parts(self) -> list[tuple[Part | None, Part | None]]:
        """Each factor of either year: its part now, and then."""
        now, before = _parts(self.row), _parts(self.before) if self.before else {}
        return [(now.get(key), before.get(key)) for key in now | before]


@dataclass(frozen=True)
class Absence:
    """An entity that a list's default edition lacks. No edition stores why, so this is as today."""

    edition: Edition
    shortfall: Shortfall | None  # None if today's records would put it there.
    live_row: ListStanding | None

    @property
    def facts_changed(self) -> bool:
        terms = _terms(self.edition)
        facts = [each.fact for each in terms.factors] + [each.fact for each in terms.conditions]
        return any(fact and fact.version > self.edition.category_version for fact in facts)


class ReportCard(NamedTuple):
    results: list[Result]
    absences: list[Absence]


def report_card(
    entity: Entity,
    outline: Outline,
    *,
    records: Sequence[FactRecord],
    rated_since: Mapping[int | None, int],
) -> ReportCard:
    """The last two are for `why_not_listed`."""
    lists = [(each.default, each.live) for each in outline.lists_with_rows]
    rows = _rows(entity, [each for shown, live in lists for each in (shown, shown.previous, live)])
    card = ReportCard([], [])
    for edition, live in lists:
        if row := rows.get(edition.pk):
            card.results.append(Result(row, rows.get(edition.previous_id)))
        else:
            reason = why_not_listed(
                entity, _terms(edition), edition.year, records=records, rated_since=rated_since
            )
            card.absences.append(Absence(edition, reason, rows.get(live.pk)))
    return card


def result_in(entity: Entity, edition: Edition) -> Result | None:
    """Of an edition from an `Outline`."""
    rows = _rows(entity, [edition, edition.previous])
    return Result(rows[edition.pk], rows.get(edition.previous_id)) if edition.pk in rows else None


def _rows(entity: Entity, editions: list[Edition | None]) -> dict[int | None, ListStanding]:
    return {row.edition_id: row for row in rows_of([entity], filter(None, editions))}


def _terms(edition: Edition) -> Terms:
    recipe = cast(Recipe, edition.recipe)
    return Terms(list(recipe.factors.all()), list(recipe.conditions.all()), recipe.years_averaged)


def _parts(row: ListStanding) -> dict[str, Part]:
    stored = row.inputs.tolist()
    factors, recent = cast(Recipe, row.edition.recipe).factors.all(), row.edition.year - _OLD_AFTER
    return {
        factor.key: Part(
            factor, None if isnan(value) else value, points, count, year, 0 < year < recent
        )
        for factor, (value, points, *_weighted, count, year) in zip(factors, stored, strict=True)
    }
