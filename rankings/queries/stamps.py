"""Values that change whenever what a page shows does: what cached results depend on."""

from typing import NamedTuple

from django.db.models import Count, Expression, Max, Sum, Value

from rankings.models import CategoryState, Edition
from reviewsite.compiled import Rows, compiled_once


@compiled_once
def names_stamp() -> Rows:
    """Changes with any entity's name or place."""
    states = CategoryState.objects.all()
    return _totals(states, Sum("entities_version"), Count("pk"), Max("pk"))


@compiled_once
def site_stamp() -> Rows:
    """Changes with any edition, name, fact or list."""
    return _of_editions("entities_version")


@compiled_once
def activity_stamp() -> Rows:
    """Changes with any edition, name, fact, list or review."""
    return _of_editions("version")


class OutlineStamp(NamedTuple):
    category: int
    definitions: tuple[int, int]  # Changes with the category, an entity, question, fact or list.
    editions: list[object]


def outline_stamp(category: int | str) -> OutlineStamp | None:
    """Of the category with that id or slug, if there is one. No review changes it."""
    for pk, entities, facts, *editions in _outline_stamp(
        category, by="slug" if isinstance(category, str) else "pk"
    ):
        return OutlineStamp(pk, (entities, facts), editions)
    return None


@compiled_once
def _outline_stamp(category: int | str, *, by: str) -> Rows:
    versions = [f"category__state__{name}" for name in ("entities_version", "facts_changed")]
    editions = Edition.objects.filter(**{f"category__{by}": category})
    return editions.values_list("category", *versions).annotate(*_edition_changes())


def _edition_changes() -> list[Expression]:
    # Ids and times are not committed in order, so the latest of them alone could miss a change.
    return [Count("pk"), Sum("pk"), Count("withdrawn_at"), Max("published_at")]


def _of_editions(version: str) -> Rows:
    versions = [Sum(f"category__state__{name}") for name in (version, "facts_changed")]
    return _totals(Edition.objects.all(), *versions, *_edition_changes())


def _totals(rows: Rows, *totals: Expression) -> Rows:
    """Like `aggregate`, but not yet run: grouping by a constant gives one row."""
    return rows.values(everything=Value(1)).values_list(*totals)
