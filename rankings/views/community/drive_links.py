"""An invitation's link, and the cookie that carries it to the review.

Not the session: that is a table, which would tie a personal link to an account.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rankings.models import Entity
from rankings.queries.invitations.drive_links import TOKEN, DriveLink, find_link
from reviewsite.accounts.models import User
from reviewsite.sealing import seal_text, unseal_text

_COOKIE = "invitations"
_KEPT_FOR = timedelta(days=7)
_MOST_KEPT = 5


@dataclass(frozen=True)
class OpenedLink:
    link: DriveLink
    obstacle: str


@require_safe
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Uses nothing up, since mail scanners open links too. The form says what it is for."""
    link = find_link(token)
    if link is None:
        return render(request, "drives/unknown_link.html", status=404)
    response = redirect("write-review", link.drive.entity_id)
    remember_link(request, token, response)
    return response


def remember_link(request: HttpRequest, token: str, response: HttpResponse) -> None:
    _store(response, [token, *(other for other in _tokens(request) if other != token)])


@login_required
def resume_link(request: HttpRequest, sealed: str) -> HttpResponse:
    token = unseal_text(sealed, salt=_COOKIE, only_for=str(request.user.pk))
    return open_link(request, token or "")


def opened_link(request: HttpRequest, entity: Entity) -> OpenedLink | None:
    """The last link to this entity that was opened in this browser, or the last that works."""
    opened = [OpenedLink(link, link.obstacle(request.user)) for link in _links_to(request, entity)]
    return min(opened, key=lambda each: bool(each.obstacle), default=None)


def forget_links(request: HttpRequest, entity: Entity, response: HttpResponse) -> None:
    if done := {link.token for link in _links_to(request, entity)}:
        _store(response, [token for token in _tokens(request) if token not in done])


def latest_link_address(request: HttpRequest, user: User) -> str | None:
    """For a mail, which waits in a table. So the token is sealed, and for this account alone."""
    if not (tokens := _tokens(request)):
        return None
    sealed = seal_text(tokens[0], salt=_COOKIE, only_for=str(user.pk))
    return reverse("invitation-resumed", args=[sealed])


def _links_to(request: HttpRequest, entity: Entity) -> list[DriveLink]:
    links = map(find_link, _tokens(request))
    return [link for link in links if link and link.drive.entity_id == entity.pk]


def _tokens(request: HttpRequest) -> list[str]:
    """The newest first."""
    return TOKEN.findall(request.COOKIES.get(_COOKIE, ""))[:_MOST_KEPT]


def _store(response: HttpResponse, tokens: list[str]) -> None:
    response.set_cookie(
        _COOKIE,
        ".".join(tokens[:_MOST_KEPT]),
        max_age=_KEPT_FOR if tokens else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
