"""Editions and their rows, as the public reads them."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import QuerySet, Window
from django.db.models.functions import Rank

from rankings.models import Category, Edition, Entity, Standing

# Raw, because it is all that a remembered page asks, and the ORM would double that page's time.
_STAMP = """
    SELECT MAX(state.entities_version), MAX(edition.id), MAX(published_at), MAX(withdrawn_at)
    FROM rankings_category AS category
    JOIN rankings_categorystate AS state ON state.category_id = category.id
    JOIN rankings_edition AS edition ON edition.category_id = category.id
    WHERE category.slug = %s
"""


def editions_stamp(slug: str) -> tuple[object, ...]:
    """A value that changes whenever any of the category's editions or names does."""
    with connection.cursor() as cursor:
        cursor.execute(_STAMP, [slug])
        return tuple(cursor.fetchone())


def standing_editions(category: Category) -> list[Edition]:
    """The live ranking, then each published year from the latest back."""
    editions = category.editions.live() | category.editions.published()
    ordered = editions.select_related("methodology").order_by("-year")
    return sorted(ordered, key=lambda edition: not edition.is_live)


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


def rank_history(entity: Entity) -> QuerySet[Standing]:
    """Its row in each published year and in the live ranking, oldest first."""
    editions = Edition.objects.live() | Edition.objects.published()
    rows = entity.standings.filter(edition__in=editions.filter(category=entity.category_id))
    return rows.select_related("edition").order_by("edition__year", "edition_id")


def live_standings(entities: Iterable[Entity]) -> dict[int | None, Standing]:
    """The live row of each of these entities that has one, by the entity's id."""
    rows = Standing.objects.filter(
        entity__in=[entity.pk for entity in entities], edition__in=Edition.objects.live()
    )
    return {row.entity_id: row for row in rows}
