"""What the pages for signed-in people share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from rankings.models import Review
from rankings.views.parameters import is_local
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
    return f"{_local_page(address) or review.entity.get_absolute_url()}#review-{review.pk}"


def kind_if_gone(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view of one review or reply, which may have gone since its page was opened.

    The answer is made from the request alone, so it cannot tell hidden from deleted.
    """

    @wraps(view)
    def respond(request: HttpRequest, pk: int) -> HttpResponse:
        try:
            return view(request, pk)
        except Http404:
            back = _local_page(request.POST.get("next") or request.GET.get("next", ""))
            context = {"back": back, "typed": request.POST.get("text", "").strip()}
            return render(request, "reviews/gone.html", context, status=404)

    return respond


def _local_page(address: str) -> str:
    page = address.partition("#")[0]
    return page if is_local(page) else ""
