"""Addresses and query strings."""

from functools import cache, lru_cache
from urllib import parse

from django.templatetags.static import static as static_address
from jinja2 import pass_context
from jinja2.runtime import Context

from rankings.addresses import url
from rankings.models import Series
from rankings.models.ranked_list import slugs_of
from rankings.views.community.drafts import latest_draft_address
from rankings.views.parameters import query_string

static = cache(static_address)


def url_of(series: Series, name: str, *arguments: int) -> str:
    """Like `url`, for an address that star rankings and lists both have."""
    return url(name, *slugs_of(series), *arguments)


@lru_cache(256)  # A page repeats its own address in each review's links.
def quote(text: str, keep: str = "") -> str:
    """For a value in a query string."""
    return parse.quote(text, safe=keep)


@pass_context
def with_query(context: Context, /, **changes: object) -> str:
    """This page's query string with some values changed. None leaves one out.

    A page that is rendered for everyone has no request, and gives its `parameters` instead.
    """
    parameters = context.get("parameters")
    if parameters is None:
        parameters = dict(context["request"].GET.lists())
    return query_string(parameters | changes)


@pass_context
def return_here(context: Context) -> str:
    """The query string that brings a visitor back to this page after signing in."""
    here, request = context.get("here"), context.get("request")
    if request and not here:
        signing_in = request.path.startswith("/accounts/")
        here = request.GET.get("next") if signing_in else request.get_full_path()
    return query_string({"next": here})


@pass_context
def return_to_draft(context: Context) -> str:
    """The same for a review that waits, on a page that was reached from a link in a mail."""
    return query_string({"next": latest_draft_address(context["request"])})
