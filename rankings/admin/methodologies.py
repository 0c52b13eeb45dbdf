from dataclasses import asdict, fields
from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.forms import HiddenInput, Textarea
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rankings.admin.base import staff_member
from rankings.admin.versions import VersionAdmin, choose_category, chosen_category, open_years
from rankings.forms.numbers import YearField
from rankings.models import Category, Methodology
from rankings.models.version import MOST_YEARS_AHEAD
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import first_open_year
from rankings.scoring.ranking import Rules
from rankings.services.publishing.methodologies import set_methodology

_RULES = [field.name for field in fields(Rules)]
_RULE_COLUMNS = ["prior_weight", "mean", "threshold", "decay"]


@admin.register(Methodology)
class MethodologyAdmin(VersionAdmin[Methodology]):
    introduction = (
        "Each line is one version of how a category is ranked. None is ever edited:"
        " a change is a new version, for years that are not yet published. One that has not"
        " begun can be cancelled."
    )
    list_display = ["category", "applies_from", "state", *_RULE_COLUMNS, "use", "set_at"]
    list_display_links = ["category", "applies_from"]
    list_filter = ["category"]
    ordering = ["category", "-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Methodology]:
        return super().get_queryset(request).select_related("category")

    @admin.display(description="prior mean (m)")
    def mean(self, methodology: Methodology) -> float | str:
        return methodology.prior_mean or "Follows the reviews"

    @admin.display(description="half-life")
    def decay(self, methodology: Methodology) -> float | str:
        return methodology.half_life or "Off"

    def get_fields(self, request: HttpRequest, obj: Methodology | None = None) -> Any:
        if obj is None:
            return ["from_year", *_RULES, "reason", "category"]
        return ["category", "applies_from", "state", *_RULE_COLUMNS, *self.record_fields(obj)]

    def get_links(self, request: HttpRequest, obj: Methodology) -> list[tuple[str, str]]:
        links = [("View on site", reverse("methodology", args=[obj.category.slug]))]
        if self.has_add_permission(request):
            address = reverse("admin:rankings_methodology_add", query={"category": obj.category_id})
            links.insert(0, ("Change the methodology", address))
        return links + super().get_links(request, obj)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """The category is chosen first, since the form starts from its present values."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        if category := chosen_category(request):
            timeline = timeline_of(category)
            coming = "".join(f" Scheduled: {each}." for each in timeline.scheduled)
            uses = f"The live ranking uses {timeline.current}."
            context = {
                "title": f"Change the methodology of {category}",
                "notice": f"{uses}{coming} {open_years(category)}",
                "show_save_and_add_another": False,
                "show_save_and_continue": False,
            }
            return super().add_view(request, form_url, context)
        return choose_category(self, request, "Change a methodology")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        category = Category.objects.get(pk=request.GET["category"])
        year = first_open_year(category)
        present = asdict(timeline_of(category).in_force(year).rules)
        return {"from_year": year, **present, **super().get_changeform_initial_data(request)}

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(
            request,
            *args,
            widgets={"category": HiddenInput, "reason": Textarea({"rows": 4, "cols": 70})},
            help_texts={
                "from_year": f"Up to {MOST_YEARS_AHEAD} years ahead. Empty means from the first"
                " year that is not frozen."
            },
            field_classes={"from_year": YearField},
            **kwargs,
        )
        if (year := form.base_fields.get("from_year")) and (category := chosen_category(request)):
            cast(YearField, year).follow(category.calendar)
        return form

    def save_object(self, request: HttpRequest, obj: Methodology, form: Any) -> None:
        saved = set_methodology(by=staff_member(request), **form.cleaned_data)
        obj.pk, obj.from_year = saved.pk, saved.from_year

    def log_addition(self, request: HttpRequest, obj: Methodology, message: Any) -> Any:
        """The service has logged it, with its reason."""
