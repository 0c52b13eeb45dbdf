"""What the pages for signed-in people share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


class MemberRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def render_refusal(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal
) -> HttpResponse:
    """The same page again, with `refusal` in its context and its status."""
    page = render_to_string(template, context | {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
