"""Other people's reviews: reading, voting and reporting."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.paging import rows_after
from rankings.api.parsing import BodySerializer
from rankings.api.serializers.reviews import (
    ReportSerializer,
    ReviewQuery,
    ReviewSerializer,
    VoteSerializer,
    check_relation,
)
from rankings.api.views.base import Listing, PublicEndpoint, SignedInEndpoint
from rankings.api.views.lookups import find_entity, find_review
from rankings.models import Review
from rankings.queries.outline import Outline, outline_of
from rankings.queries.reviews.answers import load_answers
from rankings.queries.reviews.filters import ReviewFilter
from rankings.queries.reviews.labels import load_labels
from rankings.queries.reviews.listing import list_reviews, split_into_runs, voted_for
from rankings.services.moderation.reports import report_review
from rankings.services.reviews.votes import set_vote


class Reviews(Listing, PublicEndpoint):
    """List an entity's visible reviews."""

    query_serializer = ReviewQuery
    serializer_class = ReviewSerializer
    also_answers = (308,)
    outline: Outline

    @property
    def wanted(self) -> ReviewFilter:
        given = {name: self.query[name] for name in ReviewFilter._fields if name in self.query}
        return ReviewFilter(**given, words=self.query.get("q", ""))

    def get_queryset(self) -> QuerySet[Review]:
        entity = find_entity(self.request, self.kwargs["id"])
        self.outline = outline_of(entity.category_id)
        check_relation(self.query, self.outline.category.relations)
        reviews = list_reviews(entity, self.wanted, sort=self.query["sort"])
        return reviews.with_authors().select_related("reply")

    def paginate_queryset(self, queryset: Any) -> Any:
        # For the page as a whole, which may be made of a query for each rating.
        page = super().paginate_queryset(queryset) or []
        load_answers(page, self.outline.questions)
        load_labels(page)
        return page

    def queries_after(self, rows: Any, after: list[Any]) -> list[QuerySet[Any]]:
        runs = split_into_runs(rows, self.wanted, sort=self.query["sort"])
        if after and after[0] in runs:  # The cursor's first value names its run.
            current, *later = list(runs.values())[list(runs).index(after[0]) :]
            return [rows_after(current, after[1:]), *later]
        first, *later = runs.values()
        return [rows_after(first, after), *later]


class OneReview(PublicEndpoint):
    serializer_class = ReviewSerializer

    def get(self, request: Request, id: int) -> Response:
        """Read a visible review."""
        return self.reply(find_review(id))


class HelpfulVote(SignedInEndpoint):
    serializer_class = VoteSerializer
    also_answers = (429,)

    def get(self, request: Request, id: int) -> Response:
        """See whether you have voted a review helpful."""
        review = find_review(id)
        helpful = review.pk in voted_for(self.user, [review])
        return self.reply({"helpful": helpful, "helpful_votes": review.helpful_votes})

    @extend_schema(request=None)
    def put(self, request: Request, id: int) -> Response:
        """Vote a review helpful.

        You have one vote, however often you ask, and none for your own review.
        """
        self.body(BodySerializer)  # Or {"helpful": false} would count as a vote.
        return self._set(id, helpful=True)

    @extend_schema(responses={200: VoteSerializer})
    def delete(self, request: Request, id: int) -> Response:
        """Take back your vote."""
        return self._set(id, helpful=False)

    def _set(self, pk: int, *, helpful: bool) -> Response:
        count = set_vote(user=self.user, review=find_review(pk), helpful=helpful)
        return self.reply({"helpful": helpful, "helpful_votes": count})


class ReviewReport(SignedInEndpoint):
    serializer_class = ReportSerializer
    also_answers = (429,)

    @extend_schema(responses={201: ReportSerializer, 200: ReportSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Report a review to the moderators.

        That alone hides nothing. A repeat answers 200, with your first report.
        """
        review, content = find_review(id), self.body(ReportSerializer)
        report, created = report_review(user=self.user, review=review, **content)
        return self.reply(report, created=created)
