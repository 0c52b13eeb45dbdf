"""Deleting reviews for good: no import brings them back."""

from collections.abc import Iterator

from django.db import transaction

from rankings.models import Notice, Report, Review, Screening
from rankings.models.review import ReviewQuerySet
from rankings.services.batches import in_batches, step_by_step
from rankings.services.cascade import delete_rows
from rankings.services.moderation.decisions import log_reviews, reason_label
from rankings.services.moderation.notices import tell_authors, tell_reporters
from rankings.services.moderation.screening import begin_batches, record_screenings
from rankings.services.reviews.tallies import count_out
from rankings.services.reviews.tombstones import remember_deleted_reviews
from reviewsite.accounts.models import User


@transaction.atomic
def delete_reviews(reviews: ReviewQuerySet, *, telling: Notice.Kind | None = None) -> int:
    """Returns how many there were. Unless it is their own doing, say what to tell the authors."""
    deleted = 0
    for batch in ready_to_delete(begin_batches(reviews)):
        if telling:
            tell_authors(batch, telling)
        deleted += _delete(batch, screened=batch.exclude(status=Review.Status.VISIBLE))
    return deleted


@transaction.atomic
def remove_reviews(*, reviews: ReviewQuerySet, reason: str, by: User) -> int:
    """Staff delete reviews. The authors are told why, and their next review here is held."""
    label = reason_label(reason)
    removed = 0
    for batch in ready_to_delete(begin_batches(reviews, by=by)):
        tell_authors(batch, Notice.Kind.REMOVED, reason=reason)
        log_reviews(batch, by=by, action="Deleted a review", reason=label)
        record_screenings(batch, reason=reason)
        removed += _delete(batch, screened=batch)
    return removed


def delist_reviews(reviews: ReviewQuerySet, *, with_category: bool = False) -> None:
    """For a caller that has begun the change, and goes on to delete their entities.

    The tallies and screenings go with those, and the tombstones would go with a category.
    """
    for batch in ready_to_delete(in_batches(reviews)):
        tell_authors(batch, Notice.Kind.DELISTED)
        if not with_category:
            remember_deleted_reviews(batch, with_entity=True)
        delete_rows(batch)


def ready_to_delete(batches: list[ReviewQuerySet]) -> Iterator[ReviewQuerySet]:
    """Each batch in turn, once it is locked and those who reported it are told."""
    for batch in step_by_step(batches, "Deleting reviews"):
        # A report or a vote that is being saved must land first, to be deleted with its review.
        list(batch.select_for_update().order_by("pk").values_list("pk"))
        tell_reporters(Report.objects.open().under(batch), Notice.Kind.REPORT_MOOT)
        yield batch


def _delete(batch: ReviewQuerySet, *, screened: ReviewQuerySet) -> int:
    """Of the `screened` ones, a screening stays behind to meet the author's next review."""
    screened = screened.filter(user__isnull=False)
    for anonymous in (False, True):
        record_screenings(screened.filter(anonymous=anonymous), hold="", was_anonymous=anonymous)
    Screening.objects.filter(review__in=batch).exclude(review__in=screened).delete()
    remember_deleted_reviews(batch)
    count_out(batch)
    return delete_rows(batch)
