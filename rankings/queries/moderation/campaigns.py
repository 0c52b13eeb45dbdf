"""Which reviews make a campaign: one too small for a burst, that still moves a ranking."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from rankings.models import Answer, Category, Drive, Review
from rankings.queries.moderation.bursts import NEW_ACCOUNT_AGE, from_new_accounts
from rankings.queries.moderation.queue import flagged_reviews
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.reviews.tallies import load_histories, load_tallies
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.campaigns import FEWEST_REVIEWS, Contest, Effect, Ratings

WINDOW = timedelta(days=7)
_MOST_IDS = 5000  # In one query.


class Suspect(NamedTuple):
    changed_at: datetime  # When it was written, or last edited.
    pk: int
    year: int
    rating: int


@dataclass(frozen=True)
class Contests:
    """A year's ranking and its questions' scores, in which to weigh some entities' reviews."""

    stars: Contest
    rows: dict[int, int]  # Of each of those entities that has one.
    questions: dict[int, Contest]  # By id, those that the reviews answer.
    answers: dict[tuple[int, int], int]  # By the review's id and the question's.

    def is_campaign(self, entity_id: int, reviews: list[Suspect]) -> bool:
        row = self.rows[entity_id]
        return len(reviews) >= FEWEST_REVIEWS and (
            self.stars.is_campaign(row, _ratings(reviews))
            or any(
                contest.moves_score(row, self._answers(question, reviews))
                for question, contest in self.questions.items()
            )
        )

    def effect(self, entity_id: int, reviews: list[Suspect]) -> Effect | None:
        row = self.rows.get(entity_id)
        return None if row is None else self.stars.effect(row, _ratings(reviews))

    def effects_on_questions(self, entity_id: int, reviews: list[Suspect]) -> dict[int, Effect]:
        """Only the large ones, by the question's id."""
        effects, row = {}, self.rows.get(entity_id)
        for question, contest in self.questions.items():
            answers = self._answers(question, reviews)
            effect = contest.effect(row, answers) if answers and row is not None else None
            if effect and effect.moves_score:
                effects[question] = effect
        return effects

    def _answers(self, question: int, reviews: list[Suspect]) -> Ratings:
        given = ((review.year, self.answers.get((review.pk, question))) for review in reviews)
        return [(year, rating) for year, rating in given if rating]


def find_campaigns(category: Category, year: int, *, since: datetime) -> set[int]:
    """The ids of the reviews to flag, by what they do to that year's ranking.

    `since` is the time of the last search. Every week that has ended with a review since then is
    looked at, so no campaign slips by while the workers are down.
    """
    flagged = dict(flagged_reviews().values_list("pk", "entity"))
    under_way = set(flagged.values())
    suspects = {
        entity: reviews
        for entity, reviews in _suspects(category, year, since - WINDOW).items()
        if entity in under_way or len(reviews) >= FEWEST_REVIEWS
        if any(review.pk not in flagged for review in reviews)
    }
    if not suspects:
        return set()
    contests = load_contests(category, year, suspects)
    found: set[int] = set()
    for entity in contests.rows:
        for week in _weeks(suspects[entity], since):
            # Until a campaign is decided, further reviews from new accounts join it.
            if entity in under_way or contests.is_campaign(entity, week):
                under_way.add(entity)
                found.update(review.pk for review in week)
    return found.difference(flagged)


def load_contests(category: Category, year: int, reviews: dict[int, list[Suspect]]) -> Contests:
    """`reviews` has those to be weighed, by their entity's id."""
    rules = timeline_of(category).in_force(year).rules
    summed_through = None if rules.half_life else year
    tallies = load_tallies(category, summed_through=summed_through)
    rows = tallies.rows_of(np.array(list(reviews), dtype=np.int64)).tolist()
    answers = _answers_of(review.pk for some in reviews.values() for review in some)
    histories = load_histories(
        category.entities.all(),
        {question for _review, question in answers},
        ids=tallies.entity_ids,
        closed_since=tallies.history.closed_since,
        summed_through=summed_through,
    )
    return Contests(
        Contest(tallies.history, year, rules),
        {entity: row for entity, row in zip(reviews, rows, strict=True) if row != NOT_FOUND},
        {pk: Contest(each, year, rules.for_questions) for pk, each in histories.items() if pk},
        answers,
    )


def _ratings(reviews: list[Suspect]) -> Ratings:
    return [(review.year, review.rating) for review in reviews]


def _answers_of(review_ids: Iterable[int]) -> dict[tuple[int, int], int]:
    ids, answers = list(review_ids), {}
    for start in range(0, len(ids), _MOST_IDS):
        some = Answer.objects.filter(review__in=ids[start : start + _MOST_IDS])
        for review, question, rating in some.values_list("review", "question", "rating"):
            answers[review, question] = rating
    return answers


def _suspects(category: Category, year: int, start: datetime) -> dict[int, list[Suspect]]:
    """Each entity's recent reviews from new accounts that nobody has approved, oldest first.

    Staff chose who got a personal link, so its review is no suspect. A shared link's is.
    """
    personal = Drive.objects.filter(kind=Drive.Kind.PERSONAL)
    # This follows from the rest. It spares SQLite most of its date arithmetic, which is in Python.
    possible = Q(edited_at__isnull=False) | Q(user__date_joined__gt=start - NEW_ACCOUNT_AGE)
    # The query has two bounds and names no category, so that both databases choose the index
    # of last changes. Otherwise they read every review of the category.
    rows = (
        from_new_accounts(Review.objects.visible().filter(possible))
        .annotate(changed_at=Coalesce("edited_at", "written_at"))
        .filter(changed_at__range=(start, timezone.now() + WINDOW))
        .filter(user__isnull=False, year__lte=year)
        .exclude(drive__in=personal)
        .order_by("changed_at")
        .values_list("entity__category", "entity", *Suspect._fields)
    )
    by_entity = defaultdict(list)
    for category_id, entity, *review in rows:
        if category_id == category.pk:
            by_entity[entity].append(Suspect(*review))
    return by_entity


def _weeks(reviews: list[Suspect], since: datetime) -> Iterator[list[Suspect]]:
    """The reviews of the week up to each one that came after `since`, and of the last week."""
    ends = [*(review.changed_at for review in reviews if review.changed_at > since), timezone.now()]
    for end in ends:
        yield [review for review in reviews if end - WINDOW < review.changed_at <= end]
