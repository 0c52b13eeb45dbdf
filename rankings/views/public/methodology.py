"""How a category is ranked, and every change to that."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Category
from rankings.queries.publishing.editions import editions_of
from rankings.queries.publishing.methodologies import methodology_history
from rankings.scoring.examples import worked_examples
from rankings.scoring.score import FEWEST_MEANS, NEUTRAL_RATING
from rankings.views.pages import Content, show


@require_safe
def methodology(request: HttpRequest, slug: str) -> HttpResponse:
    category = get_object_or_404(Category, slug=slug)
    editions = editions_of(category)
    live = editions.live
    heading = _("How we rank %(plural)s") % {"plural": category.plural}
    context = {
        "heading": heading,
        "category": category,
        "parameters": {},
        "verifies_email": settings.IS_PUBLIC,
        "live": live,
        "examples": worked_examples(live.prior),
        "fewest_means": FEWEST_MEANS,
        "is_padded": live.ranked < FEWEST_MEANS,
        "neutral_rating": NEUTRAL_RATING,
        "versions": methodology_history(category),
        "editions": editions.on_record,
    }
    description = _("The formula, its numbers today, and the reason for every change to it.")
    html = render_to_string("rankings/methodology.html", context)
    return show(request, Content(html, heading, description, request.path))
