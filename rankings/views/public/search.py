"""Search results, and suggestions while typing."""

from collections.abc import Container

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Category, Entity
from rankings.queries.catalogue.entities import entity_names
from rankings.queries.publishing.history import live_standings
from rankings.queries.search.entities import MOST_RESULTS, Found, search_entities
from rankings.views.pages import Content, show
from rankings.views.parameters import number_of, page_address, text_of
from reviewsite.compiled import Rows, compiled_once

PAGE_SIZE = 20
_SUGGESTIONS = 7
_MOST_CATEGORIES = 12


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query, slug = text_of(request, "q"), text_of(request, "category")
    categories = _categories()
    chosen = next((category for category in categories if category.slug == slug), None)
    found = search_entities(query, category=chosen)
    page = Paginator(found.ids_in_order(), PAGE_SIZE).get_page(number_of(request, "page"))
    entities = entity_names(list(page), with_category=True)
    standings = live_standings(entities)
    parameters = {"q": query, "category": chosen and chosen.slug}
    context = {
        "query": query,
        "corrected": found.corrected,
        "parameters": parameters,
        "categories": categories[:_MOST_CATEGORIES],
        "chosen": chosen,
        "page": page,
        "is_cut": page.paginator.count == MOST_RESULTS,
        "results": [(entity, standings.get(entity.pk)) for entity in entities],
    }
    content = Content(
        render_to_string("search/results.html", context),
        title=_("Search for “%(query)s”") % {"query": query} if query else _("Search"),
        description=_("Search by name"),
        address=page_address(request.path, page, parameters),
        has_search=True,
        is_indexed=False,
    )
    return show(request, content)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    """The options of the search box's list."""
    slug = text_of(request, "category")
    chosen = next((each for each in _categories() if each.slug == slug), None) if slug else None
    entities = best_of(search_entities(text_of(request, "q"), category=chosen))
    return show_options([(entity, entity.get_absolute_url()) for entity in entities])


def show_options(options: list[tuple[Entity, str]]) -> HttpResponse:
    return HttpResponse(render_to_string("search/suggestions.html", {"options": options}))


def best_of(found: Found, *, but: Container[int] = ()) -> list[Entity]:
    """As many as are suggested."""
    ids = [pk for pk in found.ids_in_order() if pk not in but]
    return entity_names(ids[:_SUGGESTIONS], with_category=True)


@compiled_once
def _categories() -> Rows:
    return Category.objects.all()
