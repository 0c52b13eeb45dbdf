"""Working an edition out again from the inputs that it stores, and from nothing else."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rankings.models import Edition, Recipe
from rankings.models.list_standing import FACTOR_INPUTS
from rankings.queries.publishing.list_inputs import Terms, weights_of
from rankings.scoring.lists import ListRanking
from rankings.scoring.ranking import Ranking
from rankings.scoring.score import bayesian_average
from rankings.scoring.stars import RatingSums
from rankings.services.publishing.list_standings import list_columns, ratings_counted
from rankings.services.publishing.standings import ranking_columns

_TOLERANCE = 1e-8
_INPUTS = ("reviews", "total", "squares")

Stored = dict[str, NDArray[Any]]
Pairs = dict[str, tuple[ArrayLike, ArrayLike]]  # What was found, and what was expected.


def wrong_fields(edition: Edition) -> list[str]:
    stored = _stored_columns(edition)
    pairs = (
        _of_list(edition, edition.recipe, stored) if edition.recipe else _of_stars(edition, stored)
    )
    pairs["order"] = stored["rank"], np.sort(stored["rank"])
    pairs["position"] = stored["position"], np.arange(1, len(stored["rank"]) + 1)
    return [name for name, pair in pairs.items() if not _agree(*map(np.asarray, pair))]


def _stored_columns(edition: Edition) -> Stored:
    names = [field.attname for field in edition.rows.model._meta.concrete_fields]
    rows = np.array(edition.rows.order_by("position").values_list(*names), dtype=object)
    columns = dict(zip(names, rows.reshape(-1, len(names)).T, strict=True))
    for name in columns.keys() - {"grade", "packed_inputs"}:
        columns[name] = np.nan_to_num(columns[name].astype(float))
    return columns


def _of_stars(edition: Edition, stored: Stored) -> Pairs:
    ranking = Ranking(
        RatingSums(*(stored[name] for name in _INPUTS)),
        RatingSums(*(stored[f"weighted_{name}"] for name in _INPUTS)),
        edition.methodology.rules,
    )
    return {
        **{name: (stored[name], column) for name, column in ranking_columns(ranking).items()},
        "size": ([edition.ranked, edition.reviews], [len(stored["rank"]), stored["reviews"].sum()]),
        "prior": ([*vars(edition.prior).values()], [*vars(ranking.prior).values()]),
    }


def _of_list(edition: Edition, recipe: Recipe, stored: Stored) -> Pairs:
    """A score's m, s² and E are inputs here: they come from entities that the list may not rank."""
    factors, priors = Terms.of(recipe).factors, edition.factor_priors
    sizes = [len(priors) * FACTOR_INPUTS.itemsize, *map(len, stored["packed_inputs"])]
    if set(sizes) != {len(factors) * FACTOR_INPUTS.itemsize}:
        return {"factors": (sizes, [len(factors) * FACTOR_INPUTS.itemsize] * len(sizes))}
    packed = b"".join(stored["packed_inputs"])
    inputs = np.frombuffer(packed, FACTOR_INPUTS).reshape(-1, len(factors))
    values, weight = inputs["value"].copy(), edition.methodology.prior_weight
    for index, prior in enumerate(priors):
        if prior:
            cells = inputs[:, index]
            sums = cells["weighted_total"], cells["weighted_count"]
            scores = bayesian_average(*sums, prior_weight=weight, prior_mean=prior.mean)
            values[:, index] = np.where(cells["count"] > 0, scores, np.nan)
    ranking = ListRanking.of(values, weights_of(factors, priors))
    return {
        **{name: (stored[name], column) for name, column in list_columns(ranking).items()},
        "values": (inputs["value"], values),
        "points": (inputs["points"], ranking.points),
        "size": (
            [edition.ranked, edition.reviews],
            [len(inputs), ratings_counted(edition, inputs)],
        ),
    }


def _agree(found: NDArray[Any], expected: NDArray[Any]) -> bool:
    if found.dtype == object:
        return np.array_equal(found, expected)
    return np.allclose(found, expected, rtol=_TOLERANCE, atol=_TOLERANCE, equal_nan=True)
