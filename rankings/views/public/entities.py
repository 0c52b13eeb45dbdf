"""An entity's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.fragments import remembered
from rankings.caching.stamps import entity_stamp
from rankings.models import Entity, Review
from rankings.queries.reviews.listing import Sort, own_reviews, slice_reviews, voted_for
from rankings.queries.reviews.scores import Score
from rankings.templatetags.site import review_count
from rankings.views.pages import Content, show, show_shared
from rankings.views.parameters import (
    number_of,
    origin,
    page_address,
    page_of,
    query_string,
    rows_of,
    text_of,
)
from rankings.views.public.scorecard import Scorecard, build_scorecard, structured_data

PAGE_SIZE = 10


def find_entity(pk: int) -> Entity:
    """The entity with that id, or the one that it was merged into."""
    entity = get_object_or_404(Entity.objects.select_related("category"), pk=pk)
    return find_entity(entity.merged_into_id) if entity.merged_into_id else entity


@require_safe
def entity_page(request: HttpRequest, pk: int, name: str = "") -> HttpResponse:
    stamp = ("entity", pk, entity_stamp(pk))
    entity, card = remembered(stamp, lambda: _with_scorecard(find_entity(pk)))
    path = entity.get_absolute_url()
    if (pk, name) != (entity.pk, entity.slug):
        return redirect(path + query_string(request.GET.dict()), permanent=True)

    sort = text_of(request, "sort") if text_of(request, "sort") in Sort.values else Sort.NEWEST
    stars = number_of(request, "stars") if number_of(request, "stars") in range(1, 6) else None
    histogram = card.score.histogram if card.score else [0] * 5
    count = histogram[stars - 1] if stars else sum(histogram)
    page = page_of(number_of(request, "page"), rows=count, size=PAGE_SIZE)
    # Read anew for every request, so that no hidden review or old name outlives a change.
    reviews = slice_reviews(entity, rows_of(page), sort=sort, stars=stars, histogram=histogram)
    parameters = {"sort": sort != Sort.NEWEST and sort, "stars": stars}

    def content(**personal: object) -> Content:
        context = {
            "entity": entity,
            "path": path,
            "here": page_address(path, page, parameters),
            "is_member": request.user.is_authenticated,
            "card": card,
            "bars": reversed(list(enumerate(histogram, 1))),
            "structured_data": structured_data(entity, card.score, origin(request) + path),
            "reviews": reviews,
            "page": page,
            "parameters": parameters,
            "sort": sort,
            "sorts": Sort.choices,
            "chosen_stars": stars,
        }
        return Content(
            render_to_string("entities/entity.html", context | personal),
            title=_("%(name)s reviews") % {"name": _full_name(entity)},
            description=_description(entity, card.score),
            address=page_address(path, page, parameters),
            stylesheet="rankings/entity.css",
            has_buttons=True,
            is_indexed=not any(parameters.values()),
        )

    user = request.user
    if user.is_authenticated:
        own, voted = own_reviews(user).filter(entity=entity).first(), voted_for(user, reviews)
        if own or voted:
            return show(request, content(own=own, voted=voted))
    shown = [_as_shown(review) for review in reviews]
    key = (stamp, origin(request), parameters, page.number, shown, user.is_authenticated)
    return show_shared(request, key, content)


def _with_scorecard(entity: Entity) -> tuple[Entity, Scorecard]:
    return entity, build_scorecard(entity)


def _as_shown(review: Review) -> tuple[object, ...]:
    """What can change about a review while its category's version stays the same."""
    return review.pk, review.byline, review.helpful_votes, review.edited_at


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
