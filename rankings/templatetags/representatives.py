"""The representative's link in the account menu."""

from django import template

from rankings.caching.results import cached
from rankings.models import Claim
from reviewsite.accounts.models import User

register = template.Library()


@register.filter
def represents_any(user: User) -> bool:
    return user.pk in _representatives()


# Asking for one account would cost every page a query, so the link may take this long to show.
@cached(seconds=5)
def _representatives() -> frozenset[int]:
    return frozenset(Claim.objects.in_force().values_list("user", flat=True))
