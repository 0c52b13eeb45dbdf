"""What the pages for signed-in people share."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

View = Callable[..., HttpResponse]


class MemberRequest(HttpRequest):
    """A request that has passed `members_only`."""

    user: User


def members_only(view: View) -> View:
    return login_required(view)


def render_refusal(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal
) -> HttpResponse:
    """The same page again, with `refusal` in its context and its status."""
    page = render_to_string(template, context | {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
