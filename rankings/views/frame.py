"""The parts around every page that are the same for everyone."""

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language

from rankings.caching.results import cached
from rankings.models import Category, FooterPage
from rankings.queries.site.profile import site_profile
from rankings.views.members_only import is_shut_out

_PARTS = (
    "theme",
    "head",
    "banner",
    "navigation",
    "search",
    "menu",
    "staff_menu",
    "footer",
    "contact",
    "unfinished",
)


def site_frame(request: HttpRequest | None = None) -> dict[str, str]:
    """On a site for members only, it has categories and search only for a member's request."""
    return _frame(is_shut_out(request))


# A stamp would cost every page a query, so a new name or category may take this long to show.
@cached(seconds=5, most=2)
def _frame(is_closed: bool) -> dict[str, str]:
    profile = site_profile()
    categories = list(Category.objects.all()[:6])
    context = {
        "profile": profile,
        "categories": [] if is_closed else categories,
        "is_bare": not categories,
        "is_closed": is_closed,
        "demo": settings.DEMO,
        "pages": FooterPage.objects.defer("text"),
    }
    parts: dict[str, str] = {
        part: render_to_string(f"frame/{part}.html", context) for part in _PARTS
    }
    if is_closed:
        parts["search"] = ""
    return parts | {"name": profile.name, "tagline": profile.tagline, "language": get_language()}
