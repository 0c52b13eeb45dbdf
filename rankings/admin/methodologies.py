from dataclasses import asdict, fields
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Max, Min, Q, QuerySet
from django.forms import HiddenInput, Textarea
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from rankings.admin.actions import ActionAdmin, Confirmed, PublicReasonForm
from rankings.admin.base import staff_member
from rankings.models import Category, Edition, Methodology
from rankings.models.version import MOST_YEARS_AHEAD
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import first_open_year
from rankings.scoring.ranking import Rules
from rankings.services.publishing.methodologies import cancel_methodology, set_methodology
from reviewsite.refusals import Refusal

_RULES = [field.name for field in fields(Rules)]
_RULE_COLUMNS = ["prior_weight", "mean", "threshold", "decay"]


class CancelForm(PublicReasonForm):
    def fit(self, selection: Any) -> None:
        if other := selection.with_status().exclude(status=Methodology.Status.SCHEDULED).first():
            raise Refusal(f"{other} is not a scheduled change, so it cannot be cancelled.")


@admin.register(Methodology)
class MethodologyAdmin(ActionAdmin[Methodology]):
    introduction = (
        "Each line is one version of how a category is ranked. None is ever edited:"
        " a change is a new version, for years that are not yet published. One that has not"
        " begun can be cancelled."
    )
    never = ["change", "delete"]
    list_display = ["category", "applies_from", "state", *_RULE_COLUMNS, "use", "set_at"]
    list_display_links = ["category", "applies_from"]
    list_filter = ["category"]
    ordering = ["category", "-pk"]
    actions = ["cancel"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Methodology]:
        published = Q(editions__in=Edition.objects.published().from_ratings())
        versions = Methodology.objects.with_status().select_related("category")
        return versions.annotate(
            first_used=Min("editions__year", filter=published),
            last_used=Max("editions__year", filter=published),
        )

    @admin.display(description="applies from", ordering="from_year")
    def applies_from(self, methodology: Methodology) -> str:
        return str(methodology.from_year or "The start")

    @admin.display(description="status")
    def state(self, methodology: Any) -> str:
        if methodology.status == Methodology.Status.ENDED:
            return f"Ended with {methodology.to_year}"
        return str(Methodology.Status(methodology.status).label)

    @admin.display(description="prior mean (m)")
    def mean(self, methodology: Methodology) -> float | str:
        return methodology.prior_mean or "Follows the reviews"

    @admin.display(description="half-life")
    def decay(self, methodology: Methodology) -> float | str:
        return methodology.half_life or "Off"

    @admin.display(description="published editions")
    def use(self, methodology: Any) -> str:
        first, last = methodology.first_used, methodology.last_used
        return f"{first} to {last}" if first != last else str(first or "None")

    def get_fields(self, request: HttpRequest, obj: Methodology | None = None) -> Any:
        if obj is None:
            return ["from_year", *_RULES, "reason", "category"]
        record = ["reason", "use", "set_at", "set_by"]
        if obj.cancelled_at:
            record += ["cancelled_at", "cancellation"]
        return ["category", "applies_from", "state", *_RULE_COLUMNS, *record]

    def get_notice(self, request: HttpRequest, obj: Methodology) -> str:
        return (
            "A methodology is frozen, so that nobody can alter how a past ranking was made."
            f" {_open_years(obj.category)}"
        )

    def get_links(self, request: HttpRequest, obj: Methodology) -> list[tuple[str, str]]:
        links = [("View on site", reverse("methodology", args=[obj.category.slug]))]
        if self.has_add_permission(request):
            address = reverse("admin:rankings_methodology_add", query={"category": obj.category_id})
            links.insert(0, ("Change the methodology", address))
        return links + super().get_links(request, obj)

    def actions_for(self, obj: Any) -> list[str]:
        return ["cancel"] if obj.status == Methodology.Status.SCHEDULED else []

    def describe(self, obj: Methodology) -> str:
        return f"{obj.category}: {obj}"

    @Confirmed(
        "Cancel the change",
        "The version before it then stays in force. The public history keeps the change, marked as"
        " cancelled.",
        permission="add",
        form=CancelForm,
    )
    def cancel(self, request: HttpRequest, selection: QuerySet[Methodology], reason: str) -> str:
        for version in selection.order_by("category_id", "pk"):
            cancel_methodology(methodology=version, reason=reason, by=staff_member(request))
        return f"Cancelled {self.counted(selection.count())}."

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """The category is chosen first, since the form starts from its present values."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        if category := _chosen_category(request):
            timeline = timeline_of(category)
            coming = "".join(f" Scheduled: {each}." for each in timeline.scheduled)
            uses = f"The live ranking uses {timeline.current}."
            context = {
                "title": f"Change the methodology of {category}",
                "notice": f"{uses}{coming} {_open_years(category)}",
                "show_save_and_add_another": False,
                "show_save_and_continue": False,
            }
            return super().add_view(request, form_url, context)
        context = {
            **self.admin_site.each_context(request),
            "title": "Change a methodology",
            "opts": self.opts,
            "categories": Category.objects.all(),
        }
        return TemplateResponse(request, "admin/choose_category.html", context)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        category = Category.objects.get(pk=request.GET["category"])
        year = first_open_year(category)
        present = asdict(timeline_of(category).in_force(year).rules)
        return {"from_year": year, **present, **super().get_changeform_initial_data(request)}

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(
            request,
            *args,
            widgets={"category": HiddenInput, "reason": Textarea({"rows": 4, "cols": 70})},
            help_texts={
                "from_year": f"Up to {MOST_YEARS_AHEAD} years ahead. Empty means from the first"
                " year that is not frozen."
            },
            **kwargs,
        )

    def save_object(self, request: HttpRequest, obj: Methodology, form: Any) -> None:
        saved = set_methodology(by=staff_member(request), **form.cleaned_data)
        obj.pk, obj.from_year = saved.pk, saved.from_year

    def log_addition(self, request: HttpRequest, obj: Methodology, message: Any) -> Any:
        """The service has logged it, with its reason."""


def _chosen_category(request: HttpRequest) -> Category | None:
    chosen = request.POST.get("category") or request.GET.get("category", "")
    return next((each for each in Category.objects.all() if str(each.pk) == chosen), None)


def _open_years(category: Category) -> str:
    if (year := first_open_year(category)) is None:
        return "Nothing is published yet, so a change can apply from the start."
    return f"{category} is published up to {year - 1}, so a change can apply from {year} on."
