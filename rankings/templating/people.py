"""What pages say of representatives and corrections, and what moderators were shown."""

from collections.abc import Iterable
from html import unescape

from django.conf import settings
from django.utils.html import strip_tags

from rankings.caching.results import cached
from rankings.models import Claim, Correction, Review
from rankings.queries.moderation.as_shown import version_of
from rankings.queries.moderation.queue import referred_reviews
from rankings.wording.facts import fact_value
from reviewsite.accounts.models import User


def provider_name() -> str:
    """Of the site's sign-in provider, if it has one."""
    return settings.OIDC_NAME


def represents_any(user: User) -> bool:
    return user.pk in _representatives()


def as_detail(value: float | str | None, correction: Correction) -> str:
    if value is None or value == "":
        return "(empty)"
    return fact_value(value, correction.fact, exact=True) if correction.fact else str(value)


def without_markup(html: str) -> str:
    return "\n".join(filter(None, unescape(strip_tags(html)).splitlines()))


def versions(reviews: Iterable[Review]) -> str:
    """What a form sends back about the reviews that it showed."""
    return " ".join(map(version_of, reviews))


def count_referred() -> int:
    return referred_reviews().count()


# Asking for one account would cost every page a query, so the link may take this long to show.
@cached(seconds=5)
def _representatives() -> frozenset[int]:
    return frozenset(Claim.objects.in_force().values_list("user", flat=True))
