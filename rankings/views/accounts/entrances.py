"""allauth's entrances, with the site's limits. A refusal keeps what was typed."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from allauth.core.internal.ratelimit import get_ip
from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.generic import FormView

from rankings.views.accounts.age import AgeCheck
from rankings.views.accounts.first_review import follow_choice, in_browser
from rankings.views.accounts.forms import ChangeAddressForm, ResetPasswordForm, SignupForm
from rankings.views.accounts.provider.pages import leading_on
from reviewsite.accounts.limits import past_limit
from reviewsite.accounts.rules import can_send_mail
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import RateLimited, Refusal


def _mail_context() -> dict[str, bool]:
    return {
        "can_send_mail": can_send_mail(),
        "must_verify": settings.IS_PUBLIC,
        "prints_mail": not settings.HAS_MAIL_SERVER,
    }


class Entrance(FormView[Any]):
    limit: Limit

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            spend(self.limit, get_ip(request))
            return super().post(request, *args, **kwargs)
        except Refusal as refusal:
            # Unbound, because to validate the sign-in form is to try the password.
            arguments = self.get_form_kwargs()
            typed = {"initial": arguments.pop("data").dict(), "files": None}
            form = self.get_form_class()(**arguments | typed)
            context = self.get_context_data(form=form, refusal=refusal)
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            through_provider=leading_on("provider-sign-in", get_next_redirect_url(self.request)),
            passwords_are_for_staff=settings.OIDC_ONLY,
            **_mail_context(),
            **kwargs,
        )


class SignIn(Entrance, allauth.LoginView):  # type: ignore[misc]
    limit = Limit.SIGN_IN


class ResetPassword(Entrance, allauth.PasswordResetView):  # type: ignore[misc]
    limit = Limit.PASSWORD_RESET
    form_class = ResetPasswordForm

    def form_valid(self, form: Form) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if response.status_code == RateLimited.status:
            raise past_limit("reset_password", _("Many resets were asked for with this address."))
        return response


class SignUp(AgeCheck, Entrance, allauth.SignupView):  # type: ignore[misc]
    limit = Limit.SIGN_UP
    form_class = SignupForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(first=in_browser(self.request), **kwargs)

    def closed(self) -> Any:
        """To passwords. A provider may still bring members."""
        if not settings.OIDC_URL:
            return super().closed()
        return self.render_to_response(self.get_context_data() | {"form": None})

    def form_valid(self, form: Form) -> HttpResponse:
        first = in_browser(self.request)
        response: HttpResponse = super().form_valid(form)
        return response if settings.IS_PUBLIC else follow_choice(self.request, first, response)


class ChangeAddress(allauth.EmailView):  # type: ignore[misc]
    form_class = ChangeAddressForm

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**_mail_context(), **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "action_send" in request.POST:
            messages.info(request, _("Look for a mail from us."))
        return super().post(request, *args, **kwargs)
