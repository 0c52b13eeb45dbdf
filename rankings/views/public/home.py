"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.results import cached
from rankings.queries.publishing.editions import editions_by_category
from rankings.queries.publishing.standings import leaders
from rankings.queries.stamps import site_stamp
from rankings.scoring.examples import worked_examples
from rankings.views.frame import site_frame
from rankings.views.pages import Content, show_shared

_MOST_BOARDS = 9
_LEADERS = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return show_shared(request, _home(tagline=site_frame()["tagline"]))


@cached(depends_on=site_stamp)
def _home(*, tagline: str) -> Content:
    categories = editions_by_category()
    shown = [editions.default for editions in categories]
    busiest = sorted(shown, key=lambda edition: -edition.reviews)[:_MOST_BOARDS]
    featured = [edition for edition in shown if edition in busiest]
    rows = list(leaders(featured, _LEADERS))
    context = {
        "tagline": tagline,
        "reviews": sum(editions.live.reviews for editions in categories),
        "boards": [(each, [row for row in rows if row.edition_id == each.pk]) for each in featured],
        "others": [edition.category for edition in shown if edition not in busiest],
    }
    if featured:
        context |= {"example": featured[0], "examples": worked_examples(featured[0].prior)}
    return Content(
        render_to_string("home.html", context),
        title=tagline,
        description=_(
            "Read reviews, write your own, and see exactly why each score is what it is."
        ),
        address=reverse("home"),
        has_search=True,
    )
