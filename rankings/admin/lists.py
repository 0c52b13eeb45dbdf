"""Lists and their recipes. A recipe is built on a staff page, which can preview it."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from rankings.admin.actions import Confirmed
from rankings.admin.base import permitted_links, staff_member
from rankings.admin.markup import list_address
from rankings.admin.publishing import PublishingAdmin
from rankings.admin.versions import VersionAdmin, choose_category, chosen_category
from rankings.long_actions.catalogue import DeleteLists
from rankings.models import Edition, RankedList, Recipe
from rankings.models.ranked_list import slugs_of, title_of
from rankings.queries.publishing.editions import editions_of
from rankings.queries.publishing.methodologies import recipe_terms, timeline_of
from rankings.queries.publishing.years import PastYears
from rankings.services.publishing.lists import save_list
from rankings.wording.facts import condition_in_words


class ListFilter(admin.RelatedFieldListFilter):
    """Names each list with its category, since two categories can have a Best value."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title, self.empty_value_display = "list", SafeString("The star ranking")

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        lists = RankedList.objects.select_related("category").order_by("category", "position", "pk")
        return [(each.pk, title_of(each)) for each in lists]

    def has_output(self) -> bool:
        return bool(self.lookup_choices)


@admin.register(RankedList)
class RankedListAdmin(PublishingAdmin[RankedList]):
    introduction = (
        "A list, such as Best value, ranks and grades a category by a recipe of facts, questions"
        " and reviews. It is live as soon as you add it. Then open it, and publish its past years."
    )
    list_display = ["name", "category", "slug", "position", "ranked", "published_through"]
    list_filter = ["category"]
    ordering = ["category", "position", "pk"]
    fields = ["category", "name", "slug", "description", "position", "recipe"]
    actions = ["publish", "delete_selected"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RankedList]:
        live = Edition.objects.live().filter(ranked_list=OuterRef("pk"))
        return RankedList.objects.select_related("category").annotate(
            ranked=Subquery(live.values("ranked")),
            published_through=Max("editions__year", filter=Q(editions__status="published")),
        )

    def recipe(self, ranked_list: RankedList) -> str:
        return str(timeline_of(ranked_list).current)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _may_build(request)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if category := chosen_category(request):
            return redirect("staff-list-new", category.slug)
        return choose_category(self, request, "Add a list")

    def get_readonly_fields(self, request: HttpRequest, obj: RankedList | None = None) -> list[str]:
        return ["category", "recipe", *(["slug"] if obj and editions_of(obj).published else [])]

    def get_notice(self, request: HttpRequest, obj: RankedList) -> str:
        past, said = PastYears(obj), []
        if years := past.unpublished:
            said.append(
                f"Not published: {', '.join(map(obj.calendar.label, years))}."
                " Choose “Publish past years” once"
                " every value and review is in."
            )
        if past.editions.published:
            said.append("The slug is frozen, because it is in the addresses of published editions.")
        return " ".join(said)

    def get_links(self, request: HttpRequest, obj: RankedList) -> list[tuple[str, str]]:
        of_list = {"ranked_list__id__exact": obj.pk}
        compare = reverse("staff-list-compare", args=slugs_of(obj))
        links = [
            ("view_recipe", "Its recipes", list_address(Recipe, **of_list)),
            ("view_edition", "Its editions", list_address(Edition, **of_list)),
            ("compare_methods", "Compare methods", compare),
        ]
        actions = super().get_links(request, obj)
        return [*_builder_link(request, obj), *actions, *permitted_links(request, links)]

    def save_object(self, request: HttpRequest, obj: RankedList, form: Any) -> None:
        save_list(obj, changed=form.changed_data)

    def describe(self, obj: RankedList) -> str:
        return title_of(obj)

    delete_selected = Confirmed(
        "Delete",
        "The list goes for good, with its recipes and withdrawn editions. Its facts and reviews"
        " stay. One that has a published edition cannot be deleted until that is withdrawn.",
        permission="delete",
        destructive=True,
    ).starting(DeleteLists)


@admin.register(Recipe)
class RecipeAdmin(VersionAdmin[Recipe]):
    introduction = (
        "Each line is one version of how a list is ranked. None is ever edited: a change is a new"
        " version, for years that are not yet published. One that has not begun can be cancelled."
    )
    never = ["add", "change", "delete"]
    list_display = ["of_list", "applies_from", "state", "factor_lines", "use", "set_at"]
    list_display_links = ["of_list", "applies_from"]
    list_filter = [("ranked_list", ListFilter)]
    ordering = ["ranked_list__category", "ranked_list", "-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Recipe]:
        recipes = super().get_queryset(request).select_related("ranked_list__category")
        return recipes.prefetch_related(*recipe_terms())

    @admin.display(description="list")
    def of_list(self, recipe: Recipe) -> str:
        return title_of(recipe.ranked_list)

    @admin.display(description="factors")
    def factor_lines(self, recipe: Recipe) -> str:
        return format_html_join("", "<div>{}</div>", [[each] for each in recipe.factors.all()])

    @admin.display(description="conditions")
    def condition_lines(self, recipe: Recipe) -> str:
        lines = [[condition_in_words(each)] for each in recipe.conditions.all()]
        return format_html_join("", "<div>{}</div>", lines) or "None"

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        terms = ["factor_lines", "condition_lines", "years_averaged"]
        return ["of_list", "applies_from", "state", *terms, *self.record_fields(obj)]

    def get_links(self, request: HttpRequest, obj: Recipe) -> list[tuple[str, str]]:
        public = ("View on site", reverse("methodology", args=slugs_of(obj.ranked_list)))
        return [*_builder_link(request, obj.ranked_list), public, *super().get_links(request, obj)]


def _may_build(request: HttpRequest) -> bool:
    return staff_member(request).has_perms(["rankings.add_recipe", "rankings.compare_methods"])


def _builder_link(request: HttpRequest, ranked_list: RankedList) -> list[tuple[str, str]]:
    address = reverse("staff-list", args=slugs_of(ranked_list))
    return [("Change the recipe", address)] if _may_build(request) else []
