"""What the pages of a star ranking, of a list and of one's own weights have in common."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from rankings.models import Category, Edition, Series
from rankings.models.ranked_list import slugs_of
from rankings.queries.catalogue.places import Place, found_elsewhere
from rankings.queries.outline import Outline, outline_of
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.regions import ranked_places
from rankings.queries.publishing.selection import Selection, select
from rankings.queries.publishing.years import PastYears
from rankings.views.pages import Content
from rankings.views.parameters import number_of, page_of, query_string, rows_of
from rankings.views.public.filters import FilterForm, FilterQuery
from rankings.views.public.ticks import compare_bar, ticks_of

PAGE_SIZE = 50
_YEARS_IN_SIGHT = 3

# Empty for the default edition, or with `live`, or with a `year` and perhaps its `revision`.
Which = Mapping[str, int]


class Asked(NamedTuple):
    """A listing's query string, as it was typed."""

    filters: FilterQuery
    page: int | None
    ticks: tuple[int, ...]

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(FilterQuery.of(request), number_of(request, "page"), ticks_of(request))


def find_outline(slug: str) -> Outline:
    try:
        return outline_of(slug)
    except Category.DoesNotExist:
        raise Http404 from None


def editions_in(outline: Outline, list_slug: str) -> CategoryEditions:
    if editions := outline.editions(list_slug):
        return editions
    raise Http404


def find_editions(slug: str, list_slug: str) -> CategoryEditions:
    return editions_in(find_outline(slug), list_slug)


def find_edition(editions: CategoryEditions, which: Which) -> Edition | None:
    if "year" in which:
        return editions.find(which["year"], which.get("revision"))
    return editions.live if which else editions.default


def is_this_year(category: Category, which: Which) -> bool:
    return which == {"year": category.calendar.current_year}


def to_live(request: HttpRequest, name: str, series: Series) -> HttpResponse:
    """Where this year's address leads, until the year has an edition."""
    return redirect(reverse(name, args=slugs_of(series)) + query_string(dict(request.GET.lists())))


def listing_context(
    editions: CategoryEditions, selection: Selection, form: FilterForm, asked: Asked
) -> dict[str, Any]:
    """For `rankings/ranking.html` and what extends it, but for the `heading`."""
    edition = selection.edition
    page = page_of(asked.page, rows=len(selection), size=PAGE_SIZE)
    rows = [] if form.problems else selection.rows(rows_of(page))
    elsewhere = set(asked.ticks) - {row.entity.pk for row in rows if row.entity}
    return {
        "category": editions.category,
        "series": editions.series,
        "edition": edition,
        "in_force": editions.find(edition.year),
        "recent": editions.in_force[:_YEARS_IN_SIGHT],
        "earlier": editions.in_force[_YEARS_IN_SIGHT:],
        "form": form,
        "parameters": form.parameters,
        "filter_query": query_string(form.parameters | dict.fromkeys(form.kept)),
        "path": edition.get_absolute_url(),
        "page": page,
        "rows": rows,
        "ticks": asked.ticks,
        **compare_bar(edition, elsewhere),
        "offer": ranked_places(edition, region=form.place.region),
        **({} if len(selection) or not form.filters else _leads(editions, form)),
    }


def _leads(editions: CategoryEditions, form: FilterForm) -> dict[str, Any]:
    """Where to go when the filters leave no row."""
    return {
        **unknown_place(editions.category, form.place),
        "in_live": len(select(editions.live, form.filters)),
    }


def unknown_place(category: Category, place: Place) -> dict[str, Any]:
    """For `rankings/unknown_place.html`, which is to be shown if `is_unknown`."""
    elsewhere = found_elsewhere(category, place)
    return {"is_unknown": elsewhere is not None, "elsewhere": elsewhere}


def no_edition(editions: CategoryEditions, which: Which) -> Content:
    if "revision" in which:
        raise Http404
    series, year = editions.series, which["year"]
    label = series.calendar.label(year)
    if editions.ranked_list:
        title = _("There is no %(year)s edition of %(list)s") % {"year": label, "list": series}
    else:
        words = {"year": label, "plural": editions.category.plural}
        title = _("There is no %(year)s ranking of %(plural)s") % words
    context = {
        "heading": title,
        "year": label,
        "editions": editions.in_force,
        "withdrawn": editions.withdrawn(year),
        "is_closing": year == PastYears(series).closing,
    }
    html = render_to_string("rankings/no_edition.html", context)
    return Content(html, title, title, series.get_absolute_url(), is_indexed=False, status=404)
