"""Why an entity has its score and its rank, in any edition of a star ranking or a list."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Edition, Entity, Standing
from rankings.queries.catalogue.entities import entity_to_show
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.history import rank_history
from rankings.queries.publishing.report_card import result_in
from rankings.queries.reviews.scores import current_score
from rankings.scoring.lists import FEWEST_GRADED, TYPICAL_SCORE
from rankings.templating.scores import working_address
from rankings.views.pages import Content, show
from rankings.views.public.listing import Which, find_edition, no_edition


@require_safe
def working(
    request: HttpRequest, slug: str, pk: int, list_slug: str = "", **which: int
) -> HttpResponse:
    # A merged entity is not followed: the row is its own.
    found = entity_to_show(pk)
    if not (
        found and found[1].category.slug == slug and (editions := found[1].editions(list_slug))
    ):
        raise Http404
    return show(request, _working(found[0], editions, which))


def _working(entity: Entity, editions: CategoryEditions, which: Which) -> Content:
    if (edition := find_edition(editions, which)) is None:
        return no_edition(editions, which)
    rows = rank_history(entity, [*editions.in_force, edition])
    row = next((each for each in rows if each.edition == edition), None)
    numbers = _of_list(entity, edition) if edition.recipe else _of_stars(entity, edition, row)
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
    score = (edition.is_live and current_score(entity, edition)) or row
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
