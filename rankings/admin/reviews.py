from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.text import Truncator

from rankings.admin.base import MOST_ROWS, staff_member
from rankings.admin.markup import badge, link_to
from rankings.admin.review_actions import ReviewActions
from rankings.admin.review_filters import (
    BeforeFilter,
    CategoryFilter,
    EntityFilter,
    RatingFilter,
    YearFilter,
)
from rankings.models import Review
from rankings.queries.moderation.as_shown import version_of
from rankings.queries.moderation.queue import reviews_seen_by
from rankings.queries.reviews.answers import ANSWERS
from rankings.queries.search.reviews import MOST_READ, find_reviews
from rankings.services.batches import id_list


@admin.register(Review)
class ReviewAdmin(ReviewActions):
    """It never shows a review's account, or finds by it: that would unmask anonymous authors."""

    introduction = "Every review, the latest to arrive first. Only visible ones count."
    never = ["add", "change"]
    list_display = ["summary", "stars", "of", "author_shown", "written", "state"]
    list_filter = [EntityFilter, BeforeFilter, "status", CategoryFilter, RatingFilter, YearFilter]
    list_select_related = ()  # A join would be made for every row, before they are sorted.
    ordering = ["-pk"]
    sortable_by = ()
    search_fields = ["text"]
    search_help_text = "By a phrase from it, its entity, the name shown with it, or its number."
    fields = [
        *("of", "stars", "answered", "title", "text", "author_shown", "related", "state"),
        *("written", "edited", "helpful_votes", "source"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        reviews = reviews_seen_by(staff_member(request)).order_by(*self.ordering)
        return reviews.with_authors().prefetch_related("entity", "screening", ANSWERS)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Review], search_term: str
    ) -> tuple[QuerySet[Review], bool]:
        term = search_term.strip()
        if not term and queryset.query.where == self.get_queryset(request).query.where:
            return queryset, False
        # Ids first: one pass then serves both the count and the page, and no text is sorted.
        found = find_reviews(queryset, term, most=MOST_ROWS + 1)
        if found.unread_before and request.method == "GET":
            self.message_user(request, _offer_earlier(request, found.unread_before), "warning")
        return self.get_queryset(request).filter(pk__in=id_list(found.ids)), False

    @admin.display(description="review")
    def summary(self, review: Review) -> str:
        title = Truncator(review.title).chars(80) or str(review)
        return format_html(
            '{}<small>{}</small><small>{}</small><input type="hidden" name="shown" value="{}">',
            title,
            Truncator(review.text).chars(160),
            self.answered(review),
            version_of(review),
        )

    @admin.display(description="rating")
    def stars(self, review: Review) -> str:
        return format_html(
            '<span class="stars" role="img" aria-label="{} out of 5">{}</span>',
            review.rating,
            ("★" * review.rating).ljust(5, "☆"),
        )

    @admin.display(description="answers")
    def answered(self, review: Review) -> str:
        return " · ".join(f"{each.question} {each.rating}★" for each in review.given_answers)

    @admin.display(description="entity")
    def of(self, review: Review) -> str:
        return link_to(review.entity)

    @admin.display(description="by")
    def author_shown(self, review: Review) -> str:
        return review.byline

    @admin.display(description="relation")
    def related(self, review: Review) -> str:
        return review.get_relation_display()

    # Days only. Ids run in order, so the hours of its neighbours would give any review's away.
    def written(self, review: Review) -> str:
        return date_format(timezone.localdate(review.written_at))

    def edited(self, review: Review) -> str:
        return date_format(timezone.localdate(review.edited_at)) if review.edited_at else "Never"

    @admin.display(description="status")
    def state(self, review: Review) -> str:
        return badge(review.status, review.get_status_display())

    def source(self, review: Review) -> str:
        if review.label:
            return f"Written on this site, and labelled “{review.label.label}”"
        return "Imported" if review.is_imported else "Written on this site"

    def describe(self, obj: Review) -> str:
        words = Truncator(obj.title or obj.text).chars(80)
        return f"{obj.rating} out of 5 for {obj.entity}, by {obj.byline}. {words}"

    def get_notice(self, request: HttpRequest, obj: Review) -> str:
        notice = "A review is its author's own words, so staff can hide it but never edit it."
        if obj.status != Review.Status.VISIBLE and hasattr(obj, "screening"):
            return f"{notice} Its author is told: “{obj.screening.explanation}”"
        return notice


def _offer_earlier(request: HttpRequest, before: int) -> str:
    query = request.GET.dict() | {BeforeFilter.parameter_name: before, PAGE_VAR: 1}
    return format_html(
        "Titles, texts and imported names were searched only in the latest {} reviews of this"
        ' list. <a href="?{}">Search the earlier ones</a>, or filter first.',
        f"{MOST_READ:,}",
        urlencode(query),
    )
