"""An entity's scores as of now, without waiting for the live ranking."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from django.db.models import Value

from rankings.models import AnswerTally, Edition, Entity, Question, Tally
from rankings.models.tally import STAR_FIELDS
from rankings.scoring.interval import Prior, score_intervals
from rankings.scoring.score import NEUTRAL_RATING
from rankings.scoring.stars import NEVER, History, RatingSums
from reviewsite.compiled import Rows, compiled_once

# Of one entity, by the question's id, and under None for the overall rating.
Tallies = Mapping[int | None, Sequence[Sequence[int]]]


class Score:
    """From tallies, each a year and five star counts. A `Standing` can stand in for one."""

    def __init__(self, tallies: Sequence[Sequence[int]], prior: Prior, live: Edition) -> None:
        years, *by_stars = zip(*tallies, strict=True)
        self.histogram = list(map(sum, by_stars))  # From one star to five.
        self.reviews = sum(self.histogram)
        self.total = sum(stars * count for stars, count in enumerate(self.histogram, 1))
        if half_life := live.methodology.half_life:
            table = np.array(tallies, dtype=np.int64)
            only = np.zeros(len(table), dtype=np.int64)
            history = History(only, table[:, 0], table[:, 1:], np.array([NEVER]))
            sums = history.sums(max(live.calendar.current_year, *years), half_life=half_life)
        else:
            sums = RatingSums.of(np.array([self.histogram], dtype=float))
        self.weighted_reviews: float = sums.counts.item()
        self.weighted_total: float = sums.totals.item()
        self.value: float = prior.scores(sums).item()
        self._sums, self._prior = sums, prior

    @property
    def mean(self) -> float:
        return self.total / self.reviews

    @property
    def low(self) -> float:
        return self._interval[0]

    @property
    def high(self) -> float:
        return self._interval[1]

    @cached_property
    def _interval(self) -> list[float]:
        return [end.item() for end in score_intervals(self._sums, self._prior)]


def current_score(entity: Entity, live: Edition) -> Score | None:
    """Its own tallies under the live ranking's prior. None if it has no review."""
    return overall_score(tallies_of(entity), live)


def question_scores(
    entities: Sequence[Entity], questions: Sequence[Question], live: Edition
) -> dict[Question, list[Score | None]]:
    return scores_by_question(_tallies_of_each(entities), questions, live) if questions else {}


def tallies_of(entity: Entity) -> Tallies:
    return _tallies_of_each([entity])[0]


def overall_score(tallies: Tallies, live: Edition) -> Score | None:
    return Score(tallies[None], live.prior, live) if None in tallies else None


def scores_by_question(
    entities: Sequence[Tallies], questions: Sequence[Question], live: Edition
) -> dict[Question, list[Score | None]]:
    """Each entity's score for each question that is asked, or that one of them has answers to."""
    found = {}
    for question in questions:
        prior, own = _prior_of(question, live), (each.get(question.pk) for each in entities)
        scores = [Score(each, prior, live) if each else None for each in own]
        if any(scores) or not question.retired:
            found[question] = scores
    return found


def _tallies_of_each(entities: Sequence[Entity]) -> list[Tallies]:
    found: dict[int, dict[int | None, list[Sequence[int]]]] = {each.pk: {} for each in entities}
    for row in sorted(_tallies(entities)):
        found[row[0]].setdefault(row[1] or None, []).append(row[2:])
    return [found[each.pk] for each in entities]


@compiled_once
def _tallies(entities: Sequence[Entity]) -> Rows:
    overall = Tally.objects.filter(entity__in=entities).annotate(question=Value(0))
    answers: Rows = AnswerTally.objects.filter(entity__in=entities)
    columns = "entity", "question", "year", *STAR_FIELDS
    return answers.values_list(*columns).union(overall.values_list(*columns), all=True)


def _prior_of(question: Question, live: Edition) -> Prior:
    if stored := live.question_priors.get(str(question.pk)):
        return Prior(**stored)
    # It is newer than the live ranking, which so knew no answer to it.
    return Prior(live.prior.weight, NEUTRAL_RATING, 1, live.prior.weight)
