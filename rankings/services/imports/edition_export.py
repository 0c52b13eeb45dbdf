"""An edition as a table. Anyone may ask for one, so its rows are written as whole lines."""

from functools import lru_cache, reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet

from rankings.models import Edition, Entity, Series
from rankings.models.ranked_list import title_of
from rankings.queries.publishing.editions import editions_of
from rankings.queries.publishing.selection import Selection
from rankings.services.batches import id_lists
from rankings.services.bulk import bulk_reading
from rankings.services.imports.exports import Export, Rows
from rankings.services.imports.list_export import ListTable
from rankings.services.publishing.live import refresh_live
from rankings.tables.writing import csv_cell, csv_cells, csv_pair
from reviewsite.refusals import Refusal
from reviewsite.streaming import plain_rows

_SUMS = ("total", "squares", "weighted_reviews", "weighted_total", "weighted_squares")
_PRIOR = ("prior_weight", "prior_mean", "variance", "supported_weight")


def edition_to_export(series: Series, year: int | None) -> Edition:
    """A published year, or without one the live ranking as of now."""
    if year is None:
        return refresh_live(series)
    editions = editions_of(series)
    if edition := editions.find(year):
        return edition
    years = ", ".join(str(edition.year) for edition in reversed(editions.published))
    raise Refusal(
        f"{title_of(series)} has no published edition for {series.calendar.label(year)}. "
        + (f"Its published years are {years}." if years else "None is published yet.")
        + " Without a year, you get the live ranking."
    )


def export_ranking(edition: Edition) -> Export:
    """For staff: it has the threshold ranks. A list's is the same as the public's."""
    if edition.recipe:
        return export_edition(edition)
    return _export(
        edition.rows,
        edition.category.entities.all(),
        _StarTable("threshold_rank", "previous_rank"),
        {},
    )


def export_edition(edition: Edition) -> Export:
    """For the public: all that it takes to work out the scores and intervals again."""
    return _public(edition, edition.rows, edition.category.entities.all())


def export_selection(selection: Selection) -> Export:
    """Only the rows that pass its filters, with their local rank and place as last columns."""
    wanted = (Q(position__in=some) for some in id_lists(selection.positions))
    rows = selection.edition.rows.filter(reduce(or_, wanted, Q(position=0)))
    header, lines = _public(
        selection.edition, rows, Entity.objects.filter(pk__in=rows.values("entity"))
    )
    ranks = selection.local_ranks(slice(None)).values()
    placed = zip(lines, ranks, selection.places(), strict=True)
    longer = (f"{line},{rank},{csv_cells(place)}" for line, rank, place in placed)
    return [*header, "local_rank", "city", "region"], longer


class _StarTable:
    def __init__(self, *more: str) -> None:
        self.header = ["score", "low", "high", "mean", "reviews", *more]
        self.stored = tuple(dict.fromkeys(["score", "low", "high", "reviews", "total", *more]))
        self._more = [self.stored.index(name) for name in more]
        self.written = lru_cache(1024)(self._written)  # Most of a long ranking is ties.

    def _written(self, stored: tuple[Any, ...]) -> str:
        score, low, high, reviews, total = stored[:5]
        more = ",".join(["" if stored[at] is None else str(stored[at]) for at in self._more])
        return f"{score:.9f},{low:.9f},{high:.9f},{total / reviews:.9f},{reviews},{more}"


def _public(edition: Edition, rows: QuerySet[Any], entities: QuerySet[Entity]) -> Export:
    record = {
        "year": edition.year,
        "revision": edition.revision,
        "previous_revision": edition.previous and edition.previous.revision,
    }
    if edition.recipe:
        table = ListTable(edition, edition.recipe)
        return _export(rows, entities, table, table.constants | record)
    constants = {name: getattr(edition, name) for name in _PRIOR}
    constants |= {"half_life": edition.methodology.half_life, **record}
    return _export(rows, entities, _StarTable("previous_rank", *_SUMS), constants)


def _export(
    rows: QuerySet[Any],
    entities: QuerySet[Entity],
    table: _StarTable | ListTable,
    constants: dict[str, Any],
) -> Export:
    """One query reads them all, so a live ranking that is replaced meanwhile comes out whole."""
    stored = rows.order_by("position").values_list("rank", "entity", *table.stored)
    written, end = table.written, "".join(f",{csv_cell(each)}" for each in constants.values())

    def lines() -> Rows:
        with bulk_reading():
            # Joined here: the database would look for each name in turn, in twice the time.
            names = plain_rows(entities.values_list("pk", "external_id", "name"))
            cells = {pk: csv_pair(id_, name) for pk, id_, name in names}
            for row in plain_rows(stored):
                yield f"{row[0]},{cells.get(row[1], ',Removed')},{written(row[2:])}{end}"

    return ["rank", "entity_id", "entity", *table.header, *constants], lines()
