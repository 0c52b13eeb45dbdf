"""A page of a ranking or list: rendered once, and served as bytes until its category changes."""

from hashlib import blake2b
from typing import Any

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
from rankings.api.views.lookups import no_such_category, no_such_list
from rankings.caching.results import cached
from rankings.forms.filters import fact_parameters, read_conditions
from rankings.models import Category, Edition
from rankings.queries.catalogue.filters import Filters, facts_to_filter_by
from rankings.queries.outline import Outline, outline_of
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.selection import select
from rankings.queries.publishing.standings import standings_of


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

    def editions(self, outline: Outline) -> CategoryEditions:
        if editions := outline.editions(self.kwargs.get("list_slug", "")):
            return editions
        raise no_such_list(outline.category.slug)

    def edition(self, editions: CategoryEditions) -> Edition:
        return editions.default

    def check_query(self) -> None:
        """Left to `render`: an address that is cached has been checked."""

    @property
    def cache_key(self) -> str:
        return self.request.build_absolute_uri()

    def get(self, request: Request, slug: str, **kwargs: Any) -> HttpResponseBase:
        etag, body = self.render(outline=_find_outline(slug))
        headers = {"ETag": etag, "Cache-Control": "no-cache"}
        page = HttpResponse(body, content_type="application/json", headers=headers)
        answer = get_conditional_response(request._request, etag, response=page) or page
        if answer.status_code == 412:
            return error_response(412, "precondition_failed", "The page fails your If-Match.")
        return answer

    @cached(most=100)
    def render(self, *, outline: Outline) -> tuple[str, bytes]:
        editions, paging = self.editions(outline), KeysetPagination()
        # Later pages keep to the first one's edition, or rows would move between them.
        cursor = paging.read_cursor(self)
        edition = _pinned(editions, cursor.pin) if cursor else self.edition(editions)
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
            # Its rows may have gone with it just now.
            _pinned(self.editions(_find_outline(outline.category.slug)), edition.pk)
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


def _find_outline(slug: str) -> Outline:
    try:
        return outline_of(slug)
    except Category.DoesNotExist:
        raise no_such_category() from None


def _pinned(editions: CategoryEditions, pk: int | None) -> Edition:
    """Whatever its status. A live ranking is gone once it has been replaced twice."""
    if edition := next((each for each in editions.stored if each.pk == pk), None):
        return edition
    raise Gone("The live ranking has moved on since your first page. Start from there again.")
