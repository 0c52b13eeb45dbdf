"""Reviews, as readers and their own authors see them."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import F, Func
from django.utils.translation import gettext_lazy as _

from rankings.models import Entity, Review, Vote
from rankings.models.review import ReviewQuerySet
from rankings.queries.reviews.answers import ANSWERS
from rankings.queries.reviews.filters import ALL_RATINGS, ReviewFilter
from rankings.queries.reviews.labels import LABELS
from reviewsite.accounts.models import User
from reviewsite.compiled import Rows, compiled_once


class Sort(models.TextChoices):
    NEWEST = "newest", _("Newest")
    HELPFUL = "helpful", _("Most helpful")
    HIGHEST = "highest", _("Highest")
    LOWEST = "lowest", _("Lowest")


_NEWEST_FIRST = ("-written_at", "-pk")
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
    return {key: _run(reviews, sort, key) for key in _run_keys(wanted, sort)}


def _run_keys(wanted: ReviewFilter, sort: str) -> Sequence[int | None]:
    if sort == Sort.NEWEST:
        return [None]
    if sort == Sort.HELPFUL:
        return [None, 0]
    return sorted(wanted.ratings or ALL_RATINGS, reverse=sort == Sort.HIGHEST)


def _run(reviews: ReviewQuerySet, sort: str, key: int | None) -> ReviewQuerySet:
    if key is None:
        return reviews.filter(helpful_votes__gt=0) if sort == Sort.HELPFUL else reviews
    by_date = reviews.order_by(*_NEWEST_FIRST)
    return by_date.filter(rating=key) if key else by_date.filter(helpful_votes=0)


def slice_reviews(
    entity: Entity, wanted: ReviewFilter, rows: slice, *, sort: str, histogram: Sequence[int]
) -> list[Review]:
    """These rows of a page's list. The histogram says how long the run of each rating is."""
    if rows.start == 0 and sort == Sort.NEWEST:
        reviews: list[Review] = _newest.sliced(rows, entity, wanted=wanted)
    else:
        ids = _ids_of_slice(entity, wanted, rows, sort, histogram)
        found = {review.pk: review for review in _in_full(ids)}
        reviews = [found[pk] for pk in ids if pk in found]
    for review in reviews:
        review.entity = entity
    return reviews


def _ids_of_slice(
    entity: Entity, wanted: ReviewFilter, rows: slice, sort: str, histogram: Sequence[int]
) -> list[int]:
    """Rows are skipped by their ids alone. Otherwise each is read whole, with its author."""
    ids: list[int] = []
    start, stop = rows.start, rows.stop
    for key in _run_keys(wanted, sort):
        if key:
            length = histogram[key - 1]
        elif key is None and sort == Sort.HELPFUL:
            [length] = _count_found_helpful(entity, wanted=wanted)
        else:
            length = stop
        part = slice(max(start, 0), min(stop, length))
        ids += _listed_ids.sliced(part, entity, wanted=wanted, sort=sort, key=key)
        start, stop = start - length, stop - length
    return ids


@compiled_once
def _newest(entity: Entity, *, wanted: ReviewFilter) -> Rows:
    reviews = list_reviews(entity, wanted, sort=Sort.NEWEST).listed()
    return reviews.with_authors().select_related("reply")


@compiled_once
def _listed_ids(entity: Entity, *, wanted: ReviewFilter, sort: str, key: int | None) -> Rows:
    reviews = list_reviews(entity, wanted, sort=sort).listed()
    return _run(reviews, sort, key).values_list("pk", flat=True)


@compiled_once
def _count_found_helpful(entity: Entity, *, wanted: ReviewFilter) -> Rows:
    run = _run(wanted.narrow(entity).listed(), Sort.HELPFUL, None)
    return run.values_list(Func(F("pk"), function="COUNT"), flat=True)


@compiled_once
def _in_full(ids: list[int]) -> Rows:
    return Review.objects.visible().filter(pk__in=ids).with_authors().select_related("reply")


def own_reviews(user: User) -> ReviewQuerySet:
    """All of a person's reviews, held and hidden ones too. Show them to that person alone."""
    return _own(user).prefetch_related(ANSWERS, LABELS)


def _own(user: User) -> ReviewQuerySet:
    reviews = Review.objects.filter(user=user).with_authors().select_related("screening", "reply")
    return reviews.order_by(*_NEWEST_FIRST)


def own_review(user: User | AnonymousUser, entity: Entity) -> Review | None:
    review: Review | None = _own_of.first(user, entity) if isinstance(user, User) else None
    if review:
        review.entity = entity
    return review


@compiled_once
def _own_of(user: User, entity: Entity) -> Rows:
    return _own(user).filter(entity=entity).order_by()


def voted_for(user: User, reviews: Iterable[Review]) -> set[int]:
    """The ids of those that this person has found helpful."""
    return set(_votes(user, list(reviews)))


@compiled_once
def _votes(user: User, reviews: list[Review]) -> Rows:
    return Vote.objects.filter(user=user, review__in=reviews).values_list("review", flat=True)
