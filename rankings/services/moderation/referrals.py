"""A superuser decides the reviews that moderators must not see together.

None of it shows in a moderator's lists or log.
"""

from django.db import transaction

from rankings.models import Suspension
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.queue import referred_reviews
from rankings.services.moderation.decisions import describe_review, hide_reviews, restore_reviews
from rankings.services.moderation.screening import begin_batches, record_screenings
from rankings.services.site.staff_log import InCategory, log_actions
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed


@transaction.atomic
def approve_referred(*, reviews: ReviewQuerySet, by: User) -> int:
    """Release the held ones, and leave the others up. Returns how many."""
    approved = 0
    for batch in _take_off_the_list(reviews, by):
        rows = batch.visible().values_list("pk", "entity__name", "entity__category")
        left_up = [InCategory(describe_review(pk, name), category) for pk, name, category in rows]
        log_actions(by=by, action="Left a review up", targets=left_up, for_superusers=True)
        approved += len(left_up) + restore_reviews(reviews=batch, by=by)
    return approved


@transaction.atomic
def hide_referred(*, reviews: ReviewQuerySet, reason: str, by: User) -> int:
    """Returns how many. They do not come back when a moderator lifts the suspension."""
    hidden = 0
    for batch in _take_off_the_list(reviews, by):
        record_screenings(batch, for_superusers=True)
        hidden += hide_reviews(reviews=batch, reason=reason, by=by)
    return hidden


def _take_off_the_list(reviews: ReviewQuerySet, by: User) -> list[ReviewQuerySet]:
    if not by.is_superuser:
        raise NotAllowed("Only a superuser decides these.")
    batches = begin_batches(referred_reviews().filter(pk__in=reviews))
    for batch in batches:
        Suspension.referred.through.objects.filter(review__in=batch).delete()
    return batches
