"""What any page may use: the frame, icons, stars and page links."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from rankings.views.frame import site_frame

register = template.Library()
register.simple_tag(site_frame)


@register.simple_tag
@cache
def icon(name: str) -> str:
    """A symbol of icons.svg. It is decoration: put words beside it."""
    sprite = static("rankings/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def stars(value: float) -> str:
    """Five stars, filled as far as a rating or a score."""
    return format_html(
        '<svg class="stars" role="img" aria-label="{}"><rect width="{}%" height="100%"/></svg>',
        _("%(stars)s out of 5 stars") % {"stars": f"{round(value, 2):g}"},
        f"{value * 20:.1f}",
    )


@register.simple_tag(takes_context=True)
def return_here(context: template.Context) -> str:
    """The query string that brings a visitor back to this page after signing in."""
    request = context.get("request")
    if request is None:
        return ""
    signing_in = request.path.startswith("/accounts/")
    here = request.GET.get("next") if signing_in else request.get_full_path()
    return f"?{urlencode({'next': here})}" if here else ""


@register.filter
def initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), "?").upper()


@register.filter
def nearby_pages(page: Page[Any]) -> Iterable[Any]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
