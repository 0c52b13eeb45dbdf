"""An entity's own page."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Entity, Review, Standing
from rankings.queries.catalogue.entities import entity_by_id, entity_to_show
from rankings.queries.outline import Outline
from rankings.queries.representatives.representatives import open_claim, represents
from rankings.queries.reviews.answers import load_answers
from rankings.queries.reviews.listing import own_review, voted_for
from rankings.queries.reviews.scores import Score
from rankings.templating.formats import review_count
from rankings.views.pages import Content, show
from rankings.views.parameters import origin, query_string
from rankings.views.public.review_list import ReviewList
from rankings.views.public.scorecard import scorecard, structured_data
from reviewsite.accounts.models import User


def find_entity(pk: int) -> Entity:
    """The entity with that id, or the one that it was merged into."""
    entity: Entity | None = entity_by_id.first(pk)
    if not entity:
        raise Http404
    return find_entity(entity.merged_into_id) if entity.merged_into_id else entity


def find_to_show(pk: int) -> tuple[Entity, Outline]:
    """Like `find_entity`, but quicker, and not for writing: its category is the outline's."""
    if not (found := entity_to_show(pk)):
        raise Http404
    kept = found[0].merged_into_id
    return find_to_show(kept) if kept else found


@require_safe
def entity_page(request: HttpRequest, pk: int, name: str = "") -> HttpResponse:
    entity, outline = find_to_show(pk)
    path = entity.get_absolute_url()
    if (pk, name) != (entity.pk, entity.slug):
        return redirect(path + query_string(request.GET.dict()), permanent=True)

    card = scorecard(entity, outline)
    reviews = ReviewList(request, entity, outline, card.score)
    personal = _personal(request.user, entity, reviews.reviews)
    if own := personal.get("own"):
        load_answers([own], outline.questions)
    personal["can_rate"] = not (entity.locked or own or personal.get("claim"))
    context = {
        "entity": entity,
        "here": reviews.address,
        "card": card,
        "structured_data": structured_data(entity, card.lead, origin(request) + path),
        "listed": reviews.listed.total,
        "reviews": reviews.html(**personal),
    }
    content = Content(
        render_to_string("entities/entity.html", context | personal),
        title=_("%(name)s reviews") % {"name": _full_name(entity)},
        description=_description(entity, card.lead),
        address=reviews.address,
        stylesheet="rankings/entity.css",
        has_buttons=True,
        is_indexed=not any(reviews.choices.parameters.values()),
    )
    return show(request, content)


def _personal(user: User | AnonymousUser, entity: Entity, reviews: list[Review]) -> dict[str, Any]:
    if not isinstance(user, User):
        return {"is_member": False}
    claim = open_claim(user, entity)
    return {
        "is_member": True,
        "own": own_review(user, entity),
        "voted": voted_for(user, reviews),
        "claim": claim,
        "is_representative": claim and represents(user, entity),
    }


def _full_name(entity: Entity) -> str:
    return f"{entity.name} ({entity.place})" if entity.place else entity.name


def _description(entity: Entity, score: Score | Standing | None) -> str:
    name = _full_name(entity)
    if not score:
        return _("%(name)s has no reviews yet. Write the first.") % {"name": name}
    return _("%(name)s scores %(score).2f out of 5 from %(reviews)s. Read them, and see why.") % {
        "name": name,
        "score": score.value,
        "reviews": review_count(score.reviews),
    }
