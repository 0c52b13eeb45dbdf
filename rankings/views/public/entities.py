"""An entity's own page."""

from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.results import cached
from rankings.models import Entity, Review
from rankings.queries.people.representatives import open_claim, represents
from rankings.queries.reviews.answers import ANSWERS
from rankings.queries.reviews.filters import LONGEST_SEARCH
from rankings.queries.reviews.labels import load_labels
from rankings.queries.reviews.listing import own_review, slice_reviews, voted_for
from rankings.queries.reviews.scores import Score
from rankings.queries.stamps import entity_stamp
from rankings.templating.formats import review_count
from rankings.views.pages import Content, show, show_shared
from rankings.views.parameters import (
    number_of,
    origin,
    page_address,
    page_of,
    query_string,
    rows_of,
)
from rankings.views.public.review_choices import ReviewChoices
from rankings.views.public.scorecard import Scorecard, build_scorecard, structured_data

PAGE_SIZE = 10


class _Visit(NamedTuple):
    """All that the shared page may know of a request."""

    choices: ReviewChoices
    matches: int
    page: int
    site: str
    is_member: bool


def find_entity(pk: int) -> Entity:
    """The entity with that id, or the one that it was merged into."""
    entity = get_object_or_404(Entity.objects.select_related("category"), pk=pk)
    return find_entity(entity.merged_into_id) if entity.merged_into_id else entity


@require_safe
def entity_page(request: HttpRequest, pk: int, name: str = "") -> HttpResponse:
    card = _scorecard(pk)
    entity = card.entity
    if (pk, name) != (entity.pk, entity.slug):
        address = entity.get_absolute_url() + query_string(request.GET.dict())
        return redirect(address, permanent=True)

    choices = ReviewChoices.of(request, entity.category)
    histogram = card.listed.histogram(choices.wanted)
    page = page_of(number_of(request, "page"), rows=sum(histogram), size=PAGE_SIZE)
    # Read anew for every request, so that no hidden review or old name outlives a change.
    reviews = slice_reviews(
        entity, choices.wanted, rows_of(page), sort=choices.sort, histogram=histogram
    )

    user = request.user
    visit = _Visit(choices, sum(histogram), page.number, origin(request), user.is_authenticated)
    if user.is_authenticated:
        claim = open_claim(user, entity)
        personal = {
            "own": own_review(user, entity),
            "voted": voted_for(user, reviews),
            "claim": claim,
            "is_representative": claim and represents(user, entity),
        }
        if any(personal.values()):
            return show(request, _content(card, reviews, visit, **personal))
    return show_shared(request, _shared_content(card, reviews, visit))


@cached(depends_on=entity_stamp, most=100)
def _scorecard(pk: int) -> Scorecard:
    return build_scorecard(find_entity(pk))


@cached(depends_on=lambda card, reviews, visit: list(map(_as_shown, reviews)), most=100)
def _shared_content(card: Scorecard, reviews: list[Review], visit: _Visit) -> Content:
    return _content(card, reviews, visit)


def _content(card: Scorecard, reviews: list[Review], visit: _Visit, **personal: object) -> Content:
    entity, path = card.entity, card.entity.get_absolute_url()
    page = page_of(visit.page, rows=visit.matches, size=PAGE_SIZE)
    load_labels(reviews)
    prefetch_related_objects(reviews, ANSWERS)
    parameters = visit.choices.parameters
    context = {
        "entity": entity,
        "path": path,
        "here": page_address(path, page, parameters),
        "is_member": visit.is_member,
        "card": card,
        "bars": reversed(list(enumerate(card.score.histogram if card.score else [], 1))),
        "can_rate": not (entity.locked or personal.get("own") or personal.get("claim")),
        "structured_data": structured_data(entity, card.lead, visit.site + path),
        "reviews": reviews,
        "page": page,
        "parameters": parameters,
        "choices": visit.choices,
        "menus": visit.choices.menus(entity.category, card.listed),
        "longest_search": LONGEST_SEARCH,
    }
    return Content(
        render_to_string("entities/entity.html", context | personal),
        title=_("%(name)s reviews") % {"name": _full_name(entity)},
        description=_description(entity, card.lead),
        address=page_address(path, page, parameters),
        stylesheet="rankings/entity.css",
        has_buttons=True,
        is_indexed=not any(parameters.values()),
    )


def _as_shown(review: Review) -> tuple[object, ...]:
    """What can change about a review while its category's version stays the same."""
    reply = review.shown_reply
    return review.byline, review.helpful_votes, review.edited_at, reply and reply.version


def _full_name(entity: Entity) -> str:
    return f"{entity.name} ({entity.place})" if entity.place else entity.name


def _description(entity: Entity, score: Score | None) -> str:
    name = _full_name(entity)
    if not score:
        return _("%(name)s has no reviews yet. Write the first.") % {"name": name}
    return _("%(name)s scores %(score).2f out of 5 from %(reviews)s. Read them, and see why.") % {
        "name": name,
        "score": score.value,
        "reviews": review_count(score.reviews),
    }
