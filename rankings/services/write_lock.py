"""The first step of every write that can change a ranking."""

from django.db import connection
from django.db.models import F

from rankings.models import Category, CategoryState, Job
from rankings.services.jobs.running import enqueue
from rankings.services.locks import lock_category

_ADVANCE = """
    UPDATE rankings_categorystate
    SET version = version + 1, entities_version = entities_version + %s
    WHERE category_id = %s
    RETURNING version - refreshing_version
"""


def begin_change(*category_ids: int, entities: bool = False) -> None:
    """Mark the categories stale, and be their only writer until the transaction ends.

    Call it before reading what is to be changed. Writers of one category then take turns, which
    keeps its tallies exact and rules out deadlock. Pass `entities` if any entity may change.
    """
    if entities:  # An import adds its rows before it takes a turn, and holds this lock meanwhile.
        for category in Category.objects.filter(pk__in=category_ids).order_by("pk"):
            lock_category(category)
    for category_id in sorted(set(category_ids)):
        with connection.cursor() as cursor:
            cursor.execute(_ADVANCE, [int(entities), category_id])
            is_first_since_refresh = cursor.fetchone() == (1,)
        if is_first_since_refresh:  # The refresh that it asks for covers later changes too.
            waiting = Job.objects.filter(
                kind=Job.Kind.REFRESH, category_id=category_id, state=Job.State.QUEUED
            )
            if not waiting.exists():
                enqueue(Job.Kind.REFRESH, category_id=category_id)


def wait_for_writers(category: Category) -> None:
    """Take a turn among its writers without marking it stale. A transaction keeps that turn."""
    CategoryState.objects.filter(pk=category.pk).update(version=F("version"))


def stop_writers() -> None:
    """Wait for the reviews being saved in any category, and let in no more until the commit."""
    list(CategoryState.objects.select_for_update().order_by("pk").values_list("pk"))
