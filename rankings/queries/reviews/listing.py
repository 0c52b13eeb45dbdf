"""Reviews, as readers and their own authors see them."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext_lazy as _

from rankings.models import Entity, Review, Vote
from rankings.models.review import ReviewQuerySet
from rankings.queries.reviews.answers import ANSWERS
from rankings.queries.reviews.filters import ALL_RATINGS, ReviewFilter
from rankings.queries.reviews.labels import LABELS, load_labels
from reviewsite.accounts.models import User


class Sort(models.TextChoices):
    NEWEST = "newest", _("Newest")
    HELPFUL = "helpful", _("Most helpful")
    HIGHEST = "highest", _("Highest")
    LOWEST = "lowest", _("Lowest")


_NEWEST_FIRST = ("-written_at", "-pk")
_RECENT_READ = 60
_FIRST_BY = {
    Sort.NEWEST: [],
    Sort.HELPFUL: ["-helpful_votes"],
    Sort.HIGHEST: ["-rating"],
    Sort.LOWEST: ["rating"],
}


def list_reviews(entity: Entity, wanted: ReviewFilter, *, sort: str) -> ReviewQuerySet:
    """Its visible reviews, the newest first among equals."""
    return wanted.narrow(entity).order_by(*_FIRST_BY[Sort(sort)], *_NEWEST_FIRST)


def split_into_runs(
    reviews: ReviewQuerySet, wanted: ReviewFilter, *, sort: str
) -> dict[int | None, ReviewQuerySet]:
    """Cut `list_reviews` into runs that follow one another, so that nothing sorts all of them.

    A run's key is the rating, or the number of votes, that its reviews share. The index by date
    holds such a run in order. Only the first run can be a mixed one, whose key is None.
    """
    by_date = reviews.order_by(*_NEWEST_FIRST)
    if sort == Sort.NEWEST:
        return {None: by_date}
    if sort == Sort.HELPFUL:
        return {None: reviews.filter(helpful_votes__gt=0), 0: by_date.filter(helpful_votes=0)}
    ratings = sorted(wanted.ratings or ALL_RATINGS, reverse=sort == Sort.HIGHEST)
    return {rating: by_date.filter(rating=rating) for rating in ratings}


def slice_reviews(
    entity: Entity, wanted: ReviewFilter, rows: slice, *, sort: str, histogram: Sequence[int]
) -> list[Review]:
    """These rows of a page's list. The histogram says how long the run of each rating is."""
    reviews = list_reviews(entity, wanted, sort=sort).listed()
    *earlier, (_key, last) = split_into_runs(reviews, wanted, sort=sort).items()
    runs = [(run, histogram[rating - 1] if rating else run.count()) for rating, run in earlier]
    found: list[Review] = []
    start, stop = rows.start, rows.stop
    for run, length in [*runs, (last, rows.stop)]:
        if max(start, 0) < min(stop, length):
            found += _rows(run, max(start, 0), min(stop, length))
        start, stop = start - length, stop - length
    for review in found:
        review.entity = entity
    return found


def _rows(reviews: ReviewQuerySet, start: int, stop: int) -> ReviewQuerySet:
    in_full = reviews.with_authors().select_related("reply")
    if not start:
        return in_full[:stop]
    # Skip over ids alone. Otherwise every skipped review is read whole, with its author.
    return in_full.filter(pk__in=reviews.values("pk")[start:stop])


def recent_reviews(most: int) -> list[Review]:
    """The site's latest that have a text, one for an entity."""
    latest = Review.objects.visible().filter(text__gt="").order_by("-written_at")
    by_entity: dict[int, Review] = {}
    for review in latest.select_related("entity").defer("entity__description")[:_RECENT_READ]:
        by_entity.setdefault(review.entity_id, review)
    reviews = list(by_entity.values())[:most]
    load_labels(reviews)
    prefetch_related_objects([each.entity for each in reviews if each.relation], "category")
    return reviews


def own_reviews(user: User) -> ReviewQuerySet:
    """All of a person's reviews, held and hidden ones too. Show them to that person alone."""
    return _own(user).prefetch_related(LABELS)


def _own(user: User) -> ReviewQuerySet:
    reviews = Review.objects.filter(user=user).with_authors().select_related("screening", "reply")
    return reviews.prefetch_related(ANSWERS).order_by(*_NEWEST_FIRST)


def own_review(user: User | AnonymousUser, entity: Entity) -> Review | None:
    review = _own(user).filter(entity=entity).first() if user.is_authenticated else None
    if review:
        review.entity = entity
    return review


def voted_for(user: User, reviews: Iterable[Review]) -> set[int]:
    """The ids of those that this person has found helpful."""
    votes = Vote.objects.filter(user=user, review__in=[review.pk for review in reviews])
    return set(votes.values_list("review", flat=True))
