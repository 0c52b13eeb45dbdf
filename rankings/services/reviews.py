"""Writing, hiding and deleting reviews."""

from itertools import islice

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models import DeletedReview, Entity, Review
from rankings.models.review import ReviewQuerySet
from rankings.services.changes import begin_change
from rankings.services.tallies import count_reviews, recounting
from rankings.years import year_of
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed

_BATCH = 5000


@transaction.atomic
def save_review(
    *,
    user: User,
    entity: Entity,
    rating: int,
    title: str = "",
    text: str = "",
    relation: str = "",
    anonymous: bool = False,
) -> tuple[Review, bool]:
    """Write the user's one review of the entity, or edit it. Also says whether it is new."""
    if entity.locked:
        raise NotAllowed(_("%(name)s is not taking reviews at the moment.") % {"name": entity})
    begin_change(entity.category_id)
    now = timezone.now()
    content = {
        "rating": rating,
        "title": title,
        "text": text,
        "relation": relation,
        "anonymous": anonymous,
    }
    own = Review.objects.filter(user=user, entity=entity)
    review = own.first()
    if review is None:
        review = Review.objects.create(
            user=user, entity=entity, written_at=now, year=year_of(now), **content
        )
        count_reviews(own)
        return review, True
    if any(getattr(review, name) != value for name, value in content.items()):
        with recounting(own):
            own.update(edited_at=now, **content)
        review.refresh_from_db()
    return review, False


@transaction.atomic
def set_review_status(reviews: ReviewQuerySet, status: Review.Status) -> int:
    """Show, hold or hide reviews. Returns how many changed."""
    changed = 0
    for batch in _begin_batches(reviews.exclude(status=status)):
        with recounting(batch):
            changed += batch.update(status=status)
    return changed


@transaction.atomic
def delete_reviews(reviews: ReviewQuerySet) -> None:
    """Delete reviews for good: no import brings them back."""
    for batch in _begin_batches(reviews):
        traces = batch.values_list("entity__category", "entity__external_id", "key", "reviewer")
        DeletedReview.objects.bulk_create(
            DeletedReview(category_id=category, entity_external_id=entity, key=key, reviewer=who)
            for category, entity, key, who in traces
        )
        with recounting(batch):
            batch.delete()


def _begin_batches(reviews: ReviewQuerySet) -> list[ReviewQuerySet]:
    """Begin a change of these reviews, and pin them down by id, in batches that fit a query."""
    begin_change(*reviews.order_by().values_list("entity__category", flat=True).distinct())
    ids = iter(reviews.values_list("pk", flat=True))
    return [Review.objects.filter(pk__in=pks) for pks in iter(lambda: [*islice(ids, _BATCH)], [])]
