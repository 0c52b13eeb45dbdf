"""A page of a ranking or list: rendered once, and served as bytes until its category changes."""

from hashlib import blake2b
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.exceptions import NotFound
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from rankings.api.errors import Gone, error_response
from rankings.api.paging import KeysetPagination
from rankings.api.serializers.rankings import (
    RankingQuery,
    RankingRowSerializer,
    RankingSerializer,
    RowSerializer,
)
from rankings.api.views.base import PublicEndpoint
from rankings.api.views.lookups import find_category
from rankings.caching.results import cached
from rankings.forms.filters import fact_parameters, read_conditions
from rankings.models import Category, Edition, Series
from rankings.queries.catalogue.filters import Filters, facts_to_filter_by
from rankings.queries.publishing.editions import CategoryEditions, edition_by_id, editions_of
from rankings.queries.publishing.methodologies import recipe_terms
from rankings.queries.publishing.selection import select
from rankings.queries.publishing.standings import standings_of
from rankings.queries.stamps import category_stamp


class Ranking(PublicEndpoint):
    """Read the ranking that the site shows first.

    That is the latest edition, or the live ranking until an edition holds half of its reviews.

    Any ranking or list can also be filtered by facts: `fact.SLUG=VALUE`, repeated for any of
    several choices, and `fact.SLUG.min=N` and `fact.SLUG.max=N`.
    """

    query_serializer = RankingQuery
    serializer_class: type[RankingSerializer] = RankingSerializer
    row_serializer: type[RowSerializer] = RankingRowSerializer
    also_answers = (304, 410)

    def series(self) -> Series:
        return find_category(self.kwargs["slug"])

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
        series, paging = self.series(), KeysetPagination()
        # Later pages keep to the first one's edition, or rows would move between them.
        cursor = paging.read_cursor(self)
        edition = _pinned(series, cursor.pin) if cursor else self.edition(editions_of(series))
        paging.pin = edition.pk
        selection = select(edition, self.filters(edition.category))
        standings = self.row_serializer.columns(standings_of(edition))
        # One more than a page, which tells whether there is a next.
        part = selection.after(cursor.after[0] if cursor else 0, self.query["page_size"] + 1)
        local_ranks = selection.local_ranks(part)
        if selection.filters:
            standings = standings.filter(position__in=list(local_ranks))
        rows = paging.paginate_queryset(standings, self.request, self)
        if not rows:
            _pinned(series, edition.pk)  # Its rows may have gone with it just now.
        prefetch_related_objects([edition], *recipe_terms("recipe__"))
        page = {"edition": edition, "next": paging.next, "results": rows}
        context = {**self.get_serializer_context(), "edition": edition, "local_ranks": local_ranks}
        body = JSONRenderer().render(self.get_serializer(page, context=context).data)
        return f'"{blake2b(body, digest_size=16).hexdigest()}"', body

    def filters(self, category: Category) -> Filters:
        given = fact_parameters(self.request.query_params.lists())
        conditions = read_conditions(facts_to_filter_by(category), given) if given else ()
        return Filters(self.query.get("region", ""), self.query.get("city", ""), conditions)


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


def _pinned(series: Series, pk: int | None) -> Edition:
    if edition := edition_by_id(series, pk):
        return edition
    raise Gone("The live ranking has moved on since your first page. Start from there again.")
