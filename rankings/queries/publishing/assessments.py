"""When staff last weighed a category's C."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from rankings.models import Category, Methodology
from rankings.queries.publishing.methodologies import Timeline, timeline_of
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


def last_assessed(category: Category, timeline: Timeline) -> LastAssessed | None:
    """Setting a methodology counts too, wherever that was done, unless it was cancelled."""
    kept = category.assessments.select_related("by").order_by("-at")[:1]
    changed = [each for each in timeline.versions if not each.is_default]
    events = [
        *(LastAssessed(each.at, each.by, each.prior_weight, each.note) for each in kept),
        *(
            LastAssessed(each.set_at, each.set_by, each.prior_weight, each.reason)
            for each in changed
        ),
    ]
    return max(events, key=lambda event: event.at, default=None)


def next_prior_weight(category: Category) -> Methodology | None:
    return timeline_of(category).next_prior_weight
