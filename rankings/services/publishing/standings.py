"""Ranking and storing the result. Every edition comes from here: published, live, or a list's."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from rankings.models import Edition, Lineup, Series
from rankings.models.lineup import Order
from rankings.models.ranked_list import category_of, list_of
from rankings.queries.publishing.editions import published_edition
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.reviews.question_priors import question_priors
from rankings.queries.reviews.tallies import Tallies, current_version, load_tallies
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.moves import LastYear, explain_moves
from rankings.scoring.ranking import Ranking
from rankings.scoring.ranks import UNRANKED, listing_order
from rankings.scoring.stars import Floats, Ints
from rankings.services.bulk import insert_numbers
from rankings.services.publishing.list_standings import Columns, rank_by_recipe


def new_edition(series: Series, year: int, **fields: object) -> Edition:
    """Unsaved, under the methodology and recipe in force for that year."""
    category, ranked_list = category_of(series), list_of(series)
    return Edition(
        category=category,
        ranked_list=ranked_list,
        year=year,
        cutoff=category.calendar.end_of(year),
        methodology=timeline_of(category).in_force(year),
        recipe=timeline_of(ranked_list).in_force(year) if ranked_list else None,
        **fields,
    )


def store_edition(edition: Edition) -> None:
    """Rank, fill in and save a `new_edition`. The caller holds `lock_category`."""
    columns = rank_edition(edition)
    save_edition(edition, columns)
    insert_standings(edition, columns)


def rank_edition(edition: Edition) -> Columns:
    """Fill in a `new_edition`, and write nothing. Returns its standings' fields, in order."""
    edition.previous = published_edition(edition.series, edition.year - 1)
    # Read before the inputs: a change that comes between the two leaves the ranking stale.
    edition.category_version = current_version(edition.category)
    recipe = edition.recipe
    columns = rank_by_recipe(edition, recipe) if recipe else _rank_by_stars(edition)
    edition.ranked = len(columns["rank"])
    return {"position": np.arange(1, edition.ranked + 1), **columns}


def save_edition(edition: Edition, columns: Columns) -> None:
    """All but its standings."""
    edition.save()
    if edition.is_live:
        order = Order.of(*(columns[name].astype(np.int64) for name in ("entity_id", "rank")))
        Lineup.of(edition, order).save(force_insert=True)


def insert_standings(
    edition: Edition, columns: Columns, *, nameless: Set[int] = frozenset()
) -> None:
    """The entities in `nameless` were deleted once ranked."""
    values: dict[str, Sequence[object]] = {
        "edition_id": [edition.pk] * len(columns["rank"]),
        **{name: _cells(name, column) for name, column in columns.items()},
    }
    if nameless:
        values["entity_id"] = [None if pk in nameless else pk for pk in values["entity_id"]]
    insert_numbers(edition.rows.model, values)


def _rank_by_stars(edition: Edition) -> Columns:
    """Fill in the edition's own numbers. Returns its standings' fields, in the order listed."""
    year, rules, previous = edition.year, edition.methodology.rules, edition.previous
    decays = rules.half_life or (previous and previous.methodology.half_life)
    tallies = load_tallies(edition.category, summed_through=None if decays else year)

    ranking = Ranking.of(tallies.history, year, rules)
    edition.prior_weight = ranking.prior.weight
    edition.prior_mean = ranking.prior.mean
    edition.variance = ranking.prior.variance
    edition.supported_weight = ranking.prior.supported_weight
    edition.reviews = int(ranking.plain.counts.sum())
    if edition.is_live:
        priors = question_priors(edition.category, tallies, year, rules)
        edition.question_priors = {str(pk): vars(prior) for pk, prior in priors.items()}

    columns = {"entity_id": tallies.entity_ids, **ranking_columns(ranking)}
    if previous:
        moves = explain_moves(tallies.history, year, _last_year(previous, tallies))
        columns["previous_rank"] = moves.previous
        columns["rank_after_own_reviews"] = moves.after_own_reviews
        columns["rank_after_all_reviews"] = moves.after_all_reviews
    order = listing_order(ranking.ranks, ranking.plain.counts)
    return {name: column[order] for name, column in columns.items()}


def ranking_columns(ranking: Ranking) -> dict[str, Floats | Ints]:
    """The fields of a standing that follow from its own edition alone."""
    plain, weighted = ranking.plain, ranking.weighted
    return {
        "rank": ranking.ranks,
        "score": ranking.scores,
        "low": ranking.intervals[0],
        "high": ranking.intervals[1],
        "threshold_rank": ranking.threshold_ranks,
        "reviews": plain.counts.astype(np.int64),
        "total": plain.totals.astype(np.int64),
        "squares": plain.squares.astype(np.int64),
        "weighted_reviews": weighted.counts,
        "weighted_total": weighted.totals,
        "weighted_squares": weighted.squares,
    }


def _cells(name: str, column: NDArray[np.generic]) -> list[object]:
    cells: list[object] = column.tolist()
    return [None if cell == UNRANKED else cell for cell in cells] if "rank" in name else cells


def _last_year(previous: Edition, tallies: Tallies) -> LastYear:
    stored = list(previous.standings.values_list("entity_id", "score"))
    field = np.array([score for _, score in stored])
    rows = tallies.rows_of(np.array([entity or NOT_FOUND for entity, _ in stored], dtype=np.int64))
    scores = np.full(len(tallies.entity_ids), np.nan)
    scores[rows[rows != NOT_FOUND]] = field[rows != NOT_FOUND]
    return LastYear(previous.methodology.rules, previous.prior, scores, field)
