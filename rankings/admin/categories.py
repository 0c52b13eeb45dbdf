from typing import Any

from django.contrib import admin, messages
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery
from django.forms import model_to_dict
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from rankings.admin.actions import Confirmed
from rankings.admin.base import permitted_links, staff_member
from rankings.admin.category_form import CategoryForm
from rankings.admin.markup import list_address
from rankings.admin.publishing import PublishingAdmin
from rankings.long_actions.catalogue import DeleteCategories
from rankings.long_actions.running import start
from rankings.long_actions.year_start import ChangeYearStart
from rankings.models import Category, Edition, Entity, Fact, Job, Question, RankedList, Review
from rankings.queries.publishing.editions import is_in_addresses
from rankings.services.catalogue.categories import save_category
from rankings.services.catalogue.ready_sets import READY_SETS
from rankings.services.locks import lock_category

_ABOUT_PLACES = (
    "What you call the two levels of place, as in a sentence: faculty and faculties, then"
    " department and departments. Empty both words of a level that you do not use."
)
_RECOUNTING = (
    "The year starts in its old month until every review has been recounted."
    ' Follow that under <a href="{}">Your long actions</a>.'
)


def _ready_sets() -> str:
    sets = ((key, each.name) for key, each in READY_SETS.items())
    links = format_html_join(", ", '<a href="?ready_set={}">{}</a>', sets)
    return format_html("Fill in this form from a ready set of words and questions: {}.", links)


@admin.register(Category)
class CategoryAdmin(PublishingAdmin[Category]):
    introduction = "A category is a kind of thing, whose entities are ranked against each other."
    list_display = ["name", "slug", "ranked", "reviews", "published_through"]
    form = CategoryForm
    actions = ["publish", "delete_selected"]

    def get_fieldsets(self, request: HttpRequest, obj: Category | None = None) -> Any:
        words = ["name", "slug", "singular", "plural", "are_people", "description", "year_starts"]
        levels: list[Any] = [("region_singular", "region_plural"), ("city_singular", "city_plural")]
        reviews = ["relations" if self.has_change_permission(request) or not obj else "offered"]
        if obj and self.has_change_permission(request):
            levels.append("erase_places")
        if not obj:
            reviews.append("first_questions")
        elif obj.relations != obj.offered_relations:
            reviews.append("kept")
        return [
            (None, {"fields": words, "description": None if obj else _ready_sets()}),
            ("Places", {"fields": levels, "description": _ABOUT_PLACES}),
            ("Reviews", {"fields": reviews}),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if not (ready_set := READY_SETS.get(request.GET.get("ready_set", ""))):
            return super().get_changeform_initial_data(request)
        return model_to_dict(ready_set.category()) | {
            "relations": "\n".join(ready_set.relations),
            "first_questions": "\n".join(ready_set.questions),
        }

    @admin.display(description="relations")
    def offered(self, category: Category) -> str:
        return ", ".join(each.line for each in category.offered_relations.values())

    @admin.display(description="kept by reviews, but not offered")
    def kept(self, category: Category) -> str:
        stored = Category.objects.get(pk=category.pk)  # A refused form has changed this one.
        return ", ".join(each.line for each in stored.relations.values() if not each.is_offered)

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
        frozen = ["slug", "year_starts"] if obj and is_in_addresses(obj) else []
        return [*frozen, "offered", "kept"]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Category | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def get_notice(self, request: HttpRequest, obj: Category) -> str:
        if not is_in_addresses(obj):
            return ""
        return (
            "The slug is frozen, because it is in the addresses of published editions."
            " So is the month in which the year starts."
        )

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
        typed, month = form.cleaned_data, obj.year_starts
        if obj.pk:
            lock_category(obj)  # It puts the stored month back: a new one may need a worker.
        save_category(obj, questions=typed["first_questions"], erase_places=typed["erase_places"])
        if month != obj.year_starts and "year_starts" in form.changed_data:
            form.changed_data.remove("year_starts")  # It is logged when it is done.
            action = ChangeYearStart(by=staff_member(request), ids=[obj.pk], month=month)
            if isinstance(start(action, back=self.address("change", obj.pk)), Job):
                notice = format_html(_RECOUNTING, reverse("admin:long_actions"))
                self.message_user(request, notice, messages.WARNING)

    delete_selected = Confirmed(
        "Delete",
        "The category goes for good, with all its entities, reviews, facts, lists and withdrawn"
        " editions. One that has a published edition cannot be deleted until that is withdrawn.",
        permission="delete",
        destructive=True,
    ).starting(DeleteCategories)
