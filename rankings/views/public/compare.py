"""Two to four entities of one category, side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Entity, Standing
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.queries.publishing.editions import editions_of
from rankings.queries.publishing.report_card import grades_of
from rankings.queries.reviews.scores import current_score, question_scores
from rankings.queries.search.entities import Found
from rankings.views.pages import Content, show
from rankings.views.parameters import text_of, whole_number
from rankings.views.public.search import SUGGESTIONS, matches, show_options
from rankings.wording.facts import labels_by_source

MOST_COMPARED = 4
_MOST_ASKED = 50


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    asked = _asked_for(request)
    alike = [entity for entity in asked if entity.category_id == asked[0].category_id]
    entities = alike[:MOST_COMPARED]
    category = entities[0].category if entities else None
    query = text_of(request, "q")
    found = matches(query, category)
    context = {
        "category": category,
        "entities": entities,
        "is_mixed": len(alike) < len(asked),
        "is_too_many": len(entities) < len(alike),
        "has_room": len(entities) < MOST_COMPARED,
        "query": query,
        "corrected": found.corrected,
        "candidates": _candidates(found, entities),
        **(_table(entities) if entities else {}),
    }
    title = _("Compare %(plural)s") % {"plural": category.plural} if category else _("Compare")
    content = Content(
        render_to_string("entities/compare.html", context | {"heading": title}),
        title=title,
        description=", ".join(entity.name for entity in entities) or title,
        address=_address(entities),
        stylesheet="rankings/entity.css",
        is_indexed=False,
    )
    return show(request, content)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    entities = _asked_for(request)
    found = matches(text_of(request, "q"), entities[0].category if entities else None)
    return show_options(_candidates(found, entities))


def _candidates(found: Found, entities: list[Entity]) -> list[tuple[Entity, str]]:
    """Matches that could join these, each with the address of that comparison."""
    others = found.entities.exclude(pk__in=[entity.pk for entity in entities])[:SUGGESTIONS]
    return [(other, _address([*entities, other])) for other in others]


def _asked_for(request: HttpRequest) -> list[Entity]:
    ids = list(filter(None, map(whole_number, request.GET.getlist("id")[:_MOST_ASKED])))
    found = Entity.objects.select_related("category", "merged_into__category").in_bulk(ids)
    return list(dict.fromkeys(found[pk].merged_into or found[pk] for pk in ids if pk in found))


def _table(entities: list[Entity]) -> dict[str, Any]:
    editions = editions_of(entities[0].category)
    shown = [editions.live, editions.latest] if editions.latest else [editions.live]
    scores = {each: score for each in entities if (score := current_score(each, editions.live))}
    rows = Standing.objects.filter(entity__in=entities, edition__in=shown)
    standings = {(row.entity_id, row.edition_id): row for row in rows}
    by_score = sorted(scores, key=lambda each: -scores[each].value)
    leader, *rest = by_score or [entities[0]]
    by_fact = zip(*fact_records(entities), strict=True)
    facts = {row[0].fact: [record.latest for record in row] for row in by_fact}
    facts = {fact: values for fact, values in facts.items() if any(values)}
    questions = question_scores(entities, editions.live)
    return {
        "has_ratings": bool(scores or standings),
        "grades": grades_of(entities),
        "facts": facts.items(),
        "sources": labels_by_source(facts),
        "columns": [
            (each, scores.get(each), _address([other for other in entities if other != each]))
            for each in entities
        ],
        "ranks": [
            (edition, [standings.get((each.pk, edition.pk)) for each in entities])
            for edition in shown
        ],
        "questions": {question: row for question, row in questions.items() if any(row)},
        "leader": leader if rest else None,
        "is_clear": all(scores[leader].low > scores[other].high for other in rest),
    }


def _address(entities: list[Entity]) -> str:
    return reverse("compare", query={"id": [entity.pk for entity in entities]})
