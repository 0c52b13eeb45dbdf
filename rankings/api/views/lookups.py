"""From the names in an address to the things that the public may see."""

from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from rankings.api.errors import NO_FIELD, Moved
from rankings.models import Category, Entity, RankedList, Review
from rankings.queries.catalogue.entities import entity_by_id


def find_category(slug: str, *, field: str = NO_FIELD) -> Category:
    if category := Category.objects.filter(slug=slug).first():
        return category
    raise no_such_category(field)


def no_such_category(field: str = NO_FIELD) -> NotFound:
    return NotFound({field: "No category has this slug. /api/v1/categories/ lists them."})


def find_list(slug: str, list_slug: str) -> RankedList:
    if ranked_list := find_category(slug).lists.filter(slug=list_slug).first():
        return ranked_list
    raise no_such_list(slug)


def no_such_list(slug: str) -> NotFound:
    return NotFound(f"No list has this slug. /api/v1/categories/{slug}/lists/ lists them.")


def find_entity(request: Request, pk: int) -> Entity:
    entity: Entity | None = entity_by_id.first(pk)
    if entity is None:
        raise NotFound("No entity has this id.")
    if entity.merged_into_id:
        _, _, rest = request.get_full_path().partition("/entities/")
        path = f"/api/v1/entities/{entity.merged_into_id}/{rest.partition('/')[2]}"
        raise Moved("It was merged into another entity.", request.build_absolute_uri(path))
    return entity


def find_review(pk: int) -> Review:
    if review := Review.objects.visible().with_authors().filter(pk=pk).first():
        return review
    raise NotFound("No visible review has this id.")
