"""An entity's place on each of its category's lists, and what it owes that to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan
from typing import NamedTuple, cast

from django.db.models import prefetch_related_objects

from rankings.models import Edition, Entity, Factor, ListStanding, Recipe
from rankings.queries.publishing.editions import CategoryEditions, editions_by_list
from rankings.queries.publishing.list_inputs import Shortfall, Terms, why_not_listed
from rankings.queries.publishing.methodologies import recipe_terms
from rankings.queries.publishing.standings import rank_history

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


Grades = list[tuple[Edition, list[ListStanding | None]]]


def grades_of(entities: Sequence[Entity]) -> Grades:
    """Each list's default edition, with the row of each of some entities of one category."""
    return grades_in([each.default for each in _lists_with_rows(entities[0])], entities)


def grades_in(editions: Sequence[Edition], entities: Sequence[Entity]) -> Grades:
    found = ListStanding.objects.filter(entity__in=entities, edition__in=editions)
    rows = {
        (row.edition_id, row.entity_id): row for row in found.select_related("edition__ranked_list")
    }
    return [(each, [rows.get((each.pk, one.pk)) for one in entities]) for each in editions]


def report_card(entity: Entity) -> ReportCard:
    lists = _lists_with_rows(entity)
    shown = [each.default for each in lists]
    compared = _with_previous(shown)
    live = [each.live for each in lists]
    rows = {row.edition: row for row in rank_history(entity, [*live, *compared])}
    reasons = _shortfalls(entity, [edition for edition in shown if edition not in rows])
    card = ReportCard([], [])
    for edition, live_edition in zip(shown, live, strict=True):
        if row := rows.get(edition):
            card.results.append(Result(row, rows.get(edition.previous)))
        else:
            card.absences.append(Absence(edition, reasons[edition], rows.get(live_edition)))
    return card


def result_in(entity: Entity, edition: Edition) -> Result | None:
    rows = {row.edition: row for row in rank_history(entity, _with_previous([edition]))}
    return Result(rows[edition], rows.get(edition.previous)) if edition in rows else None


def _with_previous(editions: list[Edition]) -> list[Edition]:
    """These and the ones that their moves are measured from, all with their recipes' terms."""
    both = [*editions, *filter(None, (edition.previous for edition in editions))]
    # In two steps, or Django would skip the recipes that came with their editions.
    prefetch_related_objects(both, "recipe")
    prefetch_related_objects([cast(Recipe, each.recipe) for each in both], *recipe_terms())
    return both


def _lists_with_rows(entity: Entity) -> list[CategoryEditions]:
    return [each for each in editions_by_list(entity.category) if each.default.ranked]


def _shortfalls(entity: Entity, editions: list[Edition]) -> dict[Edition, Shortfall | None]:
    found: dict[Edition, Shortfall | None] = {}
    for year in {edition.year for edition in editions}:
        alike = [edition for edition in editions if edition.year == year]
        found |= zip(alike, why_not_listed(entity, list(map(_terms, alike)), year), strict=True)
    return found


def _terms(edition: Edition) -> Terms:
    recipe = cast(Recipe, edition.recipe)
    return Terms(list(recipe.factors.all()), list(recipe.conditions.all()), recipe.years_averaged)


def _parts(row: ListStanding) -> dict[str, Part]:
    stored = row.inputs[["value", "points", "count", "year"]].tolist()
    factors, recent = _terms(row.edition).factors, row.edition.year - _OLD_AFTER
    return {
        factor.key: Part(
            factor, None if isnan(value) else value, points, count, year, 0 < year < recent
        )
        for factor, (value, points, count, year) in zip(factors, stored, strict=True)
    }
