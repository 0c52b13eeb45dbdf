"""What the moderation pages share."""

from collections.abc import Iterable

from django import template

from rankings.models import Review
from rankings.queries.moderation import referred_reviews
from rankings.queries.versions import version_of

register = template.Library()


@register.filter
def versions(reviews: Iterable[Review]) -> str:
    """What a form sends back about the reviews that it showed."""
    return " ".join(map(version_of, reviews))


@register.simple_tag
def count_referred() -> int:
    return referred_reviews().count()
