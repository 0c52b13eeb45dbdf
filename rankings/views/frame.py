"""The parts around every page that are the same for everyone."""

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from rankings.caching.results import cached
from rankings.models import Category
from rankings.queries.site.profile import site_profile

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
)


# A stamp would cost every page a query, so a new name or category may take this long to show.
@cached(seconds=5)
def site_frame() -> dict[str, str]:
    profile = site_profile()
    categories = list(Category.objects.all()[:6])
    context = {"profile": profile, "categories": categories, "demo": settings.DEMO}
    parts = {part: render_to_string(f"frame/{part}.html", context) for part in _PARTS}
    return parts | {"name": profile.name, "tagline": profile.tagline, "language": get_language()}
