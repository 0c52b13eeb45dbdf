from dataclasses import asdict, fields
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Max, Min, Q, QuerySet
from django.forms import HiddenInput, Textarea
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from rankings.admin.base import SiteAdmin, staff_member
from rankings.models import Category, Methodology
from rankings.queries.editions import first_open_year
from rankings.scoring.ranking import Rules
from rankings.services.methodologies import set_methodology
from rankings.years import current_year

_RULES = [field.name for field in fields(Rules)]
_SHOWN = ["prior_weight", "mean", "threshold", "decay"]


@admin.register(Methodology)
class MethodologyAdmin(SiteAdmin[Methodology]):
    introduction = (
        "Each line is one version of how a category is ranked. None is ever edited:"
        " a change is a new version, for years that are not yet published."
    )
    never = ["change", "delete"]
    list_display = ["category", "applies_from", *_SHOWN, "use", "set_at"]
    list_display_links = ["category", "applies_from"]
    list_filter = ["category"]
    ordering = ["category", "-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Methodology]:
        published = Q(editions__status="published")
        versions = super().get_queryset(request).select_related("category")
        return versions.annotate(
            first_used=Min("editions__year", filter=published),
            last_used=Max("editions__year", filter=published),
        )

    @admin.display(description="applies from", ordering="from_year")
    def applies_from(self, methodology: Methodology) -> str:
        return str(methodology.from_year or "The start")

    @admin.display(description="prior mean (m)")
    def mean(self, methodology: Methodology) -> float | str:
        return methodology.prior_mean or "The average"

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
        return ["category", "applies_from", *_SHOWN, "reason", "use", "set_at", "set_by"]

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
        return links

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """The category is chosen first, since the form starts from its present values."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        if category := _chosen_category(request):
            live = category.methodologies.in_force(current_year())
            context = {
                "title": f"Change the methodology of {category}",
                "notice": f"The live ranking uses {live}. {_open_years(category)}",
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
        present = asdict(category.methodologies.in_force(year).rules)
        return {"from_year": year, **present, **super().get_changeform_initial_data(request)}

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(
            request,
            *args,
            widgets={"category": HiddenInput, "reason": Textarea({"rows": 4, "cols": 70})},
            help_texts={"from_year": "Empty means from the first year that is not frozen."},
            **kwargs,
        )

    def save_model(self, request: HttpRequest, obj: Methodology, form: Any, change: bool) -> None:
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
