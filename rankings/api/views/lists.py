"""A category's lists. Their rows are served by the star ranking's views."""

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.serializers.lists import (
    ListEditionSerializer,
    ListRankingSerializer,
    ListRowSerializer,
    RankedListDetailSerializer,
    RankedListSerializer,
    RecipeStatusSerializer,
)
from rankings.api.views.base import Listing, PublicEndpoint, WithAttributes
from rankings.api.views.lookups import find_category, find_list
from rankings.api.views.rankings import LiveRanking, Ranking, RevisionRanking, YearRanking
from rankings.models import Edition, RankedList, Recipe
from rankings.queries.publishing.editions import edition_history
from rankings.queries.publishing.methodologies import (
    methodology_history,
    recipe_terms,
    timeline_of,
)


class Lists(Listing, PublicEndpoint):
    """List a category's lists."""

    serializer_class = RankedListSerializer

    def get_queryset(self) -> QuerySet[RankedList]:
        return find_category(self.kwargs["slug"]).lists.order_by("position", "pk")


class OneList(PublicEndpoint):
    serializer_class = RankedListDetailSerializer

    def get(self, request: Request, **slugs: str) -> Response:
        """Read a list, with this year's recipe."""
        ranked_list = find_list(**slugs)
        recipe = methodology_history(ranked_list).get(pk=timeline_of(ranked_list).current.pk)
        return self.reply(WithAttributes(ranked_list, recipe=recipe))


class Recipes(Listing, PublicEndpoint):
    """List every version of a list's recipe.

    The newest comes first. A year's version is found as a methodology's is.
    """

    serializer_class = RecipeStatusSerializer

    def get_queryset(self) -> QuerySet[Recipe]:
        return methodology_history(find_list(**self.kwargs))


class ListEditions(Listing, PublicEndpoint):
    """List a list's editions and their revisions."""

    serializer_class = ListEditionSerializer

    def get_queryset(self) -> QuerySet[Edition]:
        return edition_history(find_list(**self.kwargs)).prefetch_related(*recipe_terms("recipe__"))


class ListRanking(Ranking):
    """Read the edition of a list that the site shows first.

    It takes the same filters as the star ranking.
    """

    serializer_class = ListRankingSerializer
    row_serializer = ListRowSerializer


class LiveListRanking(LiveRanking, ListRanking):
    """Read a list's live ranking.

    It is this year's, provisional, and follows new facts and reviews.
    """


class YearListRanking(YearRanking, ListRanking):
    """Read one year's edition of a list."""


class RevisionListRanking(RevisionRanking, ListRanking):
    """Read one revision of a list's year, even if it was corrected or withdrawn."""
