from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.views.main import ORDER_VAR
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from rankings.admin.base import permitted_links, staff_member
from rankings.admin.entity_actions import COUNTED_TALLIES, EntityActions, count_of_reviews
from rankings.admin.fact_values import values_address
from rankings.admin.markup import link_to, list_address
from rankings.forms.numbers import YearField
from rankings.models import Category, Entity, Review
from rankings.models.category import LEVELS
from rankings.models.entity import EntityQuerySet
from rankings.queries.representatives.representatives import barred_for
from rankings.queries.search.entities import all_matches, entities_in
from rankings.services.catalogue.entities import save_entity

_STATES = {
    "open": Q(locked=False, closed_since=None, merged_into=None),
    "locked": Q(locked=True, merged_into=None),
    "closed": Q(closed_since__isnull=False, merged_into=None),
    "merged": Q(merged_into__isnull=False),
}
_HELP = {
    "external_id": "Your own id, as in your files. Leave it empty to have one made.",
    "closed_since": "Out of the ranking from this year on. The page stays.",
}


def _is_barred(request: HttpRequest, entity: Entity) -> bool:
    return barred_for(staff_member(request)).filter(pk=entity.pk).exists()


def _levels(entity: Entity | None) -> dict[str, str]:
    """Each level's label. A new entity may join any category, so it gets the words of all."""
    categories = [entity.category] if entity else Category.objects.all()
    labels = {
        name: dict.fromkeys(each.levels[name].label for each in categories if name in each.levels)
        for name in LEVELS
    }
    return {name: " / ".join(words) for name, words in labels.items() if words}


class StateFilter(admin.SimpleListFilter):
    """A merged entity is listed only when asked for, or it would still look like a duplicate."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(state, state.capitalize()) for state in _STATES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entity]) -> QuerySet[Entity]:
        return queryset.filter(_STATES.get(self.value() or "", ~_STATES["merged"]))


@admin.register(Entity)
class EntityAdmin(EntityActions):
    introduction = "The things that people review. To add many at once, import a file."
    list_display = ["title", "category", "place", "external_id", "review_count", "state"]
    list_filter = ["category", StateFilter]
    list_select_related = ()  # A join would be made for every row, before they are sorted.
    ordering = ["search_name", "pk"]
    sortable_by = ["title", "external_id"]
    search_fields = ["search_text"]
    search_help_text = "By name, other names, place or id."
    fieldsets = [
        ("Other names", {"fields": ["aliases", "former_names"]}),
        ("Representatives", {"fields": ["description_is_theirs", "website_is_theirs"]}),
        ("In files and rankings", {"fields": ["external_id", "locked", "closed_since"]}),
    ]
    formfield_overrides = {models.URLField: {"assume_scheme": "https"}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entity]:
        return super().get_queryset(request).prefetch_related("category", COUNTED_TALLIES)

    def get_form(self, request: HttpRequest, obj: Entity | None = None, **kwargs: Any) -> Any:  # type: ignore[override]
        kwargs |= {"field_classes": {"closed_since": YearField}, "help_texts": _HELP}
        form = super().get_form(request, obj, labels=_levels(obj), **kwargs)
        if obj and (year := form.base_fields.get("closed_since")):
            cast(YearField, year).follow(obj.category.calendar)
            year.label = obj.category.phrase("closed_since", year="").strip()
        return form

    def get_list_display(self, request: HttpRequest) -> Any:
        return [name for name in self.list_display if name != "place" or _levels(None)]

    def get_fieldsets(self, request: HttpRequest, obj: Entity | None = None) -> Any:
        first = ["category", "name", *_levels(obj), "website", "description"]
        return [(None, {"fields": first}), *super().get_fieldsets(request, obj)]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entity], search_term: str
    ) -> tuple[QuerySet[Entity], bool]:
        if not search_term.strip():
            return queryset, False
        matches = all_matches(search_term, merged=request.GET.get("state") == "merged")
        if matches.corrected and request.method == "GET":
            self.message_user(
                request, f"No exact match. Showing results for “{matches.corrected}”.", "warning"
            )
        found = entities_in(matches, cast(EntityQuerySet, queryset))
        return found if ORDER_VAR in request.GET else found.order_by(
            "-match", *self.ordering
        ), False

    @admin.display(description="name", ordering="search_name")
    def title(self, entity: Entity) -> str:
        return entity.name

    @admin.display(description="visible reviews")
    def review_count(self, entity: Entity) -> str:
        return f"{count_of_reviews(entity):,}"

    def state(self, entity: Entity) -> str:
        if entity.merged_into_id:
            return "Merged"
        if entity.closed_since:
            return f"{entity.closure}{', locked' if entity.locked else ''}"
        return "Locked" if entity.locked else entity.category.phrase("open")

    def has_change_permission(self, request: HttpRequest, obj: Entity | None = None) -> bool:
        is_frozen = obj and (obj.merged_into_id or _is_barred(request, obj))
        return not is_frozen and super().has_change_permission(request, obj)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        entity = self.get_object(request, object_id) if request.method == "POST" else None
        if entity and (kept := entity.merged_into):
            raise PermissionDenied(f"{entity} has been merged into {kept}, so nothing was saved.")
        return super().change_view(request, object_id, *args, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Entity | None = None) -> list[str]:
        return ["category"] if obj else []

    def get_notice(self, request: HttpRequest, obj: Entity) -> str:
        if _is_barred(request, obj):
            return "You have claimed this, so only a colleague can change it here."
        if obj.merged_into is None:
            return ""
        return format_html(
            "This was merged into {}. It is frozen: it remains only as a redirect, and as a name"
            " in past editions.",
            link_to(obj.merged_into),
        )

    def get_links(self, request: HttpRequest, obj: Entity) -> list[tuple[str, str]]:
        if obj.merged_into_id or _is_barred(request, obj):
            return []
        links = [
            ("view_review", "Reviews", list_address(Review, entity=obj.pk)),
            ("change_fact", "Facts", values_address(obj)),
            ("add_drive", "Invite reviews", reverse("shared-links", args=[obj.pk])),
            ("send_invitations", "Invite by mail", reverse("staff-mailing-new", args=[obj.pk])),
        ]
        return permitted_links(request, links)

    def save_object(self, request: HttpRequest, obj: Entity, form: Any) -> None:
        save_entity(obj, changed=form.changed_data)
