from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

_STAFF_AREAS = ("/admin/", "/staff/")


class StaffSecondFactorMiddleware(MiddlewareMixin):
    """Leads staff who must have a second factor, and have none, to where they set it up."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if (
            request.path_info.startswith(_STAFF_AREAS)
            and request.user.is_authenticated
            and request.user.lacks_required_second_factor
        ):
            messages.warning(request, "Staff need two-factor sign-in here. Set it up to go on.")
            return redirect("mfa_activate_totp")
        return None
