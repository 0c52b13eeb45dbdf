"""The steps that every change of a review's status shares. Callers are in a transaction."""

from django.db.models import F

from rankings.models import Notice, Review, Screening
from rankings.models.review import ReviewQuerySet
from rankings.services.batches import in_batches
from rankings.services.bulk import insert_selected
from rankings.services.moderation.notices import tell_authors, tell_superusers
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.reviews.tallies import recounting
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User


def begin_batches(reviews: ReviewQuerySet, *, by: User | None = None) -> list[ReviewQuerySet]:
    """Begin a change of these reviews, and pin them down by id, in batches that fit a query.

    Two moderators may act at once. The second reads the ids after the first has finished.
    `by` is the member of staff who decides, and is refused over an entity that they have claimed.
    """
    reviews = reviews.order_by()
    begin_change(*reviews.values_list("entity__category", flat=True).distinct())
    check_impartial(by, reviews.values("entity"))
    return in_batches(reviews)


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
    about = {"review": F("pk"), "entity": F("entity"), "user": F("user")}
    insert_selected(Screening, batch.filter(screening=None), **about, **fields)
