"""What is left for representatives to answer."""

from django.db.models import Q

from rankings.models import Entity, Reply, Review
from rankings.models.review import ReviewQuerySet


def unanswered(*entities: Entity) -> ReviewQuerySet:
    """The reviews on their pages that have no reply in public, newest first."""
    reviews = Review.objects.visible().listed().filter(entity__in=entities)
    is_answered = Q(reply__status=Reply.Status.VISIBLE, reply__text__gt="")
    return reviews.exclude(is_answered).order_by("-written_at", "-pk")
