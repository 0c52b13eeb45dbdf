"""What the moderation pages share."""

from collections.abc import Iterable

from django import template

from rankings.models import Review
from rankings.queries.moderation.as_shown import version_of
from rankings.queries.moderation.queue import referred_reviews

register = template.Library()


@register.filter
def versions(reviews: Iterable[Review]) -> str:
    """What a form sends back about the reviews that it showed."""
    return " ".join(map(version_of, reviews))


@register.simple_tag
def count_referred() -> int:
    return referred_reviews().count()
