"""Search results, and suggestions while typing."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Category, Entity
from rankings.queries.publishing.history import live_standings
from rankings.queries.search.entities import MOST_RESULTS, Found, search_entities
from rankings.views.pages import Content, show
from rankings.views.parameters import number_of, page_address, text_of

PAGE_SIZE = 20
SUGGESTIONS = 7
_MOST_CATEGORIES = 12


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query, slug = text_of(request, "q"), text_of(request, "category")
    categories = list(Category.objects.all())
    chosen = next((category for category in categories if category.slug == slug), None)
    found = matches(query, chosen)
    page = Paginator(found.entities, PAGE_SIZE).get_page(number_of(request, "page"))
    standings = live_standings(page)
    parameters = {"q": query, "category": chosen and chosen.slug}
    context = {
        "query": query,
        "corrected": found.corrected,
        "parameters": parameters,
        "categories": categories[:_MOST_CATEGORIES],
        "chosen": chosen,
        "page": page,
        "is_cut": page.paginator.count == MOST_RESULTS,
        "results": [(entity, standings.get(entity.pk)) for entity in page],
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
    chosen = Category.objects.filter(slug=slug).first() if slug else None
    entities = matches(text_of(request, "q"), chosen).entities[:SUGGESTIONS]
    return show_options([(entity, entity.get_absolute_url()) for entity in entities])


def show_options(options: list[tuple[Entity, str]]) -> HttpResponse:
    return HttpResponse(render_to_string("search/suggestions.html", {"options": options}))


def matches(query: str, category: Category | None) -> Found:
    found = search_entities(query, category=category)
    return replace(found, entities=found.entities.select_related("category").defer("description"))
