from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from rankings.admin.actions import ActionAdmin, Confirmed
from rankings.admin.fact_values import edit_values
from rankings.long_actions.catalogue import DeleteFacts
from rankings.models import Fact, FactValue
from rankings.services.catalogue.facts import save_fact
from rankings.wording.phrases import counted


@admin.register(Fact)
class FactAdmin(ActionAdmin[Fact]):
    introduction = (
        "A fact is something known about a category's entities, such as their price. Import its"
        " values from a file, or type them under “Its facts” on an entity's page here."
    )
    list_display = ["label", "category", "slug", "kind", "source", "position", "has_values"]
    list_filter = ["category"]
    ordering = ["category", "position", "pk"]
    fields = ["category", "label", "slug", "kind", "format", "currency", "source", "position"]
    actions = ["delete_selected"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fact]:
        values = FactValue.objects.filter(fact=OuterRef("pk"))
        return super().get_queryset(request).annotate(has_values=Exists(values))

    @admin.display(boolean=True)
    def has_values(self, fact: Any) -> bool:
        return bool(fact.has_values)

    def get_readonly_fields(self, request: HttpRequest, obj: Fact | None = None) -> list[str]:
        return ["category"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Fact | None = None) -> Any:
        return {} if obj else {"slug": ["label"]}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(edit_values)
        values = path("of/<int:entity_id>/", view, name="rankings_fact_values")
        return [values, *super().get_urls()]

    def save_object(self, request: HttpRequest, obj: Fact, form: Any) -> None:
        save_fact(obj, changed=form.changed_data)

    def describe(self, obj: Fact) -> str:
        return f"{obj} ({obj.category}; {counted(obj.values.count(), 'value')})"

    delete_selected = Confirmed(
        "Delete",
        "They go for good, with all their values. One that a list's recipe uses cannot be deleted.",
        permission="delete",
        destructive=True,
    ).starting(DeleteFacts)
