from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.parsing import validated
from rankings.api.serializers.entities import ExternalId
from rankings.api.serializers.facts import (
    EntityFactsSerializer,
    FactDetailsSerializer,
    FactSerializer,
    FactSlug,
    YearValuesSerializer,
)
from rankings.api.views.base import Listing, PublicEndpoint, StaffEndpoint
from rankings.api.views.lookups import find_category
from rankings.models import Fact
from rankings.models.fact import UNDATED
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.services.catalogue.entity_sync import THROUGH_THE_API, entity_by_own_id, sync_fact
from rankings.services.catalogue.fact_values import set_values


class Facts(Listing, PublicEndpoint):
    """List a category's facts.

    An entity's values come with the entity.
    """

    serializer_class = FactSerializer

    def get_queryset(self) -> QuerySet[Fact]:
        return find_category(self.kwargs["slug"]).facts.order_by("position", "pk")


class FactBySlug(StaffEndpoint):
    serializer_class = FactSerializer

    @extend_schema(
        request=FactDetailsSerializer, responses={201: FactSerializer, 200: FactSerializer}
    )
    def put(self, request: Request, slug: str, fact: str) -> Response:
        """Add or update a fact.

        Needs `rankings.add_fact` or `rankings.change_fact`. Sending what is already stored
        changes nothing.
        """
        category = find_category(slug)
        name = validated(FactSlug(data={"slug": fact}))
        exists = category.facts.filter(**name).exists()
        self.require("rankings.change_fact" if exists else "rankings.add_fact")
        values = self.body(FactDetailsSerializer)
        saved, created = sync_fact(category=category, values=values, by=self.user, **name)
        return self.reply(saved, created=created)


class FactValuesByOwnId(StaffEndpoint):
    serializer_class = EntityFactsSerializer
    also_answers = (409,)

    @extend_schema(request=YearValuesSerializer)
    def put(self, request: Request, slug: str, external_id: str) -> Response:
        """Set an entity's values for one year, by your own id.

        Needs `rankings.change_fact`. Sending what is already stored changes nothing.
        """
        self.require("rankings.change_fact")
        category = find_category(slug)
        own_id = validated(ExternalId(data={"external_id": external_id}))
        if (entity := entity_by_own_id(category, **own_id)) is None:
            raise NotFound("No entity in this category has this id.")
        body = self.body(YearValuesSerializer)
        facts = {fact.slug: fact for fact in category.facts.all()}
        if unknown := body["values"].keys() - facts.keys():
            raise ValidationError({"values": f"No fact has the slug {min(unknown)[:50]!r}."})
        year = body["year"] or UNDATED
        values = {(facts[name], year): value for name, value in body["values"].items()}
        set_values(entity, values, by=self.user, how=THROUGH_THE_API)
        return self.reply({"facts": fact_records([entity])[0]})
