"""What every model's admin shares: refusals are shown, and changes are logged."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model
from django.forms import BaseForm, ModelForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from rankings.services.audit import log_action
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

M = TypeVar("M", bound=Model)

if not TYPE_CHECKING:  # Django's stubs make it generic, and Django does not.
    admin.ModelAdmin.__class_getitem__ = classmethod(lambda cls, _: cls)


def staff_member(request: HttpRequest) -> User:
    """Who is asking. The admin lets nobody in who is not signed in."""
    return cast(User, request.user)


def add_refusal(form: BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


class SiteAdmin(admin.ModelAdmin[M]):
    """Call services from `save_model`, `delete_queryset` and actions, and let them refuse.

    Adding, changing and deleting are logged here. An action's service logs for itself.
    """

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            # All is rolled back. This time the form fails, and comes back with what was typed.
            request.META["admin.refusal"] = refusal
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> "type[ModelForm[M]]":
        form_class = super().get_form(request, *args, **kwargs)
        if (refusal := request.META.get("admin.refusal")) is None:
            return form_class
        return type(
            form_class.__name__, (form_class,), {"clean": lambda f: add_refusal(f, refusal)}
        )

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except Refusal as refusal:
            return self.refuse(request, refusal)

    def response_action(self, request: HttpRequest, queryset: Any) -> HttpResponse | None:
        try:
            with transaction.atomic():
                return super().response_action(request, queryset)
        except Refusal as refusal:
            return self.refuse(request, refusal)

    def refuse(self, request: HttpRequest, refusal: Refusal) -> HttpResponse:
        self.message_user(request, str(refusal), messages.ERROR)
        return HttpResponseRedirect(request.get_full_path())

    def delete_model(self, request: HttpRequest, obj: M) -> None:
        self.delete_queryset(request, self.model._default_manager.filter(pk=obj.pk))

    # The staff log takes the place of Django's own, whose lines go with their author's account.

    def log(self, request: HttpRequest, verb: str, target: object, reason: str = "") -> None:
        noun = str(self.opts.verbose_name)
        action = f"{verb} {'an' if noun[0] in 'aeio' else 'a'} {noun}"
        log_action(by=staff_member(request), action=action, target=target, reason=reason)

    def log_addition(self, request: HttpRequest, obj: M, message: Any) -> Any:
        self.log(request, "Added", obj)

    def log_change(self, request: HttpRequest, obj: M, message: Any) -> Any:
        fields = [name for part in message for name in part.get("changed", {}).get("fields", [])]
        if message:
            self.log(request, "Changed", obj, ", ".join(fields))

    def log_deletions(self, request: HttpRequest, queryset: Iterable[M]) -> Any:
        for obj in queryset:
            self.log(request, "Deleted", obj)
