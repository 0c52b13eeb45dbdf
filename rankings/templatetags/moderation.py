"""What the moderation forms send back about the reviews that they showed."""

from collections.abc import Iterable

from django import template

from rankings.models import Review
from rankings.queries.versions import version_of

register = template.Library()


@register.filter
def versions(reviews: Iterable[Review]) -> str:
    return " ".join(map(version_of, reviews))
