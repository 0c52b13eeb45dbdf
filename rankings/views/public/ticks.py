"""The ticks for Compare, which travel from page to page as `id=` in the address.

A link cannot send a tick that was just made. So each link has a twin button, which the stylesheet
shows in its place while anything is ticked, and which sends the ticks with the link's address.
"""

from collections.abc import Collection
from functools import wraps
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect

from rankings.models import Edition, Entity
from rankings.models.entity import EntityQuerySet
from rankings.views.parameters import is_local, whole_number
from rankings.views.public.filters import View
from reviewsite.compiled import compiled_once

GO = "go"
MOST_TICKS = 50


def ticks_of(request: HttpRequest) -> tuple[int, ...]:
    given = map(whole_number, request.GET.getlist("id")[:MOST_TICKS])
    return tuple(dict.fromkeys(filter(None, given)))


def compare_bar(edition: Edition, ticks: Collection[int]) -> dict[str, Any]:
    """For `rankings/compare_bar.html`, which holds the ticks that have no row on the page."""
    return {
        "ticked_elsewhere": _ticked(edition.category_id, ticks),
        "compared_year": "live" if edition.is_live else edition.year,
    }


@compiled_once
def _ticked(category: int, ticks: Collection[int]) -> EntityQuerySet:
    return Entity.objects.filter(category=category, pk__in=ticks).only("name").order_by("name")


def carrying_ticks(view: View) -> View:
    """Lead from a twin button to its link's address on this site, with the ticks added."""

    @wraps(view)
    def respond(request: HttpRequest, slug: str, **more: Any) -> HttpResponseBase:
        address = request.GET.get(GO, "")
        if address.startswith("?"):
            address = request.path + address
        if not is_local(address):
            return view(request, slug, **more)
        parts, ticks = urlsplit(address), urlencode({"id": ticks_of(request)}, doseq=True)
        return redirect(parts._replace(query="&".join(filter(None, [parts.query, ticks]))).geturl())

    return respond
