"""The twin buttons that `views/public/ticks.py` describes."""

import re

from markupsafe import Markup

from rankings.views.public.ticks import GO

# Of markup that our own templates have written, in which users' text is escaped.
_LINK = re.compile(r'<a (?:class="([^"]*)" )?(?:rel="\w+" )?href="([^"]*)"([^>]*)>(.*?)</a>')


def keeping_ticks(content: Markup) -> Markup:
    """Give each link inside a twin."""
    return Markup(_LINK.sub(_with_twin, content))


def _with_twin(link: re.Match[str]) -> str:
    classes, address, others, label = link.groups("")
    own = f'class="twin {classes}" form="listing" name="{GO}" value="{address}"'
    others = others.replace(' rel="nofollow"', "")
    return f"{link[0]}<button {own}{others}>{label}</button>"
