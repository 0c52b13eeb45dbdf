"""A category's rankings, and its entities that have no review yet."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.results import cached
from rankings.downloads import csv_download
from rankings.models import Category, Edition
from rankings.queries.catalogue.places import unreviewed_entities
from rankings.queries.publishing.editions import CategoryEditions, editions_of
from rankings.queries.publishing.selection import select
from rankings.queries.publishing.years import PastYears
from rankings.queries.stamps import category_stamp
from rankings.services.imports.exports import export_edition
from rankings.services.imports.selected_rows import only_selected
from rankings.views.pages import Content, show_shared
from rankings.views.parameters import (
    number_of,
    page_address,
    page_of,
    query_string,
    rows_of,
)
from rankings.views.public.filters import FilterForm, FilterQuery, filter_form, with_tidy_filters
from rankings.years import current_year

PAGE_SIZE = 50
_YEARS_IN_SIGHT = 3


class _Asked(NamedTuple):
    """A listing's query string, as it was typed."""

    filters: FilterQuery
    page: int | None


@require_safe
@with_tidy_filters
def ranking(request: HttpRequest, slug: str, **which: int) -> HttpResponse:
    """`which` is empty for the default edition, or has `live`, or a `year` and its `revision`."""
    if which == {"year": current_year()}:
        query = query_string(dict(request.GET.lists()))
        return redirect(reverse("ranking-live", args=[slug]) + query)
    return show_shared(request, _ranking_page(slug, which, _asked(request)))


@require_safe
def unreviewed(request: HttpRequest, slug: str) -> HttpResponse:
    return show_shared(request, _unreviewed(slug, _asked(request)))


@require_safe
def download(request: HttpRequest, slug: str, **which: int) -> HttpResponseBase:
    category = _find_category(slug)
    if (edition := _addressed(editions_of(category), **which)) is None:
        raise Http404
    form = filter_form(category, FilterQuery.of(request))
    if form.problems:  # The page says what they are.
        return ranking(request, slug, **which)
    name = "live" if edition.is_live else f"{edition.year}-revision-{edition.revision}"
    table = export_edition(edition)
    if form.filters:
        name, table = f"{name}-filtered", only_selected(table, select(edition, form.filters))
    return csv_download(f"{slug}-{name}.csv", *table)


def _addressed(editions: CategoryEditions, live: int = False, **which: int) -> Edition | None:
    if which:
        return editions.find(**which)
    return editions.live if live else editions.default


def _asked(request: HttpRequest) -> _Asked:
    return _Asked(FilterQuery.of(request), number_of(request, "page"))


def _find_category(slug: str) -> Category:
    return get_object_or_404(Category.objects.select_related("state"), slug=slug)


@cached(depends_on=lambda slug, which, asked: category_stamp(slug), most=150)
def _ranking_page(slug: str, which: dict[str, int], asked: _Asked) -> Content:
    category = _find_category(slug)
    editions = editions_of(category)
    if edition := _addressed(editions, **which):
        return _ranking(edition, editions, filter_form(category, asked.filters), asked.page)
    if "revision" in which:
        raise Http404
    return _no_edition(editions, which["year"])


def _ranking(
    edition: Edition, editions: CategoryEditions, form: FilterForm, number: int | None
) -> Content:
    category, place, selection = edition.category, form.place, select(edition, form.filters)
    page = page_of(number, rows=len(selection), size=PAGE_SIZE)
    rows = [] if form.problems else selection.rows(rows_of(page))

    words = {"plural": category.plural, "place": place, "year": edition.year}
    heading = (_("Best %(plural)s in %(place)s") if place.chosen else _("Best %(plural)s")) % words
    when = _("live ranking") if edition.is_live else edition.year
    path = edition.get_absolute_url()
    context = {
        "category": category,
        "edition": edition,
        "in_force": editions.find(edition.year),
        "recent": editions.in_force[:_YEARS_IN_SIGHT],
        "earlier": editions.in_force[_YEARS_IN_SIGHT:],
        "form": form,
        "parameters": form.parameters,
        "heading": heading,
        "path": path,
        "page": page,
        "rows": rows,
    }
    return Content(
        render_to_string("rankings/ranking.html", context),
        title=f"{heading}, {when}",
        description=_("%(heading)s, ranked from people’s reviews by a formula you can check.")
        % {"heading": heading},
        address=page_address(path, page, form.parameters),
        is_indexed=bool(rows) and edition in editions.in_force and not form.filters.conditions,
        status=400 if form.problems else 200,
    )


def _no_edition(editions: CategoryEditions, year: int) -> Content:
    category = editions.category
    words = {"year": year, "plural": category.plural}
    title = _("There is no %(year)s ranking of %(plural)s") % words
    context = {
        "heading": title,
        "year": year,
        "editions": editions.in_force,
        "withdrawn": editions.withdrawn(year),
        "is_closing": year == PastYears(category).closing,
    }
    html = render_to_string("rankings/no_edition.html", context)
    return Content(html, title, title, category.get_absolute_url(), is_indexed=False, status=404)


@cached(depends_on=lambda slug, asked: category_stamp(slug), most=20)
def _unreviewed(slug: str, asked: _Asked) -> Content:
    category = _find_category(slug)
    form = filter_form(category, asked.filters, by_facts=False)
    page = Paginator(unreviewed_entities(category, form.place), PAGE_SIZE).get_page(asked.page)
    heading = _("%(name)s with no reviews yet") % {"name": category.name}
    path = reverse("unreviewed", args=[category.slug])
    context = {
        "category": category,
        "form": form,
        "parameters": form.parameters,
        "heading": heading,
        "path": path,
        "page": page,
    }
    return Content(
        render_to_string("rankings/unreviewed.html", context),
        title=heading,
        description=_("Know one of these %(plural)s? Write its first review.")
        % {"plural": category.plural},
        address=page_address(path, page, form.parameters),
    )
