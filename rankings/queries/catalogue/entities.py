"""Entities by their ids, for pages."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef

from rankings.models import Category, Claim, Entity
from rankings.queries.outline import Outline, outline_of
from reviewsite.compiled import Rows, compiled_once


def entity_to_show(pk: int) -> tuple[Entity, Outline] | None:
    """With `is_claimed`, and the outline whose category it shares. A merged one is not followed."""
    if not (entity := _entity.first(pk)):
        return None
    try:
        outline = outline_of(entity.category_id)
    except Category.DoesNotExist:
        return None
    entity.category = outline.category
    return entity, outline


def entity_names(ids: Collection[int], *, with_category: bool = False) -> list[Entity]:
    """In that order, with only what a link to each needs."""
    found = {entity.pk: entity for entity in _names(ids, with_category=with_category)}
    return [found[pk] for pk in ids if pk in found]


@compiled_once
def entity_by_id(pk: int) -> Rows:
    """With a category of its own, which may be changed."""
    return Entity.objects.filter(pk=pk).select_related("category")


@compiled_once
def _entity(pk: int) -> Rows:
    claims = Claim.objects.approved().filter(entity=OuterRef("pk"))
    return Entity.objects.filter(pk=pk).annotate(is_claimed=Exists(claims))


@compiled_once
def _names(ids: Collection[int], *, with_category: bool) -> Rows:
    shown = "category", "name", "search_name", "city", "region", "closed_since", "locked"
    entities = Entity.objects.filter(pk__in=ids)
    if not with_category:
        return entities.only(*shown)
    words = [f"category__{name}" for name in ("singular", "year_starts", "are_people")]
    return entities.select_related("category").only(*shown, *words)
