"""Which published editions no longer match the reviews or facts, as after a late import."""

from dataclasses import dataclass

import numpy as np
from django.db.models import F
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Category, Edition, RankedList, Standing
from rankings.models.edition import EditionQuerySet
from rankings.models.list_standing import FACTOR_INPUTS
from rankings.queries.publishing.editions import CategoryEditions, editions_of
from rankings.queries.publishing.list_inputs import ListResult, Terms, load_sources
from rankings.queries.reviews.tallies import Tallies, fetch_ints, load_tallies
from rankings.scoring.arrays import NOT_FOUND, find


@dataclass(frozen=True)
class Drift:
    edition_id: int
    year: int
    entities: int  # Whose ratings differ.
    reviews_then: int
    reviews_now: int


@dataclass(frozen=True)
class ListDrift:
    edition_id: int
    year: int
    entities: int  # That would now join or leave the list, or whose own inputs differ.


def among_drifted(editions: EditionQuerySet) -> list[Edition]:
    """Those that are in force and no longer match: each series' in turn, the earliest first."""
    in_force = editions.published().select_related("category", "ranked_list__category")
    found = list(in_force.order_by(F("ranked_list").asc(nulls_first=True), "year"))
    drifted = {
        drift.edition_id
        for series in {edition.series for edition in found}
        for drift in (
            find_list_drift(series)
            if isinstance(series, RankedList)
            else find_drift(editions_of(series))
        )
    }
    return [edition for edition in found if edition.pk in drifted]


def find_drift(editions: CategoryEditions) -> list[Drift]:
    published = [(each.pk, each.year) for each in reversed(editions.published)]
    return _drifts(editions.category, editions=published) if published else []


@cached(depends_on=lambda category: category.state.version, shared=True)
def _drifts(category: Category, *, editions: list[tuple[int, int]]) -> list[Drift]:
    tallies = load_tallies(category)
    return [drift for pk, year in editions if (drift := _drift(tallies, pk, year)).entities]


def _drift(tallies: Tallies, edition_id: int, year: int) -> Drift:
    standings = Standing.objects.filter(edition_id=edition_id)
    inputs = standings.values_list(Coalesce("entity_id", NOT_FOUND), "reviews", "total", "squares")
    stored = fetch_ints(inputs, columns=4)
    sums = tallies.history.sums(year)
    now = np.column_stack([sums.counts, sums.totals, sums.squares])

    rows = tallies.rows_of(stored[:, 0])
    gone = rows == NOT_FOUND
    then = np.zeros_like(now)
    then[rows[~gone]] = stored[~gone, 1:]
    differing = int(gone.sum() + (then != now).any(axis=1).sum())
    return Drift(edition_id, year, differing, int(stored[:, 1].sum()), int(sums.counts.sum()))


def find_list_drift(ranked_list: RankedList) -> list[ListDrift]:
    published = ranked_list.editions.published().order_by("year")
    ids = list(published.values_list("pk", flat=True))
    state = ranked_list.category.state
    # Reviews keep coming, and have no part in a list of facts alone.
    changed = state.version if published.from_ratings().exists() else 0
    stamp = changed, state.entities_changed, state.facts_changed
    return _list_drifts(ranked_list, editions=ids, stamp=stamp) if ids else []


@cached(shared=True)
def _list_drifts(ranked_list: RankedList, *, editions: list[int], stamp: object) -> list[ListDrift]:
    published = ranked_list.editions.filter(pk__in=editions).for_showing().order_by("year")
    terms = {each: Terms.of(each.recipe) for each in published if each.recipe}
    sources = load_sources(ranked_list.category, *terms.values())
    drifts = []
    for edition, its_terms in terms.items():
        now = sources.rank(its_terms, edition.year, edition.methodology.rules)
        if entities := _count_differing(edition, now):
            drifts.append(ListDrift(edition.pk, edition.year, entities))
    return drifts


def _count_differing(edition: Edition, now: ListResult) -> int:
    stored = list(edition.rows.values_list(Coalesce("entity_id", NOT_FOUND), "packed_inputs"))
    rows = find(np.array([pk for pk, _ in stored], dtype=np.int64), now.entity_ids)
    stays = rows != NOT_FOUND
    packed = b"".join(inputs for _, inputs in stored)
    then = np.frombuffer(packed, FACTOR_INPUTS).reshape(len(stored), -1)[stays]
    today = now.inputs[rows[stays]]
    # A score also follows the category's m, so one review would make everyone's differ.
    is_score = [prior is not None for prior in now.priors]
    own = [np.where(is_score, each["weighted_total"], each["value"]) for each in (then, today)]
    same = np.isclose(own[0], own[1], rtol=1e-12, atol=0, equal_nan=True)
    same &= ~np.array(is_score) | (then["count"] == today["count"])
    return int(len(stored) + len(now.entity_ids) - stays.sum() - same.all(axis=1).sum())
