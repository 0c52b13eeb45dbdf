"""The reviews on an entity's page. They are read for each request, so none is ever stale."""

from operator import attrgetter
from typing import Any

from django.db.models import Model
from django.http import HttpRequest

from rankings.caching.html import PackedHtml, render_packed
from rankings.caching.results import cached
from rankings.models import Entity, Reply, Review
from rankings.queries.outline import Outline
from rankings.queries.reviews.answers import load_answers
from rankings.queries.reviews.filters import LONGEST_SEARCH, ListedCounts
from rankings.queries.reviews.labels import load_labels
from rankings.queries.reviews.listing import slice_reviews
from rankings.queries.reviews.scores import Score
from rankings.views.parameters import number_of, page_address, page_of, rows_of
from rankings.views.public.review_choices import ReviewChoices
from rankings.views.public.scorecard import settled_stamp

PAGE_SIZE = 10
# Reviews. Counting more would be a large part of a page's time. Without a filter, the counts are
# only shown in the menus.
_MOST_COUNTED_ANEW, _MOST_COUNTED_FOR_A_FILTER = 200, 2000
_LONGEST_KEPT = 15_000  # Characters, in a page's reviews and replies.


class ReviewList:
    def __init__(
        self, request: HttpRequest, entity: Entity, outline: Outline, score: Score | None
    ) -> None:
        self.entity, self.outline, self.score = entity, outline, score
        self.cache_key, self.path = entity.pk, entity.get_absolute_url()
        self.choices = ReviewChoices.of(request, entity.category)
        self.listed = _listed(entity, score, self.choices)
        wanted, sort = self.choices
        histogram = self.listed.histogram(wanted)
        self.page = page_of(number_of(request, "page"), rows=sum(histogram), size=PAGE_SIZE)
        self.address = page_address(self.path, self.page, self.choices.parameters)
        rows = rows_of(self.page)
        self.reviews = slice_reviews(entity, wanted, rows, sort=sort, histogram=histogram)
        load_labels(self.reviews)
        load_answers(self.reviews, outline.questions)

    def html(self, *, is_member: bool, can_rate: bool, **personal: object) -> PackedHtml:
        """The first page is kept, unless it shows something of this reader's own."""
        replies = [each.shown_reply for each in self.reviews]
        length = sum(len(each.text) for each in [*self.reviews, *replies] if each)
        if any(personal.values()) or self.address != self.path or length > _LONGEST_KEPT:
            return self._render(is_member=is_member, can_rate=can_rate, **personal)
        stars = self.score and self.score.histogram
        shown = stars, self.listed.groups, list(map(_digest, self.reviews, replies))
        stamp = settled_stamp(self.entity, self.outline), shown
        return self._kept(is_member, can_rate, stamp=stamp)

    @cached(most=1000)
    def _kept(self, is_member: bool, can_rate: bool, *, stamp: object) -> PackedHtml:
        return self._render(is_member=is_member, can_rate=can_rate)

    def _render(self, **reader: object) -> PackedHtml:
        if not (score := self.score):
            return PackedHtml()
        context = {
            "entity": self.entity,
            "path": self.path,
            "here": self.address,
            "score": score,
            "bars": reversed(list(enumerate(score.histogram, 1))),
            "listed": self.listed,
            # Those who gave only a rating, which the page counts and does not list.
            "unlisted": max(score.reviews - self.listed.total, 0),
            "reviews": self.reviews,
            "page": self.page,
            "parameters": self.choices.parameters,
            "choices": self.choices,
            "menus": self.choices.menus(self.entity.category, self.listed),
            "longest_search": LONGEST_SEARCH,
        }
        return render_packed("entities/reviews.html", context | reader)


def _every_column(model: type[Model]) -> "attrgetter[Any]":
    return attrgetter(*(field.attname for field in model._meta.concrete_fields))


_OF_REVIEW, _OF_REPLY = _every_column(Review), _every_column(Reply)


def _digest(review: Review, reply: Reply | None) -> int:
    """Of all that was read for it."""
    answers = tuple((each.question_id, each.rating) for each in review.given_answers)
    beside = review.shown_author, review.label, answers, reply and _OF_REPLY(reply)
    return hash((_OF_REVIEW(review), beside))


def _listed(entity: Entity, score: Score | None, choices: ReviewChoices) -> ListedCounts:
    most = _MOST_COUNTED_FOR_A_FILTER if choices.are_narrowing else _MOST_COUNTED_ANEW
    if score and score.reviews > most:
        return _kept_counts(entity, stars=score.histogram)
    return ListedCounts(entity)


# A new, hidden or deleted review changes the stars. An edit that leaves them may take this long.
@cached(seconds=10, most=500)
def _kept_counts(entity: Entity, *, stars: list[int]) -> ListedCounts:
    return ListedCounts(entity)
