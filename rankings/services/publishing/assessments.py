"""Recording that C was weighed and kept."""

from django.db import transaction

from rankings.models import Assessment, Category
from rankings.queries.publishing.methodologies import timeline_of
from rankings.services.site.staff_log import log_action
from reviewsite.accounts.models import User


@transaction.atomic
def keep_prior_weight(*, category: Category, note: str = "", by: User | None = None) -> Assessment:
    """Only the date on which C was last assessed changes. A scheduled change stays scheduled."""
    timeline = timeline_of(category)
    prior_weight = timeline.current.prior_weight
    assessment = category.assessments.create(prior_weight=prior_weight, note=note, by=by)
    target = f"{category}: C = {prior_weight:g}"
    if coming := timeline.next_prior_weight:
        target += f", until C = {coming.prior_weight:g} takes over in {coming.from_year}"
    log_action(by=by, action="Assessed C and kept it", target=target, reason=note)
    return assessment
