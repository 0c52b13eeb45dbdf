"""Actions that first say what they will do and ask what they need, on one row or on many."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from rankings.admin.base import MOST_ROWS, M, SiteAdmin, add_refusal, staff_member
from rankings.long_actions.base import LongAction
from rankings.long_actions.running import start
from rankings.models import Edition, Job, Methodology, Question
from rankings.services.write_lock import take_turns_if_several
from rankings.wording.phrases import counted
from reviewsite.refusals import Refusal

_MOST_NAMED = 10

# Takes the admin, the request, the selection and the form's answers. Says what it did, or began.
_CarryOut = Callable[["ActionAdmin[Any]", HttpRequest, QuerySet[Any], dict[str, Any]], str | Job]


class ActionForm(forms.Form):
    """What an action asks. Its answers are the action's keyword arguments."""

    def fit(self, selection: QuerySet[Any]) -> None:
        """Adapt the questions to the selection, or refuse it."""


class PublicReasonForm(ActionForm):
    reason = forms.CharField(
        max_length=2000, widget=forms.Textarea({"rows": 4}), help_text="Shown to the public."
    )


@dataclass(frozen=True)
class Confirmed:
    """Makes an admin action of a method that takes a selection and says what it did."""

    label: str
    explanation: str
    permission: str
    form: type[ActionForm] = ActionForm
    destructive: bool = False
    do_not_call_in_templates = True

    def __call__(self, perform: Callable[..., str]) -> Callable[..., HttpResponse]:
        @transaction.atomic
        def carry_out(owner: Any, request: HttpRequest, selection: Any, answers: Any) -> str:
            if selection.model in (Edition, Methodology, Question):
                take_turns_if_several(selection)
            return perform(owner, request, selection, **answers)

        return self._action(carry_out)

    def starting(self, kind: type[LongAction]) -> Callable[..., HttpResponse]:
        """The same of a long action, in place of a method."""

        def carry_out(owner: Any, request: HttpRequest, selection: Any, answers: Any) -> str | Job:
            ids, shown = selection.values_list("pk", flat=True), owner.versions_sent(request)
            action = kind(by=staff_member(request), ids=ids, shown=shown, **answers)
            return start(action, back=owner.address("changelist"))

        return self._action(carry_out)

    def _action(self, carry_out: _CarryOut) -> Callable[..., HttpResponse]:
        @admin.action(description=self.label, permissions=[self.permission])
        def action(
            owner: "ActionAdmin[Any]", request: HttpRequest, rows: QuerySet[Any], back: str = ""
        ) -> HttpResponse:
            back = back or request.get_full_path()
            try:
                return self._respond(owner, request, _select_by_id(rows), carry_out, back)
            except Refusal as refusal:
                owner.message_user(request, str(refusal), messages.ERROR)
                return HttpResponseRedirect(back)

        return action

    def _respond(
        self,
        owner: "ActionAdmin[Any]",
        request: HttpRequest,
        selection: QuerySet[Any],
        carry_out: _CarryOut,
        back: str,
    ) -> HttpResponse:
        count = selection.count()
        form = self.form(request.POST if "post" in request.POST else None)
        form.fit(selection)
        if form.is_valid():
            try:
                if request.POST.get("count", str(count)) != str(count):
                    raise Refusal("The selection has changed meanwhile. Check it, and confirm.")
                done = carry_out(owner, request, selection, form.cleaned_data)
            except Refusal as refusal:
                add_refusal(form, refusal)
            else:
                if isinstance(done, Job):
                    return HttpResponseRedirect(reverse("admin:long_actions"))
                owner.message_user(request, done, messages.SUCCESS)
                is_gone = back != request.get_full_path() and not selection.exists()
                return HttpResponseRedirect(owner.address("changelist") if is_gone else back)
        named = owner.get_queryset(request).filter(pk__in=selection.values("pk")[:_MOST_NAMED])
        context = {
            **owner.admin_site.each_context(request),
            "title": self.label,
            "opts": owner.opts,
            "action": self,
            "form": form,
            "count": count,
            "counted": owner.counted(count),
            "named": [owner.describe(row) for row in named],
            "unnamed": max(count - _MOST_NAMED, 0),
            "carried": [
                (name, value)
                for name in ("action", "select_across", ACTION_CHECKBOX_NAME)
                for value in request.POST.getlist(name)
            ],
            "shown": owner.versions_shown(request, selection),
            "back": back,
        }
        return TemplateResponse(request, "admin/confirm_action.html", context)


def _select_by_id(rows: QuerySet[Any]) -> QuerySet[Any]:
    """So that a search runs only once, and rows that an action changes stay selected."""
    ids = list(rows.order_by().values_list("pk", flat=True)[: MOST_ROWS + 1])
    if not ids:
        raise Refusal("What you selected is no longer in this list.")
    if len(ids) > MOST_ROWS:
        raise Refusal(f"An action takes up to {MOST_ROWS:,} at once. Search or filter first.")
    return rows.model._default_manager.filter(pk__in=ids)  # type: ignore[no-any-return]


class ActionAdmin(SiteAdmin[M]):
    """An admin whose actions are all `Confirmed`, and are also buttons on an object's page.

    Its `delete_selected` stands in for Django's delete page, which loads every dependent row.
    """

    def actions_for(self, obj: M) -> list[str]:
        """The names of the actions that make sense for the object as it is."""
        return []

    def describe(self, obj: M) -> str:
        """Enough to recognise it by, before confirming."""
        return str(obj)

    def versions_shown(self, request: HttpRequest, selection: QuerySet[M]) -> list[str]:
        """What the confirmation sends back as `shown`, for a long action to check."""
        return []

    def versions_sent(self, request: HttpRequest) -> list[str]:
        return " ".join((request.POST or request.GET).getlist("shown")).split()

    def delete_each(
        self, request: HttpRequest, rows: QuerySet[M], delete: Callable[[M], None]
    ) -> str:
        """Log and delete them. Order them by category, since each takes that one's locks."""
        found = list(rows)
        self.log_deletions(request, found)
        for row in found:
            delete(row)
        return f"Deleted {self.counted(len(found))}."

    def counted(self, count: int) -> str:
        return counted(count, str(self.opts.verbose_name), str(self.opts.verbose_name_plural))

    def address(self, view: str, *args: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{view}", args=args)

    def get_links(self, request: HttpRequest, obj: M) -> list[tuple[str, str]]:
        allowed = self.get_actions(request)
        return [
            (action[2], self.address("act", obj.pk, name))
            for name in self.actions_for(obj)
            if (action := allowed.get(name))
        ]

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_act"
        view = self.admin_site.admin_view(self.act_view)
        return [path("<int:object_id>/do/<str:name>/", view, name=name), *super().get_urls()]

    def act_view(self, request: HttpRequest, object_id: object, name: str) -> HttpResponse:
        action: Any = self.get_actions(request).get(name)
        if action is None or not self.has_view_or_change_permission(request):
            raise PermissionDenied
        if (obj := self.get_object(request, str(object_id))) is None:
            raise Http404
        rows = self.get_queryset(request).filter(pk=obj.pk)
        response: HttpResponse = action[0](self, request, rows, self.address("change", obj.pk))
        return response

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        return self.act_view(request, object_id, "delete_selected")
