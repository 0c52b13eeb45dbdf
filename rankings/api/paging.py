"""Paging by the last row's values. Nothing is counted or skipped, so every page costs alike.

DRF's `CursorPagination` keeps one field and an offset into its ties, which repeats or drops rows
when a tie changes between two pages.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.db.models import F, Field, Func, Model, Q, QuerySet, Value
from django.db.models.lookups import GreaterThan, LessThan
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from rankings.api.cursors import Cursor, seal, unseal
from rankings.api.parsing import StrictSerializer


class PageQuery(StrictSerializer):
    page_size = serializers.IntegerField(min_value=1, max_value=200, default=50)
    cursor = serializers.CharField(required=False, help_text="Comes in the `next` address.")


class KeysetPagination(BasePagination):
    """Pages any queryset that is ordered by fields without nulls, the last of them unique."""

    pin: int | None = None
    next: str | None = None

    def read_cursor(self, view: Any) -> Cursor | None:
        text = view.query.get("cursor")
        return unseal(text, listing=_listing(view)) if text else None

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        order, size = queryset.query.order_by, view.query["page_size"]
        cursor = self.read_cursor(view)
        rows: list[Any] = []
        for query in view.queries_after(queryset, cursor.after if cursor else []):
            rows += query[: size + 1 - len(rows)]
            if len(rows) > size:
                last = [getattr(rows[size - 1], term.lstrip("-")) for term in order]
                sealed = seal(Cursor(last, self.pin), listing=_listing(view))
                self.next = replace_query_param(request.build_absolute_uri(), "cursor", sealed)
                break
        return rows[:size]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.next, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True, "example": None}
        return {
            "type": "object",
            "required": ["next", "results"],
            "properties": {
                "next": {**link, "description": "The next page; null on the last."},
                "results": schema,
            },
        }


def _listing(view: Any) -> str:
    """What a cursor is good for: this address, with these filters and this order."""
    choices = sorted(view.query.keys() - {"cursor", "page_size"})
    given = view.request.query_params
    return repr((view.request.path, [(name, "\n".join(given.getlist(name))) for name in choices]))


def rows_after(rows: QuerySet[Any], values: Sequence[Any]) -> QuerySet[Any]:
    """Those that sort after a row with these values; all of them, given none.

    Neighbouring fields that sort one way are compared as one row, which an index can seek.
    """
    if not values:
        return rows
    terms = zip(map(str, rows.query.order_by), values, strict=True)
    beyond, tied = Q(), Q()
    for descending, group in groupby(terms, key=lambda term: term[0].startswith("-")):
        last = {name.lstrip("-"): _typed(rows.model, name, value) for name, value in group}
        further = LessThan if descending else GreaterThan
        beyond |= tied & Q(further(_row(*map(F, last)), _row(*map(Value, last.values()))))
        tied &= Q(**last)
    return rows.filter(beyond)


def _typed(model: type[Model], term: str, value: Any) -> Any:
    """A cursor holds a time as text."""
    if not isinstance(value, str):
        return value
    field: Any = model._meta.get_field(term.lstrip("-"))
    return field.to_python(value)


def _row(*cells: F | Value) -> Func:
    return Func(*cells, function="", output_field=Field())
