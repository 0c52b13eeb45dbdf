"""What any page may use: the frame, icons, stars and page links."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rankings.models import Series
from rankings.models.ranked_list import slugs_of
from rankings.views.community.drafts import latest_draft_address
from rankings.views.frame import site_frame
from rankings.views.parameters import query_string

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
    here, request = context.get("here"), context.get("request")
    if request and not here:
        signing_in = request.path.startswith("/accounts/")
        here = request.GET.get("next") if signing_in else request.get_full_path()
    return query_string({"next": here})


@register.simple_tag(takes_context=True)
def return_to_draft(context: template.Context) -> str:
    """The same for a review that waits, on a page that was reached from a link in a mail."""
    return query_string({"next": latest_draft_address(context["request"])})


@register.simple_tag
def url_of(series: Series, name: str, *arguments: int) -> str:
    """Like `url`, for an address that star rankings and lists both have."""
    return reverse(name, args=[*slugs_of(series), *arguments])


@register.filter
def initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), "?").upper()


@register.filter
def nearby_pages(page: Page[Any]) -> Iterable[Any]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)


@register.simple_tag(takes_context=True)
def with_query(context: template.Context, **changes: object) -> str:
    """This page's query string with some values changed. None leaves one out.

    A page that is rendered for everyone has no request, and gives its `parameters` instead.
    """
    parameters = context.get("parameters")
    if parameters is None:
        parameters = context["request"].GET.dict()
    return query_string(parameters | changes)


@register.inclusion_tag("parts/move.html")
def move(before: int | None, after: int) -> dict[str, Any]:
    """The way from one rank to another, or "new" if there was none before."""
    change = None if before is None else before - after
    return {"change": change, "places": abs(change or 0)}


@register.filter
def figure(value: float) -> str:
    """A weight or a sum, with only the decimals that it needs: 1,250 or 2.5 or 0.004."""
    if isinstance(value, int) and 0 <= value < 1000:  # Most ranks, and no language groups these.
        return str(value)
    if not 0.01 <= value < 1e12:
        return f"{value:.2g}"
    return number_format(Decimal(f"{value:.2f}").normalize() + 0, force_grouping=True)


@register.filter
def review_count(count: int) -> str:
    return ngettext("%s review", "%s reviews", count) % figure(count)
