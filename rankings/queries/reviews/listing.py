"""Reviews, as readers and their own authors see them."""

from collections.abc import Iterable, Sequence

from django.db import models
from django.utils.translation import gettext_lazy as _

from rankings.models import Entity, Review, Vote
from rankings.models.review import ReviewQuerySet
from reviewsite.accounts.models import User


class Sort(models.TextChoices):
    NEWEST = "newest", _("Newest")
    HELPFUL = "helpful", _("Most helpful")
    HIGHEST = "highest", _("Highest")
    LOWEST = "lowest", _("Lowest")


_FIRST_BY = {
    Sort.NEWEST: [],
    Sort.HELPFUL: ["-helpful_votes"],
    Sort.HIGHEST: ["-rating"],
    Sort.LOWEST: ["rating"],
}


def list_reviews(
    entity: Entity, *, sort: str = Sort.NEWEST, stars: int | None = None
) -> ReviewQuerySet:
    """Its visible reviews, the newest first among equals."""
    reviews = Review.objects.visible().filter(entity=entity)
    if stars:
        reviews = reviews.filter(rating=stars)
    return reviews.select_related("user").order_by(*_FIRST_BY[Sort(sort)], "-written_at", "-pk")


def slice_reviews(
    entity: Entity, rows: slice, *, sort: str, stars: int | None, histogram: Sequence[int]
) -> list[Review]:
    """These rows of `list_reviews`, without having the database sort all of them.

    Each order is a few runs that the index by date already holds in order, and the histogram
    says how long the runs are.
    """
    reviews = list_reviews(entity, sort=sort, stars=stars)
    if sort == Sort.HELPFUL:
        voted = reviews.filter(helpful_votes__gt=0)
        runs = [(voted, voted.count()), (reviews.filter(helpful_votes=0), rows.stop)]
    elif sort == Sort.NEWEST or stars:
        runs = [(reviews, rows.stop)]
    else:
        ratings = sorted(range(1, 6), reverse=sort == Sort.HIGHEST)
        runs = [(reviews.filter(rating=rating), histogram[rating - 1]) for rating in ratings]

    found: list[Review] = []
    start, stop = rows.start, rows.stop
    for run, length in runs:
        if max(start, 0) < min(stop, length):
            found += _rows(run, max(start, 0), min(stop, length))
        start, stop = start - length, stop - length
    return found


def _rows(reviews: ReviewQuerySet, start: int, stop: int) -> ReviewQuerySet:
    if not start:
        return reviews[:stop]
    # Skip over ids alone. Otherwise every skipped review is read whole, with its author.
    return reviews.filter(pk__in=reviews.values("pk")[start:stop])


def own_reviews(user: User) -> ReviewQuerySet:
    """All of a person's reviews, held and hidden ones too. Show them to that person alone."""
    reviews = Review.objects.filter(user=user).select_related("user", "screening")
    return reviews.order_by("-written_at", "-pk")


def voted_for(user: User, reviews: Iterable[Review]) -> set[int]:
    """The ids of those that this person has found helpful."""
    votes = Vote.objects.filter(user=user, review__in=[review.pk for review in reviews])
    return set(votes.values_list("review", flat=True))
