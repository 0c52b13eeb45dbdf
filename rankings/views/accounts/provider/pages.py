"""What the provider's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from rankings.views.community.access import render_refusal
from rankings.views.parameters import query_string
from reviewsite.refusals import Refusal


def provider_page(view: Callable[..., Any]) -> Callable[..., Any]:
    """It is there only if the site has a provider."""

    @wraps(view)
    def respond(request: HttpRequest, **kwargs: str) -> Any:
        if not settings.OIDC_URL:
            raise Http404
        return view(request, **kwargs)

    return never_cache(respond)


def leading_on(name: str, next_url: str | None) -> str:
    return reverse(name) + (query_string({"next": next_url}) if next_url else "")


def failure(request: HttpRequest, refusal: Refusal, next_url: str | None) -> HttpResponse:
    """Says why, and offers another try that ends in the same place."""
    is_member = request.user.is_authenticated
    context = {
        "again": leading_on("provider-confirm" if is_member else "provider-sign-in", next_url),
        "by_password": leading_on("account_login", next_url),
    }
    return render_refusal(request, "account/provider/failed.html", context, refusal)
