"""How a star ranking or a list is made, and every change to that."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Category, Edition, RankedList
from rankings.queries.publishing.methodologies import every_version
from rankings.queries.publishing.recipes import recipes_with_forerunners
from rankings.scoring import lists
from rankings.scoring.examples import worked_examples
from rankings.scoring.facts import YEARS_CARRIED
from rankings.scoring.score import FEWEST_MEANS, NEUTRAL_RATING
from rankings.views.pages import Content, show
from rankings.views.public.listing import find_editions
from rankings.views.public.ticks import carrying_ticks, compare_bar, ticks_of
from rankings.wording.recipes import recipe_changes


@require_safe
@carrying_ticks
def methodology(request: HttpRequest, slug: str, list_slug: str = "") -> HttpResponse:
    editions = find_editions(slug, list_slug)
    context = {
        "category": editions.category,
        "series": editions.series,
        "live": editions.live,
        "default": editions.default,
        "editions": editions.on_record,
        **compare_bar(editions.default, ticks_of(request)),
    }
    if ranked_list := editions.ranked_list:
        heading = _("How we make %(list)s") % {"list": ranked_list}
        description = _("Its factors, their sources, and the reason for every change to them.")
        template, more = "lists/methodology.html", _of_list(ranked_list, editions.live)
    else:
        heading = _("How we rank %(plural)s") % {"plural": editions.category.plural}
        description = _("The formula, its numbers today, and the reason for every change to it.")
        template, more = "rankings/methodology.html", _of_stars(editions.category, editions.live)
    html = render_to_string(template, {"heading": heading, **context, **more})
    return show(request, Content(html, heading, description, request.path))


def _of_stars(category: Category, live: Edition) -> dict[str, Any]:
    return {
        "verifies_email": settings.IS_PUBLIC,
        "examples": worked_examples(live.prior),
        "fewest_means": FEWEST_MEANS,
        "is_padded": live.ranked < FEWEST_MEANS,
        "neutral_rating": NEUTRAL_RATING,
        "versions": [(version, []) for version in every_version(category)],
    }


def _of_list(ranked_list: RankedList, live: Edition) -> dict[str, Any]:
    pairs = recipes_with_forerunners(ranked_list)
    recipe = next(new for new, _old in pairs if new.pk == live.recipe_id)
    return {
        "recipe": recipe,
        "grades": [(grade, share * 100) for grade, share in lists.GRADES.items()],
        "fewest_graded": lists.FEWEST_GRADED,
        "least_known": lists.LEAST_KNOWN_PERCENT,
        "years_carried": YEARS_CARRIED,
        "versions": [(new, list(recipe_changes(old, new)) if old else []) for new, old in pairs],
    }
