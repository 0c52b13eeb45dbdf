"""What the pages for signed-in people share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme

from rankings.models import Review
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


def way_back(address: str, review: Review) -> str:
    """To the review on that page of this site, or else on its entity's."""
    page = address.partition("#")[0]
    if not (page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)):
        page = review.entity.get_absolute_url()
    return f"{page}#review-{review.pk}"
