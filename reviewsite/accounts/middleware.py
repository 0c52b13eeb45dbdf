from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

_STAFF_AREAS = ("/admin/", "/staff/")


class StaffSecondFactorMiddleware:
    """Leads staff who must have a second factor, and have none, to where they set it up."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if (
            request.path_info.startswith(_STAFF_AREAS)
            and request.user.is_authenticated
            and request.user.lacks_required_second_factor
        ):
            messages.warning(request, "Staff need two-factor sign-in here. Set it up to go on.")
            return redirect("mfa_activate_totp")
        return self.get_response(request)
