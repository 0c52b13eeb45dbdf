from collections.abc import Iterable
from typing import Any, cast

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.paging import KeysetPagination
from rankings.api.serializers.entities import (
    EntityDetailSerializer,
    EntityQuery,
    ListedEntitySerializer,
)
from rankings.api.views.base import Listing, PublicEndpoint, WithAttributes
from rankings.api.views.lookups import find_category, find_entity
from rankings.models import Category, Entity
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.queries.catalogue.places import Place, located_in
from rankings.queries.outline import outline_of
from rankings.queries.publishing.history import live_standings, rank_history, side_by_side
from rankings.queries.reviews.scores import current_score, question_scores
from rankings.queries.reviews.tallies import HAS_REVIEWS
from rankings.queries.search.entities import search_entities


class SearchPagination(KeysetPagination):
    corrected = ""

    def get_paginated_response(self, data: Any) -> Response:
        response = super().get_paginated_response(data)
        if self.corrected:
            response.data["corrected"] = self.corrected
        return response

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        page["properties"]["corrected"] = {
            "type": "string",
            "example": "elm college",
            "description": "What `q` was taken for. Only there if nothing matched it as it was.",
        }
        return page


class Entities(Listing, PublicEndpoint):
    """List, search and filter entities.

    A search gives the best match first. For the order of scores, read a ranking.
    """

    query_serializer = EntityQuery
    serializer_class = ListedEntitySerializer
    pagination_class = SearchPagination

    def get_queryset(self) -> QuerySet[Entity]:
        query = self.query
        entities = Entity.objects.listed().order_by("pk")
        categories: Iterable[Category] = Category.objects.select_related("state")
        category = None
        if "category" in query:  # In the order of the category's index.
            category = find_category(query["category"], field="category")
            entities = entities.filter(category=category).order_by("external_id")
            categories = [category]
        place = Place(query.get("region", ""), query.get("city", ""))
        entities = entities.filter(located_in(place, categories))
        if "external_id" in query:
            entities = entities.filter(external_id=query["external_id"])
        if "reviewed" in query:
            entities = entities.filter(HAS_REVIEWS if query["reviewed"] else ~HAS_REVIEWS)
        if "q" in query:
            among = (
                entities if query.keys() & {"region", "city", "external_id", "reviewed"} else None
            )
            found = search_entities(query["q"], category=category, among=among)
            entities = found.entities
            cast(SearchPagination, self.paginator).corrected = found.corrected
        return entities.select_related("category")

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = super().paginate_queryset(queryset) or []
        live = live_standings(page)
        return [WithAttributes(entity, live=live.get(entity.pk)) for entity in page]


class OneEntity(PublicEndpoint):
    serializer_class = EntityDetailSerializer
    also_answers = (308,)

    def get(self, request: Request, id: int) -> Response:
        """Read an entity, with its score, interval, histogram, rank history, grades and facts."""
        entity = find_entity(request, id)
        outline = outline_of(entity.category_id)
        editions, lists = outline.stars, [each.default for each in outline.lists_with_rows]
        questions = question_scores([entity], outline.questions, editions.live)
        score = current_score(entity, editions.live)
        history = rank_history(entity, editions.in_force)
        histogram = score.histogram if score else [0] * 5
        return self.reply(
            WithAttributes(
                entity,
                now=score,
                review_count=sum(histogram),
                histogram={str(stars): count for stars, count in enumerate(histogram, 1)},
                live=next((row for row in history if row.edition.is_live), None),
                history=history,
                grades=[row for _edition, [row] in side_by_side([entity], lists) if row],
                questions=[
                    WithAttributes(question, now=own, answer_count=own.reviews if own else 0)
                    for question, (own,) in questions.items()
                ],
                facts=fact_records([entity], outline.facts)[0],
            )
        )
