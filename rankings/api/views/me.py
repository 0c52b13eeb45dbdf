"""The caller's own account and reviews."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.serializers.reviews import (
    OwnReviewSerializer,
    ReviewContentSerializer,
    check_relation,
)
from rankings.api.serializers.site import MeSerializer
from rankings.api.views.base import Listing, SignedInEndpoint
from rankings.api.views.lookups import find_entity
from rankings.models import Entity, Review
from rankings.queries.reviews.listing import own_review, own_reviews
from rankings.services.reviews.writing import delete_own_review, save_review


class Me(SignedInEndpoint):
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """See whose token this is, and when it expires."""
        return self.reply({"display_name": self.user.display_name, "token": request.auth})


class MyReviews(Listing, SignedInEndpoint):
    """List your reviews, held and hidden ones too."""

    serializer_class = OwnReviewSerializer

    def get_queryset(self) -> QuerySet[Review]:
        return own_reviews(self.user)


class MyReview(SignedInEndpoint):
    serializer_class = OwnReviewSerializer
    also_answers = (308, 429)

    def get(self, request: Request, id: int) -> Response:
        """Read your review of an entity."""
        return self.reply(self._own(find_entity(request, id)))

    @extend_schema(
        request=ReviewContentSerializer,
        responses={201: OwnReviewSerializer, 200: OwnReviewSerializer},
    )
    def put(self, request: Request, id: int) -> Response:
        """Write your review of an entity, or edit it.

        You have one review of an entity, so it is safe to retry: a repeat answers 200.
        """
        entity = find_entity(request, id)
        content = self._content(entity)
        review, created = save_review(user=self.user, entity=entity, **content)
        return self.reply(review, created=created)

    @extend_schema(request=ReviewContentSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Edit your review without repeating its rating."""
        entity = find_entity(request, id)
        content = {"rating": self._own(entity).rating, **self._content(entity)}
        return self.reply(save_review(user=self.user, entity=entity, **content)[0])

    def delete(self, request: Request, id: int) -> Response:
        """Delete your review.

        It is safe to retry: the answer is 204 whether or not there was one.
        """
        delete_own_review(user=self.user, entity=find_entity(request, id))
        return Response(status=204)

    def _content(self, entity: Entity) -> dict[str, Any]:
        content, category = self.body(ReviewContentSerializer), entity.category
        if content.get("relation", "") not in ["", *category.offered_relations]:
            own = own_review(self.user, entity)
            check_relation(content, category.relations_open_to(own.relation if own else ""))
        return content

    def _own(self, entity: Entity) -> Review:
        if review := own_review(self.user, entity):
            return review
        raise NotFound("You have not reviewed this entity.")
