"""An entity's reply to a review: its representatives write it, and readers can report it."""

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.serializers.replies import OwnReplySerializer, ReplyContentSerializer
from rankings.api.serializers.reviews import ReportSerializer
from rankings.api.views.base import SignedInEndpoint
from rankings.api.views.lookups import find_review
from rankings.services.moderation.reports import report_reply
from rankings.services.reviews.replies import check_may_reply, remove_reply, save_reply


class ReviewReply(SignedInEndpoint):
    serializer_class = OwnReplySerializer
    also_answers = (409, 429)

    def get(self, request: Request, id: int) -> Response:
        """Read the reply of an entity that you represent, even if it is held or hidden."""
        review = find_review(id)
        check_may_reply(self.user, review)
        if review.posted_reply is None:
            raise NotFound("This review has no reply.")
        return self.reply(review.posted_reply)

    @extend_schema(
        request=ReplyContentSerializer,
        responses={201: OwnReplySerializer, 200: OwnReplySerializer},
    )
    def put(self, request: Request, id: int) -> Response:
        """Reply to a review of an entity that you represent, or edit the reply.

        A review has one reply, so it is safe to retry: a repeat answers 200. If it would replace
        words that you may not have read, it answers 409 and changes nothing.
        """
        review = find_review(id)
        check_may_reply(self.user, review)
        content = self.body(ReplyContentSerializer)
        reply, created = save_reply(user=self.user, review=review, **content)
        return self.reply(reply, created=created)

    def delete(self, request: Request, id: int) -> Response:
        """Remove the reply.

        It is safe to retry: the answer is 204 whether or not there was one.
        """
        remove_reply(user=self.user, review=find_review(id))
        return Response(status=204)


class ReplyReport(SignedInEndpoint):
    serializer_class = ReportSerializer
    also_answers = (429,)

    @extend_schema(responses={201: ReportSerializer, 200: ReportSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Report the reply to a review to the moderators.

        That alone hides nothing. A repeat answers 200, with your first report.
        """
        if (reply := find_review(id).shown_reply) is None:
            raise NotFound("This review has no visible reply.")
        report, created = report_reply(user=self.user, reply=reply, **self.body(ReportSerializer))
        return self.reply(report, created=created)
