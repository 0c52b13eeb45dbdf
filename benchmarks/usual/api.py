"""A ranking in the API."""

from rest_framework import pagination, permissions, serializers, viewsets

from benchmarks.usual.views import find_edition
from rankings.models import Entity, Standing


class EntitySerializer(serializers.ModelSerializer):
    class Meta:
        model = Entity
        fields = ["id", "external_id", "name", "city", "region"]


class StandingSerializer(serializers.ModelSerializer):
    entity = EntitySerializer()

    class Meta:
        model = Standing
        fields = ["rank", "score", "low", "high", "mean", "reviews", "previous_rank", "entity"]


class Pages(pagination.PageNumberPagination):
    page_size = 50


class StandingViewSet(viewsets.ModelViewSet):
    serializer_class = StandingSerializer
    pagination_class = Pages
    permission_classes = [permissions.AllowAny]

    def get_queryset(self):
        return find_edition(**self.kwargs).standings.select_related("entity").order_by("position")
