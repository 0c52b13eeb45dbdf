"""A category's rankings, and its entities that have no review yet."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.fragments import remembered
from rankings.caching.stamps import editions_stamp
from rankings.downloads import csv_download
from rankings.models import Category, Edition
from rankings.queries.catalogue.places import (
    PlaceFilter,
    choose_place,
    cities_by_region,
    unreviewed_entities,
)
from rankings.queries.publishing.standings import (
    default_edition,
    standing_editions,
    standings_of,
    with_local_ranks,
)
from rankings.queries.publishing.years import closing_year
from rankings.services.imports.exports import export_edition
from rankings.views.pages import Content, show_shared
from rankings.views.parameters import (
    number_of,
    page_address,
    page_of,
    query_string,
    rows_of,
    text_of,
)
from rankings.years import current_year

PAGE_SIZE = 50
_YEARS_IN_SIGHT = 3


@require_safe
def ranking(request: HttpRequest, slug: str, **which: int) -> HttpResponse:
    """`which` is empty for the default edition, or has `live`, or a `year` and its `revision`."""
    if which == {"year": current_year()}:
        return redirect(reverse("ranking-live", args=[slug]) + query_string(request.GET.dict()))

    def build(category: Category, place: PlaceFilter, number: int | None) -> Content:
        editions = standing_editions(category)
        if edition := _find_edition(category, editions, **which):
            return _ranking(edition, editions, place, number)
        return _no_edition(category, editions, which["year"])

    return _show_listing(request, slug, build)


@require_safe
def unreviewed(request: HttpRequest, slug: str) -> HttpResponse:
    return _show_listing(request, slug, _unreviewed)


@require_safe
def download(request: HttpRequest, slug: str, **which: int) -> StreamingHttpResponse:
    category = get_object_or_404(Category, slug=slug)
    edition = _find_edition(category, standing_editions(category), **which)
    if edition is None:
        raise Http404
    name = "live" if edition.is_live else f"{edition.year}-revision-{edition.revision}"
    return csv_download(f"{slug}-{name}.csv", *export_edition(edition))


def _find_edition(
    category: Category,
    editions: list[Edition],
    *,
    live: int = False,
    year: int | None = None,
    revision: int | None = None,
) -> Edition | None:
    if year is None:
        return editions[0] if live else default_edition(editions)
    if revision is None:
        return next((edition for edition in editions[1:] if edition.year == year), None)
    return get_object_or_404(
        category.editions.on_record().for_showing(), year=year, revision=revision
    )


def _show_listing(
    request: HttpRequest, slug: str, build: Callable[[Category, PlaceFilter, int | None], Content]
) -> HttpResponse:
    region, city = text_of(request, "region"), text_of(request, "city")
    number = number_of(request, "page")

    def content() -> Content:
        category = get_object_or_404(Category.objects.select_related("state"), slug=slug)
        version = (category.pk, category.state.entities_version)
        places = remembered(("places", version), lambda: cities_by_region(category))
        return build(category, choose_place(places, region=region, city=city), number)

    return show_shared(request, (request.path, region, city, number, editions_stamp(slug)), content)


def _ranking(
    edition: Edition, editions: list[Edition], place: PlaceFilter, number: int | None
) -> Content:
    category, standings = edition.category, standings_of(edition, **place.chosen)
    if place.chosen:
        page = page_of(number, rows=standings.count(), size=PAGE_SIZE)
        rows = with_local_ranks(standings)[rows_of(page)]
    else:
        page = page_of(number, rows=edition.ranked, size=PAGE_SIZE)
        rows = standings.filter(position__range=(page.start_index(), page.end_index()))

    words = {"plural": category.plural, "place": place, "year": edition.year}
    heading = (_("Best %(plural)s in %(place)s") if place.chosen else _("Best %(plural)s")) % words
    when = _("live ranking") if edition.is_live else edition.year
    path = edition.get_absolute_url()
    context = _shared_context(category, editions, place, edition) | {
        "heading": heading,
        "path": path,
        "page": page,
        "rows": rows,
        "standing": next((each for each in editions[1:] if each.year == edition.year), None),
        "set_late": edition.methodology.was_set_late_for(edition.year),
    }
    return Content(
        render_to_string("rankings/ranking.html", context),
        title=f"{heading}, {when}",
        description=_("%(heading)s, ranked from people’s reviews by a formula you can check.")
        % {"heading": heading},
        address=page_address(path, page, place.chosen),
        is_indexed=bool(rows) and (edition.is_live or edition.status == Edition.Status.PUBLISHED),
    )


def _no_edition(category: Category, editions: list[Edition], year: int) -> Content:
    withdrawn = category.editions.on_record().filter(year=year).order_by("revision").last()
    context = {"category": category, "editions": editions, "year": year, "withdrawn": withdrawn}
    title = _("There is no %(year)s ranking of %(plural)s") % {
        "year": year,
        "plural": category.plural,
    }
    context["is_closing"] = year == closing_year(category)
    html = render_to_string("rankings/no_edition.html", context | {"heading": title})
    return Content(html, title, title, category.get_absolute_url(), is_indexed=False, status=404)


def _unreviewed(category: Category, place: PlaceFilter, number: int | None) -> Content:
    entities = unreviewed_entities(category, place)
    page = page_of(number, rows=entities.count(), size=PAGE_SIZE)
    heading = _("%(name)s with no reviews yet") % {"name": category.name}
    path = reverse("unreviewed", args=[category.slug])
    context = _shared_context(category, [], place, None) | {
        "heading": heading,
        "path": path,
        "page": page,
        "entities": entities[rows_of(page)],
    }
    return Content(
        render_to_string("rankings/unreviewed.html", context),
        title=heading,
        description=_("Know one of these %(plural)s? Write its first review.")
        % {"plural": category.plural},
        address=page_address(path, page, place.chosen),
    )


def _shared_context(
    category: Category, editions: list[Edition], place: PlaceFilter, shown: Edition | None
) -> dict[str, Any]:
    return {
        "category": category,
        "edition": shown,
        "recent": editions[:_YEARS_IN_SIGHT],
        "earlier": editions[_YEARS_IN_SIGHT:],
        "place": place,
        "parameters": place.chosen,
    }
