"""The page behind an unsubscribe link."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.csrf import csrf_exempt

from rankings.services.jobs.unsubscribing import whose_link
from reviewsite.ratelimits import Limit, spend

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@method_decorator(csrf_exempt, name="dispatch")  # A mail program posts with nothing but the link.
class UnsubscribeView(ABC, View):
    """Mail scanners open every link, so opening it only asks.

    Route a subclass at `unsubscribe/KIND/<signed>/`, which the logs leave out.
    """

    question: "StrOrPromise"
    outcome: "StrOrPromise"

    @abstractmethod
    def stop(self, who: str) -> None:
        """It may be called again, or after whatever `who` names has gone."""

    def get(self, request: HttpRequest, signed: str) -> HttpResponse:
        assert request.resolver_match
        who = whose_link(request.resolver_match.view_name, signed)
        if who is None:
            return render(request, "unsubscribe.html", status=404)
        is_done = request.method == "POST"
        if is_done:
            spend(Limit.UNSUBSCRIBE, signed)
            self.stop(who)
        context = {"question": self.question, "outcome": self.outcome, "is_done": is_done}
        return render(request, "unsubscribe.html", context)

    post = get
