from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.analyses.comparison import compare, comparison_data
from rankings.api.parsing import validated
from rankings.api.serializers.comparison import ComparisonQuery, ComparisonSerializer
from rankings.api.serializers.entities import EntitySerializer, EntityValuesSerializer, ExternalId
from rankings.api.views.base import StaffEndpoint
from rankings.api.views.lookups import find_category
from rankings.forms.analysis import ComparisonForm
from rankings.queries.analysis.study import load_study
from rankings.services.catalogue.entity_sync import sync_entity


class EntityByOwnId(StaffEndpoint):
    serializer_class = EntitySerializer
    also_answers = (409,)

    @extend_schema(
        request=EntityValuesSerializer, responses={201: EntitySerializer, 200: EntitySerializer}
    )
    def put(self, request: Request, slug: str, external_id: str) -> Response:
        """Add or update an entity by your own id.

        Needs `rankings.add_entity` or `rankings.change_entity`. Sending what is already stored
        changes nothing. The fields in the answer's `from_representative` were left as they are.
        """
        return self._sync(slug, external_id, may_add=True)

    @extend_schema(request=EntityValuesSerializer)
    def patch(self, request: Request, slug: str, external_id: str) -> Response:
        """Update an entity by your own id, without repeating its name.

        Needs `rankings.change_entity`.
        """
        return self._sync(slug, external_id, may_add=False)

    def _sync(self, slug: str, external_id: str, *, may_add: bool) -> Response:
        category = find_category(slug)
        own_id = validated(ExternalId(data={"external_id": external_id}))
        exists = category.entities.filter(**own_id).exists()
        self.require("rankings.add_entity" if may_add and not exists else "rankings.change_entity")
        if not (exists or may_add):
            raise NotFound("No entity in this category has this id. PUT adds one.")
        values = self.body(EntityValuesSerializer)
        entity, created = sync_entity(category=category, values=values, by=self.user, **own_id)
        return self.reply(entity, created=created)


class MethodComparison(StaffEndpoint):
    query_serializer = ComparisonQuery
    serializer_class = ComparisonSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Compare the ranking methods.

        Needs `rankings.compare_methods`. It works from today's visible reviews, and stores nothing.
        """
        self.require("rankings.compare_methods")
        category = find_category(slug)
        settings = ComparisonForm(self.query, category.calendar).given()
        return self.reply(comparison_data(compare(load_study(category), **settings)))
