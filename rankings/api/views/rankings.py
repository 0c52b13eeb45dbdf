"""A page of a ranking. It is rendered once, and served as bytes until its category changes."""

from hashlib import blake2b
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.exceptions import NotFound
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from rankings.api.errors import Gone, error_response
from rankings.api.paging import KeysetPagination
from rankings.api.serializers.rankings import PlaceQuery, RankingRowSerializer, RankingSerializer
from rankings.api.views.base import PublicEndpoint
from rankings.api.views.lookups import find_category
from rankings.caching.results import cached
from rankings.models import Category, Edition
from rankings.queries.publishing.editions import CategoryEditions, edition_by_id, editions_of
from rankings.queries.publishing.standings import standings_of
from rankings.queries.stamps import category_stamp


class Ranking(PublicEndpoint):
    """Read the ranking that the site shows first.

    That is the latest edition, or the live ranking until an edition holds half of its reviews.
    """

    query_serializer = PlaceQuery
    serializer_class = RankingSerializer
    also_answers = (304, 410)

    def edition(self, editions: CategoryEditions) -> Edition:
        return editions.default

    def check_query(self) -> None:
        """Left to `render`: an address that is cached has been checked."""

    @property
    def cache_key(self) -> str:
        return self.request.build_absolute_uri()

    def get(self, request: Request, slug: str, **kwargs: Any) -> HttpResponseBase:
        etag, body = self.render(slug)
        headers = {"ETag": etag, "Cache-Control": "no-cache"}
        page = HttpResponse(body, content_type="application/json", headers=headers)
        answer = get_conditional_response(request._request, etag, response=page) or page
        if answer.status_code == 412:
            return error_response(412, "precondition_failed", "The page fails your If-Match.")
        return answer

    @cached(depends_on=lambda self, slug: category_stamp(slug), most=100)
    def render(self, slug: str) -> tuple[str, bytes]:
        category, paging = find_category(slug), KeysetPagination()
        # Later pages keep to the first one's edition, or rows would move between them.
        cursor = paging.read_cursor(self)
        edition = _pinned(category, cursor.pin) if cursor else self.edition(editions_of(category))
        paging.pin = edition.pk
        place = {name: self.query.get(name, "") for name in ("region", "city")}
        standings = RankingRowSerializer.columns(standings_of(edition, **place))
        rows = paging.paginate_queryset(standings, self.request, self)
        if not rows:
            _pinned(category, edition.pk)  # Its rows may have gone with it just now.
        page = {"edition": edition, "next": paging.next, "results": rows}
        body = JSONRenderer().render(self.get_serializer(page).data)
        return f'"{blake2b(body, digest_size=16).hexdigest()}"', body


class LiveRanking(Ranking):
    """Read the live ranking.

    It is this year's, provisional, and follows new reviews.
    """

    def edition(self, editions: CategoryEditions) -> Edition:
        return editions.live


class YearRanking(Ranking):
    """Read one year's ranking."""

    def edition(self, editions: CategoryEditions) -> Edition:
        year = self.kwargs["year"]
        if edition := editions.find(year):
            return edition
        if withdrawn := editions.withdrawn(year):
            raise NotFound(f"This year's edition was withdrawn: {withdrawn.withdrawal}")
        raise NotFound("This year has no edition. A year that has not ended is at ../live/.")


class RevisionRanking(Ranking):
    """Read one revision of a year's ranking, even if it was corrected or withdrawn."""

    def edition(self, editions: CategoryEditions) -> Edition:
        if edition := editions.find(self.kwargs["year"], self.kwargs["revision"]):
            return edition
        raise NotFound("This year has no such revision.")


def _pinned(category: Category, pk: int | None) -> Edition:
    if edition := edition_by_id(category, pk):
        return edition
    raise Gone("The live ranking has moved on since your first page. Start from there again.")
