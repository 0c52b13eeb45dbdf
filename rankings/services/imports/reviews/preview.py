"""How the top of the live ranking would move if a plan were applied."""

from typing import Any

import numpy as np

from rankings.folding import fold
from rankings.models import Category
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.reviews.tallies import TieOrder, load_tallies
from rankings.scoring.ranking import Ranking
from rankings.scoring.ranks import UNRANKED, listing_order
from rankings.scoring.stars import NEVER, History, Ints
from rankings.services.imports.known_entities import KnownEntity
from rankings.services.imports.reviews.plan import ReviewPlan
from rankings.services.imports.reviews.rows import Rows

TOP = 10


def preview_top(category: Category, plan: ReviewPlan) -> list[dict[str, Any]]:
    """Those who would be in the top, then those who would leave it."""
    known, matching = plan.entities.all, plan.matching
    number_of = {pk: entity.number for pk, entity in plan.entities.by_pk.items()}
    closed_since = np.full(len(known), NEVER)
    for pk, year in category.entities.exclude(closed_since=None).values_list("pk", "closed_since"):
        if pk in number_of:
            closed_since[number_of[pk]] = year

    tallies = load_tallies(category)
    numbers = np.array([number_of.get(pk, -1) for pk in tallies.entity_ids.tolist()], dtype=int)
    entity = numbers[tallies.history.entity]
    kept = entity >= 0  # One may have been added since the file was read.
    now = entity[kept], tallies.history.year[kept], tallies.history.counts[kept]
    changes = [
        _as_tallies(matching.rows[plan.additions], 1),
        _as_tallies(matching.updated(plan.updates), 1),
        _as_tallies(matching.stored[matching.review_of[plan.updates]], -1),
    ]
    entities, years, counts = map(np.concatenate, zip(now, *changes, strict=True))

    year = category.calendar.current_year
    rules = timeline_of(category).in_force(year).rules
    before = Ranking.of(History(*now, closed_since), year, rules)
    after = Ranking.of(History(entities, years, counts, closed_since), year, rules)
    top_after, top_before = _top(after, known), _top(before, known)
    return [
        {
            "name": known[number].name,
            "rank": int(after.ranks[number]),
            "previous_rank": int(before.ranks[number]),
            "score": float(after.scores[number]),
            "reviews": int(after.plain.counts[number]),
            "leaves": number not in top_after,
        }
        for number in dict.fromkeys(top_after + top_before)
    ]


def _top(ranking: Ranking, known: list[KnownEntity]) -> list[int]:
    """The numbers of the first entities, as the ranking's page lists them."""
    ties = {
        number: TieOrder(fold(known[number].name), known[number].external_id)
        for number in np.flatnonzero((ranking.ranks != UNRANKED) & (ranking.ranks <= TOP)).tolist()
    }
    numbers = sorted(ties, key=ties.__getitem__)
    order = listing_order(ranking.ranks[numbers], ranking.plain.counts[numbers])
    return [numbers[row] for row in order[:TOP]]


def _as_tallies(reviews: Rows, sign: int) -> tuple[Ints, Ints, Ints]:
    groups, group = np.unique(
        reviews["entity"] * np.int64(NEVER) + reviews["year"], return_inverse=True
    )
    counts = np.zeros((len(groups), 5), dtype=np.int64)
    np.add.at(counts, (group, reviews["rating"] - 1), sign)
    return groups // NEVER, groups % NEVER, counts
