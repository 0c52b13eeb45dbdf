"""The rows of editions, as the public reads them."""

from collections.abc import Iterable

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank

from rankings.models import Edition, Entity, Standing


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
