"""Values that change whenever what a page shows does: what cached results depend on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Count, Expression, Max, QuerySet, Subquery, Sum, Value

from rankings.models import CategoryState, Edition, Entity
from rankings.queries.prepared import run_prepared

Row = QuerySet[Any, Any]


def _compiled_once(build: Callable[..., Row]) -> Callable[..., object]:
    """Building a stamp's query would take as long as the rest of a cached page.

    The function's arguments must be the query's only parameters, in their order.
    """
    statement = ""

    @wraps(build)
    def read(*arguments: object) -> object:
        nonlocal statement
        statement = statement or build(*arguments).query.sql_with_params()[0]
        return run_prepared(statement, arguments)

    return read


@_compiled_once
def names_stamp() -> Row:
    """Changes with any entity's name or place."""
    newest = Subquery(Entity.objects.order_by("-pk").values("pk")[:1])
    states = CategoryState.objects.all()
    return _totals(states, Sum("entities_version"), Count("pk"), Max("pk"), newest)


@_compiled_once
def site_stamp() -> Row:
    """Changes with any edition or name."""
    return _of_editions(Edition.objects.all(), "entities_version")


@_compiled_once
def category_stamp(slug: str) -> Row:
    """Changes with any edition or name of the category."""
    return _of_editions(Edition.objects.filter(category__slug=slug), "entities_version")


@_compiled_once
def entity_stamp(pk: int) -> Row:
    """Changes with any edition, name or review of the entity's category."""
    return _of_editions(Edition.objects.filter(category__entities=pk), "version")


def _of_editions(editions: Row, version: str) -> Row:
    # Ids and times are not committed in order, so the latest of them alone could miss a change.
    changes = Count("pk"), Sum("pk"), Count("withdrawn_at"), Max("published_at")
    return _totals(editions, Sum(f"category__state__{version}"), *changes)


def _totals(rows: Row, *totals: Expression | Subquery) -> Row:
    """Like `aggregate`, but not yet run: grouping by a constant gives one row."""
    return rows.values(everything=Value(1)).values_list(*totals)
