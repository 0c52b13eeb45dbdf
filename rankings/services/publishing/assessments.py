"""Recording that C was weighed and kept."""

from django.db import transaction

from rankings.models import Assessment, Category
from rankings.queries.publishing.assessments import next_prior_weight
from rankings.services.site.staff_log import log_action
from rankings.years import current_year
from reviewsite.accounts.models import User


@transaction.atomic
def keep_prior_weight(*, category: Category, note: str = "", by: User | None = None) -> Assessment:
    """Nothing changes but the date on which C was last assessed. A scheduled change stands."""
    prior_weight = category.methodologies.in_force(current_year()).prior_weight
    assessment = category.assessments.create(prior_weight=prior_weight, note=note, by=by)
    target = f"{category}: C = {prior_weight:g}"
    if coming := next_prior_weight(category):
        target += f", until C = {coming.prior_weight:g} takes over in {coming.from_year}"
    log_action(by=by, action="Assessed C and kept it", target=target, reason=note)
    return assessment
