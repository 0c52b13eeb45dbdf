"""The first step of every write that can change a ranking."""

from rankings.models import CategoryState, Job
from rankings.queries.prepared import run_prepared
from rankings.services.jobs.running import enqueue

_ADVANCE = """
    UPDATE rankings_categorystate
    SET version = version + 1, entities_version = entities_version + %s
    WHERE category_id = %s
    RETURNING version - refreshing_version
"""


def begin_change(*category_ids: int, entities: bool = False) -> None:
    """Mark the categories stale, and be their only writer until the transaction ends.

    Call it before reading what is to be changed. Writers of one category then take turns, which
    keeps its tallies exact and rules out deadlock. Pass `entities` if names or places change.
    """
    for category_id in sorted(set(category_ids)):
        # Only the first change since a refresh began has to ask for another.
        if run_prepared(_ADVANCE, [int(entities), category_id]) == (1,):
            waiting = Job.objects.filter(
                kind=Job.Kind.REFRESH, category_id=category_id, state=Job.State.QUEUED
            )
            if not waiting.exists():
                enqueue(Job.Kind.REFRESH, category_id=category_id)


def stop_writers() -> None:
    """Wait for the reviews being saved in any category, and let in no more until the commit."""
    list(CategoryState.objects.select_for_update().order_by("pk").values_list("pk"))
