"""What every model's admin shares: refusals are shown, changes are logged, lists stay quick."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, TypeVar, cast

from django.contrib import admin
from django.core.exceptions import ObjectDoesNotExist
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet
from django.forms import BaseForm, ModelForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern
from django.utils.text import capfirst

from rankings.services.site.staff_log import log_actions
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

M = TypeVar("M", bound=Model)

MOST_ROWS = 10_000  # A list counts no further, and an action takes no more.


def staff_member(request: HttpRequest) -> User:
    """Who is asking. The admin lets nobody in who is not signed in."""
    return cast(User, request.user)


def permitted_links(
    request: HttpRequest, links: Iterable[tuple[str, str, str]]
) -> list[tuple[str, str]]:
    """Of links given as a permission, a label and an address, those that this person may follow."""
    may = staff_member(request).has_perm
    return [(label, address) for need, label, address in links if may(f"rankings.{need}")]


def add_refusal(form: BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


class SavingForm(ModelForm[Any]):
    """Saves as the last step of validation, because a service checks and writes under one lock.

    Django validates inlines after the form, so an admin with inlines must not save this way.
    """

    save_object: Callable[[Any, "SavingForm"], None]

    def is_valid(self) -> bool:
        if super().is_valid():
            try:
                with transaction.atomic():
                    self.save_object(self.instance, self)
            except Refusal as refusal:
                add_refusal(self, refusal)
            except (IntegrityError, ObjectDoesNotExist):
                self.add_error(None, "Someone else's change came first, so nothing was saved.")
        return not self.errors


class CappedPaginator(Paginator[Any]):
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
    """Override `save_object`, and not `save_model`, to save through a service.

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
        # Django would filter by any field in the address, so staff could guess a hidden value.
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

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Start from the category that the list was showing."""
        filters = QueryDict(request.GET.get("_changelist_filters"))
        initial = super().get_changeform_initial_data(request)
        return {"category": filters.get("category__id__exact"), **initial}

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> "type[ModelForm[M]]":
        form_class = super().get_form(request, *args, **kwargs)
        save = staticmethod(partial(self.save_object, request))
        return type(form_class.__name__, (SavingForm, form_class), {"save_object": save})

    def save_object(self, request: HttpRequest, obj: M, form: Any) -> None:
        """Call the service that saves it. If that refuses, the form comes back with the reason."""
        obj.save()

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        """`save_object` has saved it. Here it would be too late for the form to show an error."""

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
