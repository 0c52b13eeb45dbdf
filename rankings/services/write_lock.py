"""The first step of every write that can change a ranking."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from rankings.models import Category, CategoryState, Fact, Job
from rankings.services.jobs.running import enqueue
from rankings.services.locks import lock_category
from rankings.services.row_locks import lock_together
from reviewsite.waiting.writes import in_line

_RATINGS = "changes_since_ratings = 0"
_ENTITIES = (
    f"{_RATINGS}, entities_version = entities_version + 1,"
    " entities_changed = version + 1, entities_changed_at = %(now)s"
)
_FACTS = (
    "changes_since_ratings = changes_since_ratings + 1,"
    " facts_changed = version + 1, facts_changed_at = %(now)s"
)


def begin_change(*category_ids: int, entities: bool = False) -> None:
    """Mark the categories stale, and be their only writer until the transaction ends.

    Call it before reading what is to be changed. Writers of one category then take turns, which
    keeps its tallies exact and rules out deadlock. Pass `entities` if any entity may change.
    """
    if len(set(category_ids)) > 1:
        take_turns(category_ids, entities=entities)
    if entities:  # An import adds its rows before it takes a turn, and holds this lock meanwhile.
        for category in Category.objects.filter(pk__in=category_ids).order_by("pk"):
            lock_category(category)
    for category_id in sorted(set(category_ids)):
        _advance(category_id, _ENTITIES if entities else _RATINGS)


def begin_fact_change(category_id: int, fact_ids: Iterable[int] = ()) -> int:
    """Like `begin_change`, but only the lists that use these facts become stale.

    Returns the category's new version, which is now theirs. Saving a whole `Fact` that was read
    earlier would turn its version back, so give it this one.
    """
    version = _advance(category_id, _FACTS)
    Fact.objects.filter(pk__in=fact_ids).update(version=version)
    return version


def begin_page_change(category_id: int) -> None:
    """Like `begin_change`, for what pages show but is no input: a list, edition or claim."""
    _advance(category_id, _FACTS)


def wait_for_writers(category: Category) -> None:
    """Take a turn among its writers without marking it stale. A transaction keeps that turn."""
    with in_line(CategoryState, category.pk):
        CategoryState.objects.filter(pk=category.pk).update(version=F("version"))


def take_turns(category_ids: Iterable[int], *, entities: bool = False) -> set[int]:
    """`wait_for_writers` in several, and with `entities` also `lock_category`. Returns the ids.

    Call it with all of them before locking any, so that one slow category holds up no other.
    """
    ids = set(category_ids)
    models = [Category, CategoryState] if entities else [CategoryState]
    lock_together(*(model._default_manager.filter(pk__in=ids) for model in models))
    return ids


def take_turns_if_several(rows: QuerySet[Any]) -> None:
    """Before changing rows with a `category` one by one, each under its own category's locks."""
    ids = set(rows.order_by().values_list("category", flat=True).distinct())
    if len(ids) > 1:
        take_turns(ids, entities=True)


def _advance(category_id: int, stamps: str) -> int:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with in_line(CategoryState, category_id), connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE rankings_categorystate SET version = version + 1, {stamps}"
            " WHERE category_id = %(category)s RETURNING version, refreshing_version",
            {"category": category_id, "now": now},
        )
        version, refreshing_version = cursor.fetchone() or (0, 0)  # It may have been deleted.
    if version == refreshing_version + 1:  # The refresh that this asks for covers later changes.
        waiting = Job.objects.filter(
            kind=Job.Kind.REFRESH, category_id=category_id, state=Job.State.QUEUED
        )
        if not waiting.exists():
            enqueue(Job.Kind.REFRESH, category_id=category_id)
    return int(version)
