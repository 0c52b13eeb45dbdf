"""Since when and until when a category's C stands, and when staff last weighed it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from rankings.models import Category, Methodology
from rankings.years import current_year
from reviewsite.accounts.models import User

_FRESH_FOR = timedelta(days=365)


@dataclass(frozen=True)
class LastAssessed:
    at: datetime
    by: User | None
    prior_weight: float
    note: str

    @property
    def is_stale(self) -> bool:
        return timezone.now() - self.at > _FRESH_FOR


def last_assessed(category: Category) -> LastAssessed | None:
    """Setting a methodology counts too, wherever that was done, unless it was cancelled."""
    kept = category.assessments.select_related("by").order_by("-at")[:1]
    changed = category.methodologies.effective().filter(is_default=False).select_related("set_by")
    events = [
        *(LastAssessed(each.at, each.by, each.prior_weight, each.note) for each in kept),
        *(
            LastAssessed(each.set_at, each.set_by, each.prior_weight, each.reason)
            for each in changed.order_by("-set_at")[:1]
        ),
    ]
    return max(events, key=lambda event: event.at, default=None)


def prior_weight_since(category: Category) -> Methodology:
    """The version from which C has been what it is this year."""
    since = category.methodologies.in_force(current_year())
    while since.from_year:
        earlier = category.methodologies.in_force(since.from_year - 1)
        if earlier.prior_weight != since.prior_weight:
            break
        since = earlier
    return since


def next_prior_weight(category: Category) -> Methodology | None:
    """The first scheduled version whose C is not this year's."""
    current = category.methodologies.in_force(current_year()).prior_weight
    return category.methodologies.scheduled().exclude(prior_weight=current).first()
