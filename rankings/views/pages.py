"""Pages whose content is the same for everyone, and so is rendered once."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rankings.caching.html import PackedHtml
from rankings.caching.results import cached
from rankings.views.frame import site_frame
from rankings.views.parameters import origin


@dataclass(frozen=True)
class Content:
    """A page without its frame."""

    html: str | PackedHtml
    title: str
    description: str
    address: str  # The canonical one.
    stylesheet: str = "rankings/rankings.css"
    has_search: bool = False  # Then the masthead needs none.
    has_buttons: bool = False  # They send the form "post", which has the visitor's own CSRF token.
    is_indexed: bool = True
    status: int = 200


def show(request: HttpRequest, content: Content) -> HttpResponse:
    known = None if is_stranger(request) else request  # There is no account to look for.
    return _answer(content, _framed(content, origin(request), known))


def show_shared(request: HttpRequest, content: Content) -> HttpResponse:
    """Show cached content. For strangers the frame around it is cached too."""
    if is_stranger(request):
        return _answer(content, _page_for_strangers(content, origin(request)))
    return show(request, content)


def is_stranger(request: HttpRequest) -> bool:
    """Whether the visitor has neither a session nor a message waiting."""
    cookies = request.COOKIES
    return settings.SESSION_COOKIE_NAME not in cookies and CookieStorage.cookie_name not in cookies


@cached(depends_on=lambda content, site: site_frame(), most=150)
def _page_for_strangers(content: Content, site: str) -> bytes:
    # Without a request there is no name, message or CSRF token that could be kept.
    return _framed(content, site, None).encode()


def _answer(content: Content, page: str | bytes) -> HttpResponse:
    return HttpResponse(page, status=content.status, headers={"Vary": "Cookie"})


def _framed(content: Content, site: str, request: HttpRequest | None) -> str:
    context = {"content": content, "origin": site, "here": content.address}
    return render_to_string("page.html", context, request)
