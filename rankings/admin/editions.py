from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from rankings.admin.actions import ActionAdmin, Confirmed, PublicReasonForm
from rankings.admin.base import staff_member
from rankings.admin.lists import ListFilter
from rankings.admin.markup import link_to
from rankings.admin.review_filters import NumberFilter
from rankings.models import Category, Edition
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.wording.editions import moves_caveat, publishing_caveats
from rankings.years import Calendar
from reviewsite.refusals import Refusal

_STARS_FIRST: Any = F("ranked_list").asc(nulls_first=True)
_WHY_FROZEN: dict[str, str] = {
    Edition.Status.LIVE: "The live ranking is made by the site itself, and follows every change.",
    Edition.Status.PUBLISHED: (
        "A published edition is frozen, so that anyone can check and cite it. To mend it, publish"
        " a correction. If it should not have been published, withdraw it."
    ),
    Edition.Status.CORRECTED: "A correction has replaced this revision. It stays on record as is.",
    Edition.Status.WITHDRAWN: (
        "This edition was withdrawn, and stays on record as is. To publish its year again, open"
        " its category or list and choose “Publish past years”."
    ),
}


class PublishedOnlyForm(PublicReasonForm):
    def fit(self, selection: QuerySet[Edition]) -> None:
        if other := selection.exclude(status=Edition.Status.PUBLISHED).first():
            raise Refusal(f"{other} is not a published edition, so this does not apply to it.")


class StatusFilter(admin.ChoicesFieldListFilter):
    def choices(self, changelist: Any) -> Any:
        hidden = Edition.Status.REPLACED.label, Edition.Status.UNSEEN.label
        return [each for each in super().choices(changelist) if each["display"] not in hidden]


class YearFilter(NumberFilter):
    title = parameter_name = field = "year"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        labels: dict[int, set[str]] = defaultdict(set)
        listed = model_admin.get_queryset(request).order_by("year")
        for year, cutoff in listed.values_list("year", "cutoff").distinct():
            labels[year].add(Calendar.ending_at(cutoff).label(year))
        return [(year, " or ".join(sorted(names))) for year, names in labels.items()]


@admin.register(Edition)
class EditionAdmin(ActionAdmin[Edition]):
    introduction = (
        "An edition is a star ranking or a list for one year. The site publishes it when the year"
        " ends. Years from before an import, or before a list was made, are left for you."
    )
    never = ["add", "change", "delete"]
    list_display = ["edition", "of_list", "status", "ranked", "reviews", "c", "m", "published_at"]
    list_filter = ["category", ("ranked_list", ListFilter), ("status", StatusFilter), YearFilter]
    ordering = ["-year", "category", _STARS_FIRST, "-revision"]
    actions = ["correct", "withdraw"]

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return staff_member(request).has_perm("rankings.publish_edition")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        editions = Edition.objects.for_showing().select_related("category", "ranked_list__category")
        return editions.exclude(status=Edition.Status.REPLACED)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        publishable = Category.objects.all() if self.has_publish_permission(request) else None
        return super().changelist_view(request, {"publishable": publishable})

    @admin.display(ordering="year")
    def edition(self, edition: Edition) -> str:
        return str(edition)

    @admin.display(description="list")
    def of_list(self, edition: Edition) -> str:
        return link_to(edition.ranked_list) if edition.ranked_list else "The star ranking"

    @admin.display(description="year")
    def of_year(self, edition: Edition) -> str:
        return edition.year_label

    @admin.display(description="C")
    def c(self, edition: Edition) -> str:
        return "" if edition.ranked_list_id else f"{edition.prior.weight:g}"

    @admin.display(description="m")
    def m(self, edition: Edition) -> str:
        return "" if edition.ranked_list_id else f"{edition.prior.mean:.3f}"

    def moves(self, edition: Edition) -> str:
        if caveat := moves_caveat(edition):
            return caveat
        if edition.previous:
            return format_html("Measured from {}.", link_to(edition.previous))
        return f"None, as {edition.year_before_label} has no edition."

    def get_fieldsets(self, request: HttpRequest, obj: Edition | None = None) -> Any:
        record = [
            "category",
            "of_list",
            "of_year",
            "status",
            "revision",
            "backfilled",
            "published_at",
        ]
        if_set = ["published_by", "correction", "withdrawal", "withdrawn_at"]
        prior = ["prior_weight", "prior_mean", "variance", "supported_weight"]
        inputs = ["methodology", "cutoff", "ranked", "reviews", *prior]
        if obj and obj.recipe:
            of_ratings = ["methodology", "cutoff", "reviews"] if obj.recipe.uses_ratings else []
            inputs = ["recipe", "ranked", *of_ratings]
        return [
            (None, {"fields": record + [name for name in if_set if getattr(obj, name)]}),
            ("Made from", {"fields": [*inputs, "moves"]}),
        ]

    def get_notice(self, request: HttpRequest, obj: Edition) -> str:
        return _WHY_FROZEN[obj.status]

    def actions_for(self, obj: Edition) -> list[str]:
        return ["correct", "withdraw"] if obj.is_published else []

    @Confirmed(
        "Publish a correction",
        "The year is ranked again from today's visible reviews and facts, under the same"
        " methodology and recipe, as a new revision. The present revision stays readable. Moves are"
        " measured from the year before as it is now, so there are none while that is withdrawn.",
        permission="publish",
        form=PublishedOnlyForm,
    )
    def correct(self, request: HttpRequest, selection: QuerySet[Edition], reason: str) -> str:
        by = staff_member(request)
        # The earliest first, since each year's moves are measured from the year before.
        revisions: list[Any] = [
            publish_year(
                category=edition.category,
                ranked_list=edition.ranked_list,
                year=edition.year,
                correction=reason,
                by=by,
            )
            for edition in selection.order_by("category_id", "year")
        ]
        self.warn_of_caveats(request, selection)
        return format_html(
            "Published {}.", format_html_join("; ", "{}", [[link_to(r)] for r in revisions])
        )

    @Confirmed(
        "Withdraw",
        "The year then counts as unpublished until you publish it again. The edition stays on"
        " record, marked as withdrawn.",
        permission="publish",
        form=PublishedOnlyForm,
        destructive=True,
    )
    def withdraw(self, request: HttpRequest, selection: QuerySet[Edition], reason: str) -> str:
        for edition in selection.order_by("category_id", "year"):
            withdraw_edition(edition=edition, reason=reason, by=staff_member(request))
        self.warn_of_caveats(request, selection)
        return f"Withdrew {self.counted(selection.count())}."

    def warn_of_caveats(self, request: HttpRequest, selection: QuerySet[Edition]) -> None:
        editions = selection.select_related("category").order_by("category", "ranked_list")
        for series, group in groupby(editions, key=attrgetter("series")):
            if caveats := publishing_caveats(series, {edition.year for edition in group}):
                self.message_user(request, " ".join(caveats), messages.WARNING)
