"""Which reviews make a campaign: one too small for a burst, that still moves a ranking."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from django.db.models.functions import Coalesce
from django.utils import timezone

from rankings.models import Category, Review
from rankings.queries.moderation.bursts import from_new_accounts
from rankings.queries.moderation.queue import flagged_reviews
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.reviews.tallies import load_tallies
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.campaigns import FEWEST_REVIEWS, Contest

WINDOW = timedelta(days=7)


class _Suspect(NamedTuple):
    changed_at: datetime  # When it was written, or last edited.
    pk: int
    year: int
    rating: int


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
    contest, rows = load_contest(category, year, list(suspects))
    found: set[int] = set()
    for entity, row in rows.items():
        for week in _weeks(suspects[entity], since):
            # Until a campaign is decided, further reviews from new accounts join it.
            if entity in under_way or contest.is_campaign(row, [(r.year, r.rating) for r in week]):
                under_way.add(entity)
                found.update(review.pk for review in week)
    return found.difference(flagged)


def load_contest(
    category: Category, year: int, entity_ids: list[int]
) -> tuple[Contest, dict[int, int]]:
    """That year's ranking, and the row in it of each of these entities that has one."""
    rules = timeline_of(category).in_force(year).rules
    tallies = load_tallies(category, summed_through=None if rules.half_life else year)
    rows = tallies.rows_of(np.array(entity_ids, dtype=np.int64)).tolist()
    known = {entity: row for entity, row in zip(entity_ids, rows, strict=True) if row != NOT_FOUND}
    return Contest(tallies.history, year, rules), known


def _suspects(category: Category, year: int, start: datetime) -> dict[int, list[_Suspect]]:
    """Each entity's recent reviews from new accounts that nobody has approved, oldest first."""
    # The query has two bounds and names no category, so that both databases choose the index
    # of last changes. Otherwise they read every review of the category.
    rows = (
        from_new_accounts(Review.objects.visible())
        .annotate(changed_at=Coalesce("edited_at", "written_at"))
        .filter(changed_at__range=(start, timezone.now() + WINDOW))
        .filter(user__isnull=False, year__lte=year)
        .order_by("changed_at")
        .values_list("entity__category", "entity", *_Suspect._fields)
    )
    by_entity = defaultdict(list)
    for category_id, entity, *review in rows:
        if category_id == category.pk:
            by_entity[entity].append(_Suspect(*review))
    return by_entity


def _weeks(reviews: list[_Suspect], since: datetime) -> Iterator[list[_Suspect]]:
    """The reviews of the week up to each one that came after `since`, and of the last week."""
    ends = [*(review.changed_at for review in reviews if review.changed_at > since), timezone.now()]
    for end in ends:
        yield [review for review in reviews if end - WINDOW < review.changed_at <= end]
