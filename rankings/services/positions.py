"""The order that staff give to a category's questions, facts and lists."""

from typing import Any

from django.db.models import Max, QuerySet


def position_after(rows: QuerySet[Any]) -> int:
    last: int = rows.aggregate(last=Max("position", default=0))["last"]
    return last + 1
