"""What is left for representatives to answer."""

from django.db.models import Exists, OuterRef

from rankings.models import Entity, Reply, Review
from rankings.models.review import ReviewQuerySet


def unanswered(*entities: Entity) -> ReviewQuerySet:
    """The reviews on their pages that have no reply in public, newest first."""
    reviews = Review.objects.visible().listed().filter(entity__in=entities)
    answer = Reply.objects.posted().filter(review=OuterRef("pk"), status=Reply.Status.VISIBLE)
    return reviews.exclude(Exists(answer)).order_by("-written_at", "-pk")
