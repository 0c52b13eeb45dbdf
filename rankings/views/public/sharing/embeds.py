"""The top of a ranking or a list, for an iframe. No other page may be framed."""

from typing import Any, NamedTuple, Self

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_exempt

from rankings.caching.results import cached
from rankings.queries.outline import Outline
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.selection import select
from rankings.views.frame import site_frame
from rankings.views.parameters import number_of, text_of
from rankings.views.public.filters import FilterQuery, filter_form
from rankings.views.public.listing import Which, find_edition, find_outline
from rankings.views.public.sharing.responses import Body, for_other_sites
from rankings.wording.badges import edition_in_words
from rankings.wording.headings import heading_of

MOST_ROWS = 100
_USUAL_ROWS = 10


class Table(NamedTuple):
    """What an embed's query string asks for."""

    filters: FilterQuery
    top: int
    is_light: bool

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        top = min(number_of(request, "top") or _USUAL_ROWS, MOST_ROWS)
        return cls(FilterQuery.of(request), top, text_of(request, "theme") == "light")


# Not `frame-ancestors *`, which shuts out a page opened from a file or in a site builder's sandbox.
@csp_replace({"frame-ancestors": None, "script-src": ["'none'"], "form-action": ["'none'"]})
@xframe_options_exempt
@for_other_sites("text/html")
def embed(request: HttpRequest, slug: str, list_slug: str = "", **which: int) -> Body:
    try:
        outline = find_outline(slug)
    except Http404:
        outline = None
    return _embed(slug, list_slug, which, Table.of(request), outline=outline)


def table_context(editions: CategoryEditions, which: Which, table: Table) -> dict[str, Any]:
    """For an embed and its snippet. It has no `edition` if there is none such."""
    form = filter_form(editions.category, table.filters)
    context: dict[str, Any] = {
        "series": editions.series,
        "category": editions.category,
        "form": form,
        "heading": heading_of(editions.series, str(form.place)),
    }
    is_this_year = which == {"year": editions.live.year}
    if (edition := editions.live if is_this_year else find_edition(editions, which)) is None:
        label = editions.category.calendar.label(which["year"])
        return context | {"year": label, "withdrawn": editions.withdrawn(which["year"])}
    selection = select(edition, form.filters)
    return context | {
        "edition": edition,
        "edition_name": edition_in_words(edition),
        "count": len(selection),
        "rows": [] if form.problems else selection.rows(slice(table.top)),
    }


@cached(depends_on=lambda *which: site_frame(), most=100)
def _embed(
    slug: str, list_slug: str, which: Which, table: Table, *, outline: Outline | None
) -> Body:
    editions = outline and outline.editions(list_slug)
    context = table_context(editions, which, table) if editions else {}
    status = 404 if "edition" not in context else 400 if context["form"].problems else 200
    return Body(render_to_string("sharing/embed.html", context | {"table": table}), status)
