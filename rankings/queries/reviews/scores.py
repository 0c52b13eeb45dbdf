"""An entity's scores as of now, without waiting for the live ranking."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankings.models import AnswerTally, Edition, Entity, Question, Standing
from rankings.models.tally import STAR_FIELDS
from rankings.scoring.interval import Prior, score_intervals
from rankings.scoring.score import NEUTRAL_RATING
from rankings.scoring.stars import NEVER, History, RatingSums


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float
    histogram: list[int]  # From one star to five. An edition stores none.
    reviews: int
    total: int
    weighted_reviews: float
    weighted_total: float

    @property
    def mean(self) -> float:
        return self.total / self.reviews


def current_score(entity: Entity, live: Edition) -> Score | None:
    """Its own tallies under the live ranking's prior. None if it has no review."""
    tallies = entity.tallies.values_list("year", *STAR_FIELDS)
    return _score(list(tallies), live.prior, live)


def stored_score(row: Standing) -> Score:
    """As an edition has it."""
    sums = row.reviews, row.total, row.weighted_reviews, row.weighted_total
    return Score(row.score, row.low, row.high, [], *sums)


def question_scores(
    entities: Sequence[Entity], live: Edition
) -> dict[Question, list[Score | None]]:
    """Each entity's score for each question that is asked, or that one of them has answers to."""
    questions = Question.objects.filter(category=live.category_id)
    if not questions:
        return {}
    tallies, stored = defaultdict(list), AnswerTally.objects.filter(entity__in=entities)
    for entity, question, *tally in stored.values_list("entity", "question", "year", *STAR_FIELDS):
        tallies[entity, question].append(tally)
    found = {}
    for question in questions:
        prior = _prior_of(question, live)
        scores = [_score(tallies[each.pk, question.pk], prior, live) for each in entities]
        if any(scores) or not question.retired:
            found[question] = scores
    return found


def _prior_of(question: Question, live: Edition) -> Prior:
    if stored := live.question_priors.get(str(question.pk)):
        return Prior(**stored)
    # It is newer than the live ranking, which so knew no answer to it.
    return Prior(live.prior.weight, NEUTRAL_RATING, 1, live.prior.weight)


def _score(tallies: Sequence[Sequence[int]], prior: Prior, live: Edition) -> Score | None:
    """From rows of a year and five star counts."""
    if not tallies:
        return None
    table = np.array(tallies, dtype=np.int64)
    history = History(np.zeros_like(table[:, 0]), table[:, 0], table[:, 1:], np.array([NEVER]))
    year = max(live.calendar.current_year, int(table[:, 0].max()))
    half_life = live.methodology.half_life
    stars = history.stars(year)
    plain = RatingSums.of(stars)
    weighted = history.sums(year, half_life=half_life) if half_life else plain
    low, high = score_intervals(weighted, prior)
    return Score(
        value=prior.scores(weighted).item(),
        low=low.item(),
        high=high.item(),
        histogram=stars[0].astype(int).tolist(),
        reviews=int(plain.counts.item()),
        total=int(plain.totals.item()),
        weighted_reviews=weighted.counts.item(),
        weighted_total=weighted.totals.item(),
    )
