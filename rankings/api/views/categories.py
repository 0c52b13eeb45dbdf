from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.serializers.categories import (
    CategoryDetailSerializer,
    CategorySerializer,
    MethodologyStatusSerializer,
)
from rankings.api.serializers.rankings import EditionSerializer
from rankings.api.views.base import Listing, PublicEndpoint, WithAttributes
from rankings.api.views.lookups import find_category
from rankings.models import Category, Edition, Methodology
from rankings.queries.publishing.editions import edition_history
from rankings.queries.publishing.methodologies import current_with_status, methodology_history


class Categories(Listing, PublicEndpoint):
    """List the categories."""

    serializer_class = CategorySerializer
    queryset = Category.objects.order_by("name", "pk")


class OneCategory(PublicEndpoint):
    serializer_class = CategoryDetailSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Read a category, with this year's methodology."""
        category = find_category(slug)
        return self.reply(WithAttributes(category, methodology=current_with_status(category)))


class Methodologies(Listing, PublicEndpoint):
    """List every version of a category's methodology.

    The newest comes first. A year uses the version with the latest `from_year` not after it,
    of those that are neither replaced nor cancelled.
    """

    serializer_class = MethodologyStatusSerializer

    def get_queryset(self) -> QuerySet[Methodology]:
        return methodology_history(find_category(self.kwargs["slug"]))


class Editions(Listing, PublicEndpoint):
    """List a category's editions and their revisions.

    The latest comes first. Of a year's revisions, the one in force has the status `published`.
    """

    serializer_class = EditionSerializer

    def get_queryset(self) -> QuerySet[Edition]:
        return edition_history(find_category(self.kwargs["slug"]))
