"""Tables whose rows are a list's entities."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.urls import reverse
from django.utils.text import capfirst

from rankings.analyses.parts import Column, Columns, Table
from rankings.analyses.side_by_side import SHORT_LIST
from rankings.folding import fold
from rankings.models import Category, Entity
from rankings.queries.analysis.study import Named, names_of
from rankings.scoring.stars import Ints


def public_page(named: Named) -> str:
    return reverse("entity", args=[named.pk, Entity(search_name=fold(named.name)).slug])


def rank_cells(ranks: Ints) -> list[int | None]:
    return [rank or None for rank in ranks.tolist()]


def list_table(
    category: Category,
    entity_ids: Ints,
    columns: Mapping[Column, Sequence[Any]],
    *,
    key: str,
    title: str,
    most: int = SHORT_LIST,
    wide: bool = False,
    address: Callable[[Named], str] = public_page,
) -> Table:
    """The first rows to show, and all of them to download."""
    heading, ids = Column(capfirst(category.singular)), entity_ids.tolist()
    names = [replace(each, address=address(each)) for each in names_of(category, ids[:most])]
    shown: Columns = {heading: names, **{each: cells[:most] for each, cells in columns.items()}}
    note = f"The first {most} of {len(ids):,}." if len(ids) > most else ""
    return Table(
        key, title, shown, note, wide, in_full=lambda: {heading: names_of(category, ids), **columns}
    )
