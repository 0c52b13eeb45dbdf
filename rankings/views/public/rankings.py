"""A category's star ranking and its lists, and its entities that have no review yet."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.html import render_packed
from rankings.caching.results import cached
from rankings.queries.catalogue.places import unreviewed_entities
from rankings.queries.outline import Outline
from rankings.queries.publishing.points import idle_factors
from rankings.queries.publishing.recipes import factors_of
from rankings.queries.publishing.regions import waiting_places
from rankings.queries.publishing.selection import select
from rankings.views.pages import Content, show_shared
from rankings.views.parameters import page_address
from rankings.views.public.boards import boards_of
from rankings.views.public.filters import filter_form, with_tidy_filters
from rankings.views.public.listing import (
    PAGE_SIZE,
    Asked,
    Which,
    editions_in,
    find_edition,
    find_outline,
    is_this_year,
    listing_context,
    no_edition,
    to_live,
    unknown_place,
)
from rankings.views.public.ticks import carrying_ticks, compare_bar
from rankings.wording.headings import description_of, heading_of, title_of_page


@require_safe
@carrying_ticks
@with_tidy_filters
def ranking(request: HttpRequest, slug: str, list_slug: str = "", **which: int) -> HttpResponse:
    outline = find_outline(slug)
    if is_this_year(outline.category, which):
        return to_live(request, "ranking-live", editions_in(outline, list_slug).series)
    return show_shared(request, _ranking(outline, list_slug, which, Asked.of(request)))


@require_safe
@carrying_ticks
def unreviewed(request: HttpRequest, slug: str) -> HttpResponse:
    return show_shared(request, _unreviewed(slug, Asked.of(request), outline=find_outline(slug)))


def _stamp(outline: Outline, list_slug: str, which: Which, asked: Asked) -> object:
    """A published edition's page shows nothing live, unless it is empty, as after a filter."""
    edition = find_edition(editions_in(outline, list_slug), which)
    is_settled = edition and edition.ranked and not edition.is_live and not any(asked.filters)
    return (outline.settled, edition) if is_settled else outline


@cached(depends_on=_stamp, most=300)
def _ranking(outline: Outline, list_slug: str, which: Which, asked: Asked) -> Content:
    editions = editions_in(outline, list_slug)
    if (edition := find_edition(editions, which)) is None:
        return no_edition(editions, which)
    form = filter_form(editions.category, asked.filters)
    is_bare = not (list_slug or which or edition.ranked or form.filters or form.problems)
    if is_bare and (overview := _overview(outline)):
        return overview
    context = listing_context(editions, select(edition, form.filters), form, asked)
    context["heading"] = heading = heading_of(editions.series, str(form.place))
    if edition.recipe:
        context["factors"] = factors = factors_of(edition.recipe)
        context["idle_factors"] = idle_factors(edition, factors, context["rows"])
    template = "lists/list.html" if edition.recipe else "rankings/ranking.html"
    is_listed = bool(context["rows"]) and edition in editions.in_force
    return Content(
        render_packed(template, context),
        title=title_of_page(heading, edition),
        description=description_of(heading, editions.series),
        address=page_address(context["path"], context["page"], form.parameters),
        is_indexed=is_listed and not form.filters.conditions,
        status=400 if form.problems else 200,
    )


def _overview(outline: Outline) -> Content | None:
    """Its lists, which stand in for a star ranking that is still empty."""
    category, lists = outline.category, [each.default for each in outline.lists_with_rows]
    if not lists:
        return None
    heading = heading_of(category, "")
    context = {"category": category, "heading": heading, "boards": boards_of(lists)}
    html = render_to_string("lists/overview.html", context)
    description = description_of(heading, lists[0].series)
    return Content(html, heading, description, category.get_absolute_url())


@cached(most=20)
def _unreviewed(slug: str, asked: Asked, *, outline: Outline) -> Content:
    category, editions = outline.category, outline.stars
    form = filter_form(category, asked.filters, by_facts=False)
    page = Paginator(unreviewed_entities(category, form.place), PAGE_SIZE).get_page(asked.page)
    heading = _("%(name)s with no reviews yet") % {"name": category.name}
    path = reverse("unreviewed", args=[category.slug])
    context = {
        "category": category,
        "series": category,
        "form": form,
        "parameters": form.parameters,
        "filter_query": form.query,
        "heading": heading,
        "path": path,
        "page": page,
        "offer": waiting_places(editions.live, region=form.place.region),
        **unknown_place(category, form.place),
        **compare_bar(editions.default, asked.ticks),
    }
    return Content(
        render_to_string("rankings/unreviewed.html", context),
        title=heading,
        description=_("Know one of these %(plural)s? Write the first review.")
        % {"plural": category.plural},
        address=page_address(path, page, form.parameters),
    )
