"""Ranking a category and storing the result. Published and live editions both come from here."""

from collections.abc import Sequence

import numpy as np

from rankings.models import Edition, Standing
from rankings.queries.reviews.tallies import Tallies, current_version, load_tallies
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.moves import LastYear, explain_moves
from rankings.scoring.ranking import Ranking
from rankings.scoring.ranks import UNRANKED, listing_order
from rankings.scoring.stars import Floats, Ints
from rankings.services.bulk import insert_numbers
from rankings.years import end_of


def store_edition(edition: Edition) -> None:
    """Fill in and save an edition that has its category, year and methodology.

    The caller holds `lock_category`.
    """
    category, year, rules = edition.category, edition.year, edition.methodology.rules
    previous = category.editions.published().filter(year=year - 1).first()
    # Read before the tallies: a review that comes between the two leaves the ranking stale.
    edition.category_version = current_version(category)
    decays = rules.half_life or (previous and previous.methodology.half_life)
    tallies = load_tallies(category, summed_through=None if decays else year)

    ranking = Ranking.of(tallies.history, year, rules)
    order = listing_order(ranking.ranks, ranking.plain.counts)
    edition.previous = previous
    edition.cutoff = end_of(year)
    edition.prior_weight = ranking.prior.weight
    edition.prior_mean = ranking.prior.mean
    edition.variance = ranking.prior.variance
    edition.supported_weight = ranking.prior.supported_weight
    edition.ranked = len(order)
    edition.reviews = int(ranking.plain.counts.sum())
    edition.save()

    columns = {"entity_id": tallies.entity_ids, **ranking_columns(ranking)}
    if previous:
        moves = explain_moves(tallies.history, year, _last_year(previous, tallies))
        columns["previous_rank"] = moves.previous
        columns["rank_after_own_reviews"] = moves.after_own_reviews
        columns["rank_after_all_reviews"] = moves.after_all_reviews
    values: dict[str, Sequence[float | None]] = {
        "edition_id": [edition.pk] * len(order),
        "position": list(range(1, len(order) + 1)),
        **{name: _cells(name, column[order]) for name, column in columns.items()},
    }
    insert_numbers(Standing, values)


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


def _cells(name: str, column: Floats | Ints) -> list[float | None]:
    cells: list[float | None] = column.tolist()
    return [None if cell == UNRANKED else cell for cell in cells] if "rank" in name else cells


def _last_year(previous: Edition, tallies: Tallies) -> LastYear:
    stored = list(previous.standings.values_list("entity_id", "score"))
    field = np.array([score for _, score in stored])
    rows = tallies.rows_of(np.array([entity or NOT_FOUND for entity, _ in stored], dtype=np.int64))
    scores = np.full(len(tallies.entity_ids), np.nan)
    scores[rows[rows != NOT_FOUND]] = field[rows != NOT_FOUND]
    return LastYear(previous.methodology.rules, previous.prior, scores, field)
