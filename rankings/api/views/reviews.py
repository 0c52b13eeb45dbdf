"""Other people's reviews: reading, voting and reporting."""

from collections.abc import Iterator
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
)
from rankings.api.views.base import Listing, PublicEndpoint, SignedInEndpoint
from rankings.api.views.lookups import find_entity, find_review
from rankings.models import Review
from rankings.queries.reviews.listing import Sort, list_reviews, voted_for
from rankings.services.moderation.reports import report_review
from rankings.services.reviews.votes import set_vote


class Reviews(Listing, PublicEndpoint):
    """List an entity's visible reviews."""

    query_serializer = ReviewQuery
    serializer_class = ReviewSerializer
    also_answers = (308,)

    def rows(self) -> QuerySet[Review]:
        entity = find_entity(self.request, self.kwargs["id"])
        return list_reviews(entity, sort=self.query["sort"], stars=self.query.get("rating"))

    def runs(self, rows: QuerySet[Any], after: list[Any]) -> Iterator[QuerySet[Any]]:
        """Equals in votes or rating come straight from the index by date, with no sort."""
        sort = self.query["sort"]
        if sort == Sort.NEWEST:
            yield rows_after(rows, after)
            return
        if sort == Sort.HELPFUL:
            field, values = "helpful_votes", [0]
            if not after or after[0]:
                yield rows_after(rows.filter(helpful_votes__gt=0), after)
        else:
            field, values = "rating", sorted(range(1, 6), reverse=sort == Sort.HIGHEST)
            if rating := self.query.get("rating"):
                values = [rating]
        if after and after[0] in values:
            values = values[values.index(after[0]) :]
        by_date = rows.order_by(*rows.query.order_by[1:])
        for value in values:
            started = after and after[0] == value
            yield rows_after(by_date.filter(**{field: value}), after[1:] if started else [])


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
