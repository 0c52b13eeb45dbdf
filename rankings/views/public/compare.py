"""Two to four entities of one category, side by side."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.addresses import url
from rankings.models import Entity
from rankings.queries.outline import outline_of
from rankings.queries.publishing.placings import Pin
from rankings.queries.search.entities import Found, search_entities
from rankings.views.pages import Content, show
from rankings.views.parameters import pin_of, query_string, text_of, whole_number
from rankings.views.public.compare_table import comparison_table
from rankings.views.public.search import best_of, show_options
from rankings.views.public.ticks import MOST_TICKS
from reviewsite.compiled import Rows, compiled_once

MOST_COMPARED = 4


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    by_id, pin = _asked_for(request), pin_of(request)
    asked = _as_today(by_id)
    alike = [entity for entity in asked if entity.category_id == asked[0].category_id]
    entities = alike[:MOST_COMPARED]
    outline = outline_of(entities[0].category_id) if entities else None
    category = outline.category if outline else None
    query = text_of(request, "q")
    found = search_entities(query, category=category)
    context = {
        "category": category,
        "entities": entities,
        "columns": [
            (each, _address([other for other in entities if other != each], pin))
            for each in entities
        ],
        "parameters": _parameters(entities, pin),
        "unknown": [written for written, entity in by_id.items() if entity is None],
        "merged": [each for each in by_id.values() if each and each.merged_into in entities],
        "is_mixed": len(alike) < len(asked),
        "is_too_many": len(entities) < len(alike),
        "has_room": len(entities) < MOST_COMPARED,
        "query": query,
        "corrected": found.corrected,
        "candidates": _candidates(found, entities, pin),
        **(comparison_table(entities, outline, pin) if outline else {}),
    }
    title = _("Compare %(plural)s") % {"plural": category.plural} if category else _("Compare")
    content = Content(
        render_to_string("entities/compare.html", context | {"heading": title}),
        title=title,
        description=", ".join(entity.name for entity in entities) or title,
        address=_address(entities, pin),
        stylesheet="rankings/entity.css",
        is_indexed=False,
    )
    return show(request, content)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    entities = _as_today(_asked_for(request))
    category = entities[0].category if entities else None
    found = search_entities(text_of(request, "q"), category=category)
    return show_options(_candidates(found, entities, pin_of(request)))


def _candidates(found: Found, entities: list[Entity], pin: Pin) -> list[tuple[Entity, str]]:
    """Matches that could join these, each with the address of that comparison."""
    others = best_of(found, but=[entity.pk for entity in entities])
    return [(other, _address([*entities, other], pin)) for other in others]


def _asked_for(request: HttpRequest) -> dict[str, Entity | None]:
    """By each id as it was written."""
    written = [each.strip() for each in request.GET.getlist("id")[:MOST_TICKS] if each.strip()]
    ids = {each: whole_number(each) or 0 for each in written}
    found = {entity.pk: entity for entity in _entities(list(ids.values()))}
    return {each: found.get(pk) for each, pk in ids.items()}


@compiled_once
def _entities(ids: list[int]) -> Rows:
    return Entity.objects.filter(pk__in=ids).select_related("category", "merged_into__category")


def _as_today(asked: dict[str, Entity | None]) -> list[Entity]:
    return list(dict.fromkeys(each.merged_into or each for each in asked.values() if each))


def _address(entities: list[Entity], pin: Pin) -> str:
    return url("compare") + query_string(_parameters(entities, pin))


def _parameters(entities: list[Entity], pin: Pin) -> dict[str, object]:
    return {"id": [entity.pk for entity in entities], "year": pin}
