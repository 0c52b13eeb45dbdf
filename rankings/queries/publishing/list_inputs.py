"""From what the site knows today to a ranked list. Editions, previews and analyses share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

import numpy as np
from django.db.models import prefetch_related_objects
from numpy.typing import NDArray

from rankings.models import Category, Condition, Entity, Factor, Recipe
from rankings.models.list_standing import FACTOR_INPUTS
from rankings.queries.catalogue.fact_values import kept_values, load_values
from rankings.queries.reviews.tallies import in_tie_order, load_histories
from rankings.scoring.arrays import NOT_FOUND, find
from rankings.scoring.facts import Column, FactValues
from rankings.scoring.interval import Prior
from rankings.scoring.lists import LEAST_KNOWN_PERCENT, ListRanking, Weight, known_percent
from rankings.scoring.ranking import Ranking, Rules
from rankings.scoring.ranks import UNRANKED
from rankings.scoring.score import threshold_scores
from rankings.scoring.stars import History, Ints, Mask


@dataclass(frozen=True)
class Terms:
    """What a recipe says. Its factors and conditions need not be saved."""

    factors: Sequence[Factor]
    conditions: Sequence[Condition] = ()
    years_averaged: int = 3

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        prefetch_related_objects([recipe], "factors__fact", "factors__question", "conditions__fact")
        return cls(list(recipe.factors.all()), list(recipe.conditions.all()), recipe.years_averaged)

    @property
    def percents(self) -> list[float]:
        return [factor.percent for factor in self.factors]

    @property
    def uses_reviews(self) -> bool:
        return any(factor.fact is None for factor in self.factors)


@dataclass(frozen=True)
class ListResult:
    """A list in one year. Every array has a row for each ranked entity, in the order listed."""

    entity_ids: Ints
    inputs: NDArray[np.void]  # `FACTOR_INPUTS`, with a column for each factor.
    ranking: ListRanking
    priors: list[Prior | None]  # For each factor. A fact has none.

    def ranks_of(self, entity_ids: Ints) -> Ints:
        rows = find(entity_ids, self.entity_ids)
        ranks = np.full(len(rows), UNRANKED)
        ranks[rows != NOT_FOUND] = self.ranking.ranks[rows[rows != NOT_FOUND]]
        return ranks


@dataclass(frozen=True)
class Sources:
    """What some recipes draw on. The entities are in `TieOrder`."""

    entity_ids: Ints
    closed_since: Ints
    facts: dict[int, FactValues]
    histories: dict[int | None, History]  # By question. None is the review's own rating.

    def rank(
        self, terms: Terms, year: int, rules: Rules, *, by_threshold: bool = False
    ) -> ListResult:
        inputs, priors = self._inputs(terms, year, rules, by_threshold=by_threshold)
        ranked = self._ranked(inputs, terms, year)
        inputs = inputs[ranked]
        ranking = ListRanking.of(inputs["value"], weights_of(terms.factors, priors))
        inputs["points"], order = ranking.points, ranking.order
        in_order = ListRanking(ranking.points[order])
        return ListResult(self.entity_ids[ranked][order], inputs[order], in_order, priors)

    def ranks_any(self, terms: Terms, year: int) -> bool:
        return bool(self._ranked(self._inputs(terms, year, Rules())[0], terms, year).any())

    def meeting(self, condition: Condition, year: int) -> Mask:
        return meets(self._latest(condition, year), condition)

    def _ranked(self, inputs: NDArray[np.void], terms: Terms, year: int) -> Mask:
        ranked = known_percent(~np.isnan(inputs["value"]), terms.percents) >= LEAST_KNOWN_PERCENT
        ranked &= self.closed_since > year
        for condition in terms.conditions:
            ranked &= self.meeting(condition, year)
        return ranked

    def _latest(self, condition: Condition, year: int) -> Column:
        return self.facts[condition.fact_id].latest(self.entity_ids, year)

    def _inputs(
        self, terms: Terms, year: int, rules: Rules, *, by_threshold: bool = False
    ) -> tuple[NDArray[np.void], list[Prior | None]]:
        inputs = np.zeros((len(self.entity_ids), len(terms.factors)), FACTOR_INPUTS)
        priors: list[Prior | None] = [None] * len(terms.factors)
        for index, factor in enumerate(terms.factors):
            cells = inputs[:, index]
            if factor.fact_id:
                values = self.facts[factor.fact_id]
                means = values.averaged(self.entity_ids, year, years=terms.years_averaged)
                cells["value"], cells["count"] = means.numbers, means.counts
                cells["year"] = means.years
                continue
            own_rules = rules.for_questions if factor.question_id else rules
            stars = Ranking.of(self.histories[factor.question_id], year, own_rules)
            cells["count"] = stars.plain.counts
            cells["weighted_count"] = stars.weighted.counts
            cells["weighted_total"] = stars.weighted.totals
            if by_threshold:
                cells["value"] = threshold_scores(stars.plain, threshold=rules.threshold)
            else:
                cells["value"], priors[index] = stars.scores, stars.prior
        return inputs, priors


def load_sources(
    category: Category,
    *recipes: Terms,
    year: int | None = None,
    decays: bool = True,
    keeps_facts: bool = False,
) -> Sources:
    """Three statements: the entities, every fact's values, and every star count.

    So a review's rating and answers, or the values of one change, are seen whole or not at all.
    With a `year`, they serve for that year alone. `keeps_facts` saves reading them next time.
    """
    factors = [factor for terms in recipes for factor in terms.factors]
    conditions = [condition for terms in recipes for condition in terms.conditions]
    entities = Entity.objects.filter(category=category)
    ids, closed_since = in_tie_order(entities.listed())
    used = {*(each.fact for each in factors if each.fact), *(each.fact for each in conditions)}
    years_averaged = max((terms.years_averaged for terms in recipes), default=1)
    if keeps_facts:
        facts = kept_values(category, sorted(used, key=attrgetter("pk")), year, years_averaged)
    else:
        facts = load_values(used, year=year, years_averaged=years_averaged)
    histories = load_histories(
        entities,
        {factor.question_id for factor in factors if not factor.fact_id},
        ids=ids,
        closed_since=closed_since,
        summed_through=None if decays else year,
    )
    return Sources(ids, closed_since, facts, histories)


def rank_list(
    category: Category, terms: Terms, year: int, rules: Rules, *, keeps_facts: bool = False
) -> ListResult:
    decays = rules.half_life is not None
    sources = load_sources(category, terms, year=year, decays=decays, keeps_facts=keeps_facts)
    return sources.rank(terms, year, rules)


def weights_of(factors: Sequence[Factor], priors: Sequence[Prior | None]) -> list[Weight]:
    pairs = zip(factors, priors, strict=True)
    return [Weight(factor.percent, factor.low_is_better, prior) for factor, prior in pairs]


def meets(latest: Column, condition: Condition) -> Mask:
    return latest.meets(
        minimum=condition.minimum, maximum=condition.maximum, choices=condition.choices
    )
