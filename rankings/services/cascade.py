"""Deleting rows with all that depends on them, as each relation's `on_delete` says.

Django's `delete` does the same, but first loads every row that has a relation pointing at it.
"""

from collections.abc import Callable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import (
    CASCADE,
    DO_NOTHING,
    PROTECT,
    RESTRICT,
    SET_NULL,
    ForeignKey,
    ManyToOneRel,
    Model,
    ProtectedError,
    QuerySet,
)

from rankings.services.batches import id_lists, ids_of

RULES = (CASCADE, DO_NOTHING, PROTECT, RESTRICT, SET_NULL)  # A test allows no other.

# A relation's rule and name, and the rows that point through it at deleted ones.
_Left = list[tuple[Callable[..., None], str, QuerySet[Any]]]


def relations_to(model: type[Model]) -> Iterator["ForeignKey[Any, Any]"]:
    """With the foreign keys of the tables behind many-to-many fields."""
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            yield relation.field


@transaction.atomic(savepoint=False)  # SQLite would copy each page that it changes.
def delete_rows(rows: QuerySet[Any]) -> int:
    """Returns how many of `rows` there were. No signal is sent."""
    left: _Left = []
    count = _delete(rows, left)
    for rule, name, dependants in left:  # Last, since they may have gone by another relation.
        if rule is SET_NULL:
            dependants.update(**{name: None})
        else:
            _refuse_if_any(dependants, name)
    return count


def delete_row(row: Model) -> None:
    delete_rows(type(row)._base_manager.filter(pk=row.pk))


def _delete(rows: QuerySet[Any], left: _Left) -> int:
    fields = list(relations_to(rows.model))
    if not fields:
        return _delete_only(rows)
    count = 0
    for ids in id_lists(ids_of(rows)):  # `rows` may select by what is about to go.
        for field in fields:
            dependants = field.model._base_manager.filter(**{f"{field.name}__in": ids})
            rule = field.remote_field.on_delete
            if rule is CASCADE:
                _delete(dependants, left)
            elif rule is PROTECT:
                _refuse_if_any(dependants, field.name)
            elif rule is not DO_NOTHING:
                left.append((rule, field.name, dependants))
        count += _delete_only(rows.model._base_manager.filter(pk__in=ids))
    return count


def _delete_only(rows: QuerySet[Any]) -> int:
    return rows._raw_delete(rows.db) or 0


def _refuse_if_any(dependants: QuerySet[Any], name: str) -> None:
    if first := dependants.first():
        raise ProtectedError(f"{dependants.model.__name__}.{name} forbids the deletion.", {first})
