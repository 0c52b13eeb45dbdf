from typing import Any

from django.contrib import admin
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse

from rankings.admin.actions import Confirmed
from rankings.admin.base import permitted_links
from rankings.admin.markup import list_address
from rankings.admin.publishing import PublishingAdmin
from rankings.models import Category, Edition, Entity, Fact, Question, RankedList, Review
from rankings.queries.publishing.editions import is_in_addresses
from rankings.services.catalogue.categories import delete_category, save_category


@admin.register(Category)
class CategoryAdmin(PublishingAdmin[Category]):
    introduction = "A category is a kind of thing, whose entities are ranked against each other."
    list_display = ["name", "slug", "ranked", "reviews", "published_through"]
    fields = ["name", "slug", "singular", "plural", "description"]
    actions = ["publish", "delete_selected"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        live = Edition.objects.live().filter(category=OuterRef("pk"), ranked_list=None)
        published = Q(all_editions__status="published", all_editions__ranked_list=None)
        categories = super().get_queryset(request)
        return categories.annotate(
            ranked=Subquery(live.values("ranked")),
            reviews=Subquery(live.values("reviews")),
            published_through=Max("all_editions__year", filter=published),
        ).order_by("name")

    @admin.display(description="reviews counted", ordering="reviews")
    def reviews(self, category: Any) -> str:
        return f"{category.reviews:,}"

    def get_readonly_fields(self, request: HttpRequest, obj: Category | None = None) -> list[str]:
        return ["slug"] if obj and is_in_addresses(obj) else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Category | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def get_notice(self, request: HttpRequest, obj: Category) -> str:
        if not self.get_readonly_fields(request, obj):
            return ""
        return "The slug is frozen, because it is in the addresses of published editions."

    def get_links(self, request: HttpRequest, obj: Category) -> list[tuple[str, str]]:
        change = reverse("admin:rankings_methodology_add", query={"category": obj.pk})
        links = [
            ("view_entity", "Entities", list_address(Entity, category__id__exact=obj.pk)),
            ("view_review", "Reviews", list_address(Review, category=obj.pk)),
            ("view_question", "Questions", list_address(Question, category__id__exact=obj.pk)),
            ("view_fact", "Facts", list_address(Fact, category__id__exact=obj.pk)),
            ("view_rankedlist", "Lists", list_address(RankedList, category__id__exact=obj.pk)),
            ("view_edition", "Editions", list_address(Edition, category__id__exact=obj.pk)),
            ("compare_methods", "Compare methods", reverse("staff-compare", args=[obj.slug])),
            ("compare_methods", "Choose C", reverse("staff-choose", args=[obj.slug])),
            ("add_methodology", "Change the methodology", change),
            ("add_recipe", "Build a list", reverse("staff-list-new", args=[obj.slug])),
        ]
        return permitted_links(request, links) + super().get_links(request, obj)

    def save_object(self, request: HttpRequest, obj: Category, form: Any) -> None:
        save_category(obj)

    @Confirmed(
        "Delete",
        "The category goes for good, with all its entities, reviews, facts, lists and withdrawn"
        " editions. One that has a published edition cannot be deleted until that is withdrawn.",
        permission="delete",
        destructive=True,
    )
    def delete_selected(self, request: HttpRequest, selection: QuerySet[Category]) -> str:
        return self.delete_each(request, selection.order_by("pk"), delete_category)
