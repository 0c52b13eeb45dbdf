"""What every star ranking and list shows first, in one query however many there are."""

from itertools import groupby

from django.db.models import Exists, F, OuterRef, Q

from rankings.models import Edition
from rankings.models.edition import EditionQuerySet
from rankings.queries.publishing.editions import CategoryEditions
from reviewsite.compiled import compiled_once


def fronts() -> list[list[CategoryEditions]]:
    """For each category by name: its lists in their order, and last its star ranking.

    Each has only its live and its latest edition, which lack what `for_showing` adds.
    """
    by_series = (list(own) for _ids, own in groupby(_live_and_latest(), key=_series_ids))
    every = (CategoryEditions(own[0].series, own) for own in by_series)
    return [list(own) for _pk, own in groupby(every, key=lambda each: each.live.category_id)]


def _series_ids(edition: Edition) -> tuple[int, int | None]:
    if edition.ranked_list:
        edition.ranked_list.category = edition.category
    return edition.category_id, edition.ranked_list_id


@compiled_once
def _live_and_latest() -> EditionQuerySet:
    later = Edition.objects.published().filter(
        category=OuterRef("category"), year__gt=OuterRef("year")
    )
    is_past = Exists(later.filter(ranked_list=OuterRef("ranked_list"))) | (
        Q(ranked_list=None) & Exists(later.filter(ranked_list=None))
    )
    editions = Edition.objects.live() | Edition.objects.published().exclude(is_past)
    in_order = F("ranked_list__position").asc(nulls_last=True), "ranked_list"
    return (
        editions.select_related("category", "ranked_list")
        .defer("stored_priors", "question_priors", "category__stored_relations")
        .order_by("category", *in_order)
    )
