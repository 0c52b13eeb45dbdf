"""The parts around every page that are the same for everyone, rendered once and kept briefly."""

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from rankings.caching.fragments import digest, fragments
from rankings.models import Category
from rankings.queries.site.profile import site_profile

_PARTS = ("theme", "head", "banner", "navigation", "search", "menu", "staff_menu", "footer")
KEPT_SECONDS = 5  # How long another process may show the old name or categories.


def site_frame() -> dict[str, str]:
    frame: dict[str, str] | None = fragments().get(_key())
    if frame is None:
        profile = site_profile()
        context = {
            "profile": profile,
            "categories": list(Category.objects.all()[:6]),
            "demo": settings.DEMO,
        }
        frame = {part: render_to_string(f"frame/{part}.html", context) for part in _PARTS}
        frame |= {"name": profile.name, "tagline": profile.tagline, "language": get_language()}
        frame["digest"] = digest(frame)
        fragments().set(_key(), frame, KEPT_SECONDS)
    return frame


def forget_frame() -> None:
    fragments().delete(_key())


def _key() -> str:
    return f"frame:{get_language()}"
