"""Standings as a table shows them. Models would take several times as long to make."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar

from django.db.models import F

from rankings.models import Edition, Entity, Fact, ListStanding, Standing
from reviewsite.compiled import Rows, compiled_once


@dataclass(slots=True)
class Named:
    """As much of an entity as a row shows."""

    pk: int
    name: str
    search_name: str
    city: str
    region: str
    merged_into_id: int | None

    # The model's own, which read only the fields above.
    get_absolute_url: ClassVar[Any] = Entity.get_absolute_url
    slug: ClassVar[Any] = Entity.slug
    place: ClassVar[Any] = Entity.place


@dataclass
class Row:
    entity: Named | None  # None if it has been deleted.
    edition_id: int
    position: int
    rank: int
    previous_rank: int | None
    score: float

    def __post_init__(self) -> None:
        # A `Selection` changes these.
        self.overall_rank = self.rank  # In the order shown, among all rows.
        self.local_rank: int | None = None  # Among the rows that pass a filter.
        self.filtered_values: list[tuple[Fact, Any]] = []  # Those in which rows can differ.


@dataclass
class StarRow(Row):
    reviews: int
    total: int

    mean: ClassVar[Any] = Standing.mean


@dataclass
class ListRow(Row):
    grade: str
    packed_inputs: bytes

    inputs: ClassVar[Any] = ListStanding.inputs


def rows_at(editions: Collection[Edition], positions: Collection[int]) -> list[Any]:
    """In the order of their positions. It takes a query for each kind of row."""
    found = []
    for kind, of_list in ((StarRow, False), (ListRow, True)):
        own = [each for each in editions if bool(each.ranked_list_id) == of_list]
        for row in _stored(own, positions, of_list=of_list):
            found.append(kind(row[0] and Named(*row[:6]), *row[6:]))
    return sorted(found, key=lambda row: row.position)


@compiled_once
def _stored(editions: Collection[Edition], positions: Collection[int], *, of_list: bool) -> Rows:
    names = ("name", "search_name", "city", "region", "merged_into")
    rows = ListStanding.objects if of_list else Standing.objects
    # Given a new edition's very id, PostgreSQL expects one row of it, and reads them all.
    whose = Edition._base_manager.filter(pk__in=editions).values_list(F("pk") + 0)
    return rows.filter(edition__in=whose, position__in=positions).values_list(
        *("entity", *(f"entity__{name}" for name in names)),
        *("edition", "position", "rank", "previous_rank", "score"),
        *(("grade", "packed_inputs") if of_list else ("reviews", "total")),
    )
