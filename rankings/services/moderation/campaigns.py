"""Flagging the reviews of a campaign for moderators, and recording that they may stay."""

from datetime import datetime

from django.db import transaction

from rankings.models import Category, Flag, Review
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.bursts import from_new_accounts
from rankings.queries.moderation.campaigns import find_campaigns
from rankings.services.batches import id_lists
from rankings.services.short_writes import snapshot
from rankings.services.write_lock import wait_for_writers


def flag_campaigns(category: Category, year: int, *, since: datetime) -> None:
    """The reviews stay visible and counted. A caller in a transaction holds `lock_category`."""
    with snapshot():
        found = find_campaigns(category, year, since=since)
    if not found:
        return
    with transaction.atomic():
        wait_for_writers(category)  # They may have deleted or approved some during the search.
        for ids in id_lists(found):
            batch = Review.objects.filter(pk__in=ids)
            undecided = from_new_accounts(batch.visible()).values_list("pk", flat=True)
            _save([Flag(review_id=pk) for pk in undecided])


def record_approvals(batch: ReviewQuerySet) -> None:
    """These are part of no burst or campaign from now on, unless their rating is edited."""
    ratings = batch.filter(user__isnull=False).values_list("pk", "rating")
    _save([Flag(review_id=pk, approved_rating=rating) for pk, rating in ratings])


def _save(flags: list[Flag]) -> None:
    Flag.objects.bulk_create(
        flags, update_conflicts=True, unique_fields=["review"], update_fields=["approved_rating"]
    )
