"""Reading and writing query strings. An odd value falls back to the default."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote_plus

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from rankings.queries.publishing.placings import Pin

_LONGEST_TEXT = 200
_quoted = lru_cache(256)(quote_plus)  # Links repeat the same few names and values.


def text_of(request: HttpRequest, name: str) -> str:
    return request.GET.get(name, "")[:_LONGEST_TEXT].strip()


def whole_number(text: str) -> int | None:
    """The number, if it is one above 0 that a database can hold."""
    return (int(text) or None) if text.isdecimal() and len(text) < 19 else None


def number_of(request: HttpRequest, name: str) -> int | None:
    return whole_number(text_of(request, name))


def pin_of(request: HttpRequest) -> Pin:
    return "live" if text_of(request, "year") == "live" else number_of(request, "year")


def is_local(address: str) -> bool:
    """Whether it is a path on this site, and so safe to lead to."""
    return address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)


def page_of(number: int | None, *, rows: int, size: int) -> "Page[int]":
    """That page, or the nearest, of a list whose length is known."""
    return Paginator(range(rows), size).get_page(number)


def rows_of(page: "Page[int]") -> slice:
    return slice(max(page.start_index() - 1, 0), page.end_index())


def query_string(parameters: Mapping[str, object]) -> str:
    """With its question mark, and without what is empty. A list repeats its name."""
    given = [
        f"{_quoted(name)}={_quoted(str(value))}"
        for name, values in parameters.items()
        for value in (values if isinstance(values, list) else [values])
        if value
    ]
    return "?" + "&".join(given) if given else ""


def page_address(path: str, page: Page[Any], parameters: Mapping[str, object]) -> str:
    return path + query_string({**parameters, "page": page.has_previous() and page.number})


def origin(request: HttpRequest) -> str:
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
