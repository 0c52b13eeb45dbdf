"""Why an entity has its score and its rank, in any edition of a star ranking or a list."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.results import cached
from rankings.models import Edition, Entity, Standing
from rankings.queries.publishing.editions import editions_of
from rankings.queries.publishing.report_card import result_in
from rankings.queries.publishing.standings import rank_history
from rankings.queries.reviews.scores import current_score, stored_score
from rankings.queries.stamps import entity_stamp
from rankings.scoring.lists import FEWEST_GRADED, TYPICAL_SCORE
from rankings.templating.scores import working_address
from rankings.views.pages import Content, show_shared
from rankings.views.public.listing import Which, find_edition, find_series, no_edition


@require_safe
def working(
    request: HttpRequest, slug: str, pk: int, list_slug: str = "", **which: int
) -> HttpResponse:
    return show_shared(request, _working(pk, slug, list_slug, which))


@cached(depends_on=lambda pk, *rest: entity_stamp(pk), most=50)
def _working(pk: int, slug: str, list_slug: str, which: Which) -> Content:
    editions = editions_of(find_series(slug, list_slug))
    # A merged entity is not followed: the row is its own.
    entity = get_object_or_404(editions.category.entities.select_related("merged_into"), pk=pk)
    if (edition := find_edition(editions, which)) is None:
        return no_edition(editions, which)
    rows = rank_history(entity, [*editions.in_force, edition])
    row = next((each for each in rows if each.edition == edition), None)
    numbers = _of_list(entity, edition) if list_slug else _of_stars(entity, edition, row)
    context = {
        "entity": entity,
        "category": editions.category,
        "series": editions.series,
        "edition": edition,
        "in_force": editions.find(edition.year),
        "row": row,
        "rows": rows,
    }
    title = _("Why this score: %(name)s") % {"name": entity.name}
    return Content(
        render_to_string("entities/working.html", context | numbers),
        title=title,
        description=title,
        address=working_address(edition, entity),
        stylesheet="rankings/entity.css",
        is_indexed=False,
        status=200 if numbers else 404,
    )


def _of_stars(entity: Entity, edition: Edition, row: Standing | None) -> dict[str, Any]:
    """The live score is as on the entity's page, which counts a new review at once."""
    score = (edition.is_live and current_score(entity, edition)) or (row and stored_score(row))
    if not score:
        return {}
    weight = score.weighted_reviews
    return {
        "score": score,
        "own_mean": score.weighted_total / weight if weight else score.mean,
        "own_share": 100 * weight / (weight + edition.prior.weight),
    }


def _of_list(entity: Entity, edition: Edition) -> dict[str, Any]:
    if not (result := result_in(entity, edition)):
        return {}
    return {"result": result, "typical": TYPICAL_SCORE, "fewest_graded": FEWEST_GRADED}
