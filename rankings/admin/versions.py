"""What the histories of a methodology and of a list's recipe share."""

from typing import Any

from django.contrib import admin
from django.db.models import Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from rankings.admin.actions import ActionAdmin, Confirmed, PublicReasonForm
from rankings.admin.base import staff_member
from rankings.models import Category, Edition, Recipe, Series
from rankings.models.ranked_list import category_of, title_of
from rankings.models.version import V, Version
from rankings.queries.publishing.years import first_open_year
from rankings.services.publishing.methodologies import cancel_methodology
from rankings.wording.phrases import years_in_words
from reviewsite.refusals import Refusal


class CancelForm(PublicReasonForm):
    def fit(self, selection: Any) -> None:
        if other := selection.with_status().exclude(status=Version.Status.SCHEDULED).first():
            raise Refusal(f"{other} is not a scheduled change, so it cannot be cancelled.")


class VersionAdmin(ActionAdmin[V]):
    never = ["change", "delete"]
    actions = ["cancel"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[V]:
        editions = Edition.objects.published()
        used = Q(editions__in=editions if self.model is Recipe else editions.from_ratings())
        versions: Any = self.model._default_manager
        return versions.with_status().annotate(  # type: ignore[no-any-return]
            first_used=Min("editions__year", filter=used),
            last_used=Max("editions__year", filter=used),
        )

    @admin.display(description="applies from", ordering="from_year")
    def applies_from(self, version: V) -> str:
        return version.from_label or "The start"

    @admin.display(description="status")
    def state(self, version: Any) -> str:
        if version.status == Version.Status.ENDED:
            return f"Ended with {version.calendar.label(version.to_year)}"
        return str(Version.Status(version.status).label)

    @admin.display(description="published editions")
    def use(self, version: Any) -> str:
        first, last = version.first_used, version.last_used
        return years_in_words(first, last, version.calendar) if first else "None"

    def record_fields(self, version: V) -> list[str]:
        cancelled = ["cancelled_at", "cancellation"] if version.cancelled_at else []
        return ["reason", "use", "set_at", "set_by", *cancelled]

    def get_notice(self, request: HttpRequest, obj: V) -> str:
        return (
            f"A {self.opts.verbose_name} is frozen, so that nobody can alter how a past ranking was"
            f" made. {open_years(obj.series)}"
        )

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return staff_member(request).has_perm(f"rankings.add_{self.opts.model_name}")

    def actions_for(self, obj: Any) -> list[str]:
        return ["cancel"] if obj.status == Version.Status.SCHEDULED else []

    def describe(self, obj: V) -> str:
        return f"{title_of(obj.series)}: {obj}"

    @Confirmed(
        "Cancel the change",
        "The version before it then stays in force. The public history keeps the change, marked as"
        " cancelled.",
        permission="cancel",
        form=CancelForm,
    )
    def cancel(self, request: HttpRequest, selection: QuerySet[Any], reason: str) -> str:
        for version in sorted(selection, key=lambda each: (category_of(each.series).pk, each.pk)):
            cancel_methodology(methodology=version, reason=reason, by=staff_member(request))
        return f"Cancelled {self.counted(selection.count())}."


def open_years(series: Series) -> str:
    if (year := first_open_year(series)) is None:
        return "Nothing is published yet, so a change can apply from the start."
    title = title_of(series)
    last, first = map(series.calendar.label, (year - 1, year))
    return f"{title} is published up to {last}, so a change can apply from {first} on."


def choose_category(owner: ActionAdmin[Any], request: HttpRequest, title: str) -> HttpResponse:
    """The step before a page that needs `chosen_category`."""
    context = {
        **owner.admin_site.each_context(request),
        "title": title,
        "opts": owner.opts,
        "categories": Category.objects.all(),
    }
    return TemplateResponse(request, "admin/choose_category.html", context)


def chosen_category(request: HttpRequest) -> Category | None:
    chosen = request.POST.get("category") or request.GET.get("category", "")
    return next((each for each in Category.objects.all() if str(each.pk) == chosen), None)
