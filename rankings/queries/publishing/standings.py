"""Editions and their rows, as the public reads them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from django.db.models import Q, QuerySet, Window
from django.db.models.functions import Rank

from rankings.models import Category, Edition, Entity, Standing

_STANDS = Q(status__in=[Edition.Status.LIVE, Edition.Status.PUBLISHED])
_ORDER = ("status", "-year")  # "live" sorts before "published".


def standing_editions(category: Category) -> list[Edition]:
    """The live ranking, then each published year from the latest back."""
    return list(category.editions.filter(_STANDS).for_showing().order_by(*_ORDER))


def editions_by_category() -> list[list[Edition]]:
    """The `standing_editions` of every category, by name."""
    editions = Edition.objects.filter(_STANDS).select_related("category")
    ordered = editions.order_by("category__name", "category_id", *_ORDER)
    return [list(group) for _, group in groupby(ordered, key=attrgetter("category_id"))]


def default_edition(editions: Sequence[Edition]) -> Edition:
    """Of `standing_editions`: the latest, or the live one until that holds half of its reviews."""
    live, *published = editions
    return published[0] if published and 2 * published[0].reviews >= live.reviews else live


def standings_of(edition: Edition, *, region: str = "", city: str = "") -> QuerySet[Standing]:
    """An edition's rows in order, with their entities; only those of one place if it is given."""
    place = {"entity__region": region, "entity__city": city}
    rows = edition.standings.filter(**{name: value for name, value in place.items() if value})
    return rows.select_related("entity").defer("entity__description").order_by("position")


def with_local_ranks(standings: QuerySet[Standing]) -> QuerySet[Standing]:
    """Add `local_rank`: each row's rank among these rows alone."""
    return standings.annotate(local_rank=Window(Rank(), order_by="rank"))


def leaders(editions: Iterable[Edition], count: int) -> QuerySet[Standing]:
    """The first rows of each of these editions."""
    rows = Standing.objects.filter(edition__in=editions, position__lte=count)
    return rows.select_related("entity").order_by("position")


def rank_history(entity: Entity, editions: Iterable[Edition]) -> list[Standing]:
    """Its row in each of these editions that ranks it, oldest first."""
    by_id = {edition.pk: edition for edition in editions}
    rows = list(entity.standings.filter(edition__in=by_id))
    for row in rows:
        row.edition = by_id[row.edition_id]
    return sorted(rows, key=lambda row: (row.edition.year, row.edition_id))


def live_standings(entities: Iterable[Entity]) -> dict[int | None, Standing]:
    """The live row of each of these entities that has one, by the entity's id."""
    rows = Standing.objects.filter(
        entity__in=[entity.pk for entity in entities], edition__in=Edition.objects.live()
    )
    return {row.entity_id: row for row in rows}
