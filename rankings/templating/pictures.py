"""Icons and stars."""

from functools import cache, lru_cache

from django.utils.translation import gettext as _
from markupsafe import Markup

from rankings.templating.addresses import static


@cache
def icon(name: str) -> Markup:
    """A symbol of icons.svg. It is decoration: put words beside it."""
    html = Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>')
    return html.format(static("rankings/icons.svg"), name)


def stars(value: float) -> Markup:
    """Five stars, filled as far as a rating or a score."""
    return _stars(f"{round(value, 2):g}", f"{value * 20:.1f}")


@lru_cache(2048)
def _stars(number: str, percent: str) -> Markup:
    html = '<svg class="stars" role="img" aria-label="{}"><rect width="{}%" height="100%"/></svg>'
    return Markup(html).format(_("%(stars)s out of 5 stars") % {"stars": number}, percent)
