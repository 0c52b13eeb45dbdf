"""What every model's admin shares: refusals are shown, changes are logged, lists stay quick."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.forms import BaseForm, ModelForm
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.text import capfirst

from rankings.services.site.staff_log import log_actions
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

M = TypeVar("M", bound=Model)

MOST_ROWS = 10_000  # That a list counts, and that one action takes.

if not TYPE_CHECKING:  # Django's stubs make it generic, and Django does not.
    admin.ModelAdmin.__class_getitem__ = classmethod(lambda cls, _: cls)


def staff_member(request: HttpRequest) -> User:
    """Who is asking. The admin lets nobody in who is not signed in."""
    return cast(User, request.user)


def add_refusal(form: BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    """Stops counting at `MOST_ROWS`, so that a list costs the same however long it is."""

    @cached_property
    def _found(self) -> int:
        rows = cast("QuerySet[Any]", self.object_list)
        return rows.order_by().values("pk")[: MOST_ROWS + 1].count()

    @cached_property
    def count(self) -> int:
        return min(self._found, MOST_ROWS)

    @property
    def is_capped(self) -> bool:
        return self._found > MOST_ROWS


class SiteAdmin(admin.ModelAdmin[M]):
    """Call services from `save_model`, and let them refuse.

    Adding, changing and deleting are logged here. An action's service logs for itself.
    """

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    introduction = ""  # Shown above the list.
    never: list[str] = []  # Of "add", "change" and "delete": what not even a superuser may do.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return "add" not in self.never and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return "change" not in self.never and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return "delete" not in self.never and super().has_delete_permission(request, obj)

    def get_notice(self, request: HttpRequest, obj: M) -> str:
        """What to say above the object's form, such as why it cannot be changed."""
        return ""

    def get_links(self, request: HttpRequest, obj: M) -> list[tuple[str, str]]:
        """The label and address of each button above the object's form."""
        return []

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if not str(url.name).endswith("_history")]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django takes any field in the address, which gives away a hidden one guess by guess.
        offered = [each[0] if isinstance(each, tuple | list) else each for each in self.list_filter]
        names = [getattr(each, "parameter_name", each) for each in offered]
        is_offered = any(lookup == name or lookup.startswith(f"{name}__") for name in names)
        return is_offered and super().lookup_allowed(lookup, value, cast(HttpRequest, request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if obj := context["original"]:
            context.update(notice=self.get_notice(request, obj), links=self.get_links(request, obj))
            context.update(title=str(obj), subtitle=None)
        return super().render_change_form(request, context, *args, **kwargs)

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

    # The staff log takes the place of Django's own, whose lines go with their author's account.

    def log(self, request: HttpRequest, verb: str, *targets: object, reason: str = "") -> None:
        noun = str(self.opts.verbose_name)
        action = f"{verb} {'an' if noun[0] in 'aeio' else 'a'} {noun}"
        log_actions(by=staff_member(request), action=action, targets=targets, reason=reason)

    def log_addition(self, request: HttpRequest, obj: M, message: Any) -> Any:
        self.log(request, "Added", obj)

    def log_change(self, request: HttpRequest, obj: M, message: Any) -> Any:
        fields = [name for part in message for name in part.get("changed", {}).get("fields", [])]
        if message:
            self.log(request, "Changed", obj, reason=", ".join(fields))

    def log_deletions(self, request: HttpRequest, queryset: Iterable[M]) -> Any:
        self.log(request, "Deleted", *queryset)
