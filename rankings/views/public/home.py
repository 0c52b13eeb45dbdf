"""The home page."""

from itertools import groupby
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.caching.results import cached
from rankings.models import Edition
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.fronts import fronts
from rankings.queries.reviews.recent import recent_reviews
from rankings.queries.stamps import activity_stamp
from rankings.scoring.examples import worked_examples
from rankings.views.frame import site_frame
from rankings.views.pages import Content, show_shared
from rankings.views.public.boards import boards_of

_MOST_BOARDS = 9
_MOST_REVIEWS = 6


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return show_shared(request, _home(tagline=site_frame()["tagline"]))


@cached(depends_on=activity_stamp)
def _home(*, tagline: str) -> Content:
    by_category = fronts()
    stars = {own[-1].category: own[-1] for own in by_category}
    shown = [edition for own in by_category for edition in _worth_showing(own)]
    featured = _featured(shown)
    context = {
        "tagline": tagline,
        "categories": list(stars),
        "reviews": sum(editions.live.reviews for editions in stars.values()),
        "has_lists": any(edition.ranked_list_id for edition in shown),
        "boards": boards_of(featured),
        "others": [edition for edition in shown if edition not in featured],
        # Shown without their authors' names, whose change the stamp would miss.
        "recent": recent_reviews(_MOST_REVIEWS),
    }
    if featured:
        example = stars[featured[0].category].default
        context |= {"example": example, "examples": worked_examples(example.prior)}
    return Content(
        render_to_string("home.html", context),
        title=tagline,
        description=_(
            "Read reviews, write your own, and see exactly why each score is what it is."
        ),
        address=reverse("home"),
        has_search=True,
    )


def _worth_showing(own: list[CategoryEditions]) -> list[Edition]:
    """A category's lists that rank something, then its star ranking unless they stand in."""
    defaults = [each.default for each in own]
    return [edition for edition in defaults if edition.ranked] or defaults[-1:]


def _featured(shown: list[Edition]) -> list[Edition]:
    """The busiest, in their order. No category has a second board before each has its first."""
    by_category = groupby(shown, key=attrgetter("category_id"))
    turns = {each: turn for _pk, own in by_category for turn, each in enumerate(own)}
    chosen = sorted(shown, key=lambda each: (turns[each], -each.reviews, -each.ranked))
    return sorted(chosen[:_MOST_BOARDS], key=shown.index)
