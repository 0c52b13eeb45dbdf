"""The pages that a mailed link opens."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from rankings.views.accounts.first_review import follow_choice, take_from_account, with_account
from rankings.views.accounts.forms import FinishSignUpForm
from rankings.views.accounts.pending_sign_up import finish_sign_up, recall_sign_up


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class VerifyAddress(allauth.ConfirmEmailView):  # type: ignore[misc]
    """The link alone is never enough, or its reader could verify a stranger's account."""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        if not self.object or self.is_signed_in:
            return context
        if self.is_change:
            return context | {"must_sign_in": True}
        user = self.object.email_address.user
        context["first"] = with_account(user)
        if sign_up := recall_sign_up(self.request, user):
            return context | {"sign_up": sign_up}
        return {"form": FinishSignUpForm(user=user)} | context

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            self.object = self.get_object()
        except Http404:  # A second click, most likely.
            self.object = None
            return self.render_to_response(self.get_context_data(), status=404)  # type: ignore[no-any-return]
        self.logout_other_user(self.object)
        if self.is_signed_in:
            return super().post(request, *args, **kwargs)  # type: ignore[no-any-return]
        if self.is_change:
            return self.show()
        user = self.object.email_address.user
        if "password1" in request.POST or not (sign_up := recall_sign_up(request, user)):
            form = FinishSignUpForm(request.POST, user=user)
            if not form.is_valid():
                return self.show(form=form)
            sign_up = form.sign_up()
        first = take_from_account(user)
        return follow_choice(request, first, finish_sign_up(request, user, sign_up))

    def show(self, **context: Any) -> HttpResponse:
        return self.render_to_response(self.get_context_data(**context))  # type: ignore[no-any-return]

    @property
    def is_signed_in(self) -> bool:
        return bool(self.request.user == self.object.email_address.user)

    @property
    def is_change(self) -> bool:
        return bool(self.object.email_address.email != self.object.email_address.user.email)


class ChoosePassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    """A reset link shows who reads the mailbox, so it also verifies an address that needs it."""

    def get_form_class(self) -> Any:
        user = self.reset_user  # None if the link is wrong, used or expired.
        must_verify = settings.IS_PUBLIC and user and not user.has_verified_email()
        return FinishSignUpForm if must_verify else super().get_form_class()

    def form_valid(self, form: Form) -> HttpResponse:
        if isinstance(form, FinishSignUpForm):
            return finish_sign_up(self.request, self.reset_user, form.sign_up())
        return super().form_valid(form)  # type: ignore[no-any-return]
