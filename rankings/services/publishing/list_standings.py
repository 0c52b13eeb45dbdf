"""What a list's edition stores."""

from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from rankings.models import Edition, Recipe
from rankings.queries.publishing.list_inputs import Terms, rank_list
from rankings.scoring.lists import ListRanking
from rankings.scoring.ranks import UNRANKED

Columns = dict[str, NDArray[np.generic]]


def rank_by_recipe(edition: Edition, recipe: Recipe) -> Columns:
    """Fill in the edition's own numbers. Returns its standings' fields, in the order listed."""
    terms, rules = Terms.of(recipe), edition.methodology.rules
    follows_reviews = edition.is_live and terms.uses_reviews
    result = rank_list(edition.category, terms, edition.year, rules, keeps_facts=follows_reviews)
    inputs = np.ascontiguousarray(result.inputs)
    edition.stored_priors = [prior and asdict(prior) for prior in result.priors]
    edition.reviews = ratings_counted(edition, inputs)
    before = dict(edition.previous.rows.values_list("entity", "rank")) if edition.previous else {}
    return {
        "entity_id": result.entity_ids,
        "previous_rank": np.array([before.get(pk, UNRANKED) for pk in result.entity_ids.tolist()]),
        "packed_inputs": inputs.view(f"V{inputs.itemsize * inputs.shape[1]}").ravel(),
        **list_columns(result.ranking),
    }


def list_columns(ranking: ListRanking) -> Columns:
    """The fields of a standing that follow from its own edition alone."""
    best, worst = ranking.best_and_worst
    return {
        "rank": ranking.ranks,
        "score": ranking.scores,
        "grade": ranking.grades,
        "best_rank": best,
        "worst_rank": worst,
    }


def ratings_counted(edition: Edition, inputs: NDArray[np.void]) -> int:
    """Those of whichever score has the most. A list of facts alone has none."""
    is_score = [prior is not None for prior in edition.factor_priors]
    return int(inputs["count"][:, is_score].sum(axis=0).max(initial=0))
