"""Which published editions no longer match the reviews or facts, as after a late import."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar, cast

import numpy as np
from django.db.models import F
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Category, CategoryState, Edition, Entity, RankedList, Standing
from rankings.models.edition import EditionQuerySet
from rankings.models.list_standing import FACTOR_INPUTS
from rankings.queries.publishing.editions import CategoryEditions, editions_of
from rankings.queries.publishing.list_inputs import ListResult, Terms, load_sources
from rankings.queries.reviews.tallies import HAS_REVIEWS, fetch_ints, load_histories
from rankings.scoring.arrays import NOT_FOUND, find
from rankings.scoring.stars import NEVER, Ints, RatingSums

Item = TypeVar("Item")

_ROWS_AT_ONCE = 20_000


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


DriftedLists = list[tuple[RankedList, list[ListDrift]]]


class _Checked(NamedTuple):
    """As much of an edition as the check needs."""

    pk: int
    category_id: int
    year: int
    ranked: int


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
    return find_drifts([editions])[editions.category]


def find_drifts(rankings: list[CategoryEditions]) -> defaultdict[Category, list[Drift]]:
    """Small categories are checked together, so queries grow only with the rows."""
    published = [each for each in rankings if each.published]
    categories = {each.category.pk: each.category for each in published}
    versions = dict(CategoryState.objects.filter(pk__in=categories).values_list("pk", "version"))
    found = defaultdict(list)
    for group in _groups(published, lambda each: sum(one.ranked for one in each.published)):
        editions = [edition for each in group for edition in reversed(each.published)]
        ids = [each.category.pk for each in group]
        drifts = _drifts(
            ids[0],
            ids[-1],
            editions=[
                _Checked(each.pk, each.category_id, each.year, each.ranked) for each in editions
            ],
            stamp=[versions.get(pk) for pk in ids],
        )
        for edition in editions:
            if drift := drifts.get(edition.pk):
                found[categories[edition.category_id]].append(drift)
    return found


def _groups(items: list[Item], rows_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    """In their order. Only a group of one has more than `_ROWS_AT_ONCE`."""
    group: list[Item] = []
    rows = 0
    for item in items:
        if group and rows + rows_of(item) > _ROWS_AT_ONCE:
            yield group
            group, rows = [], 0
        group.append(item)
        rows += rows_of(item)
    if group:
        yield group


@cached(shared=True)
def _drifts(first: int, last: int, *, editions: list[_Checked], stamp: object) -> dict[int, Drift]:
    """By edition id, for the group from the category `first` to `last`."""
    entities = Entity.objects.filter(category__in={each.category_id for each in editions})
    reviewed = entities.filter(HAS_REVIEWS).values_list(
        "category_id", "pk", Coalesce("closed_since", NEVER)
    )
    owners, ids, closed_since = fetch_ints(reviewed, columns=3).T
    history = load_histories(entities, [None], ids=ids, closed_since=closed_since)[None]
    drifts = {}
    for some in _groups(sorted(editions, key=attrgetter("year")), attrgetter("ranked")):
        standings = Standing.objects.filter(edition__in=[each.pk for each in some]).values_list(
            "edition_id", Coalesce("entity_id", NOT_FOUND), "reviews", "total", "squares"
        )
        stored = fetch_ints(standings, columns=5)
        for year, of_year in groupby(some, attrgetter("year")):
            sums = history.sums(year)
            for edition in of_year:
                own, then = owners == edition.category_id, stored[stored[:, 0] == edition.pk, 1:]
                drifts[edition.pk] = _drift(edition, then, ids[own], sums[own])
    return {pk: drift for pk, drift in drifts.items() if drift.entities}


def _drift(edition: _Checked, stored: Ints, ids: Ints, sums: RatingSums) -> Drift:
    now = np.column_stack([sums.counts, sums.totals, sums.squares])
    rows = find(stored[:, 0], ids)
    gone = rows == NOT_FOUND
    then = np.zeros_like(now)
    then[rows[~gone]] = stored[~gone, 1:]
    differing = int(gone.sum() + (then != now).any(axis=1).sum())
    return Drift(
        edition.pk, edition.year, differing, int(stored[:, 1].sum()), int(sums.counts.sum())
    )


def find_list_drift(ranked_list: RankedList) -> list[ListDrift]:
    return dict(find_list_drifts(ranked_list)[ranked_list.category]).get(ranked_list, [])


def find_list_drifts(only: RankedList | None = None) -> defaultdict[Category, DriftedLists]:
    """Only a list with an input newer than one of its editions is ranked again."""
    editions = only.editions if only else Edition.objects.exclude(ranked_list=None)
    outdated = editions.published().with_newer_inputs()
    from_ratings = set(outdated.from_ratings().values_list("ranked_list", flat=True))
    stored = outdated.select_related("ranked_list__category__state").order_by("ranked_list", "year")
    found = defaultdict(list)
    for ranked_list, its in groupby(stored, lambda each: cast(RankedList, each.ranked_list)):
        state = ranked_list.category.state
        # Reviews keep coming, and have no part in a list of facts alone.
        changed = state.version if ranked_list.pk in from_ratings else 0
        stamp = changed, state.entities_changed, state.facts_changed
        if drifts := _list_drifts(ranked_list, editions=[each.pk for each in its], stamp=stamp):
            found[ranked_list.category].append((ranked_list, drifts))
    return found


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
