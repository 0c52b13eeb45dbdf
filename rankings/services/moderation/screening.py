"""The steps that every change of a review's status shares. Callers are in a transaction."""

from collections.abc import Iterable
from itertools import islice

from django.db.models.expressions import RawSQL

from rankings.models import Notice, Review, Screening
from rankings.models.review import ReviewQuerySet
from rankings.services.moderation.notices import tell_authors, tell_superusers
from rankings.services.people.conflicts import check_impartial
from rankings.services.reviews.tallies import recounting
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User

_BATCH = 5000


def begin_batches(reviews: ReviewQuerySet, *, by: User | None = None) -> list[ReviewQuerySet]:
    """Begin a change of these reviews, and pin them down by id, in batches that fit a query.

    Two moderators may act at once. The second reads the ids after the first has finished.
    `by` is the member of staff who decides, and is refused over an entity that they have claimed.
    """
    reviews = reviews.order_by()
    begin_change(*reviews.values_list("entity__category", flat=True).distinct())
    check_impartial(by, reviews.values("entity"))
    return in_batches(set(reviews.values_list("pk", flat=True)))


def in_batches(ids: Iterable[int]) -> list[ReviewQuerySet]:
    rest = iter(sorted(ids))
    # The ids go in as text. Each of a batch's many queries would otherwise convert thousands of
    # parameters anew, which makes hiding or deleting many reviews take a third longer or more.
    lists = iter(lambda: ", ".join(f"{pk:d}" for pk in islice(rest, _BATCH)), "")
    return [Review.objects.filter(pk__in=RawSQL(pks, [])) for pks in lists]


def set_status(batch: ReviewQuerySet, status: Review.Status, **screening: str | bool) -> int:
    """Show, hold or hide a batch, and set these fields of each review's screening."""
    record_screenings(batch, **screening)
    with recounting(batch):
        return batch.update(status=status)


def hold(batch: ReviewQuerySet, cause: Screening.Hold) -> None:
    set_status(batch, Review.Status.HELD, hold=cause, with_account=False)
    tell_authors(batch, Notice.Kind.HELD)


def refer_second_try(review_id: int) -> None:
    """Leave a held second try to superusers, because only one of the two tries was signed.

    A moderator who saw both would have a name for the anonymous one.
    """
    held = Screening.objects.filter(review=review_id, hold=Screening.Hold.RESUBMITTED)
    if held.filter(for_superusers=False).update(for_superusers=True):
        tell_superusers(Notice.Kind.SECOND_TRY)


def record_screenings(batch: ReviewQuerySet, **fields: str | bool) -> None:
    Screening.objects.filter(review__in=batch).update(**fields)
    unscreened = batch.filter(screening=None).values_list("pk", "entity", "user")
    Screening.objects.bulk_create(
        Screening(review_id=pk, entity_id=entity, user_id=user, **fields)
        for pk, entity, user in unscreened
    )
