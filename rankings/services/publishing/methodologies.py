"""Changing how a category is ranked, for the years that are not yet frozen, or keeping it so."""

from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rankings.models import Assessment, Category, Methodology, Recipe, Series
from rankings.models.ranked_list import category_of, title_of
from rankings.queries.publishing.methodologies import methodology_history, timeline_of
from rankings.queries.publishing.years import first_open_year
from rankings.services.locks import lock_category
from rankings.services.site.staff_log import log_action
from rankings.services.validation import public_reason, refuse_invalid
from rankings.services.write_lock import begin_change, begin_page_change
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


@transaction.atomic
def set_methodology(
    *,
    category: Category,
    reason: str,
    from_year: int | None = None,
    by: User | None = None,
    **changes: Any,
) -> Methodology:
    """Add a version with `changes` to the fields of `Rules`, keeping the others.

    Without `from_year` it applies from the first year that is not frozen.
    """
    lock_category(category)
    from_year = start_of_change(category, from_year)
    rules = replace(timeline_of(category).in_force(from_year).rules, **changes)
    methodology = Methodology(
        category=category, from_year=from_year, reason=reason.strip(), set_by=by, **asdict(rules)
    )
    refuse_invalid(methodology)
    methodology.save()
    begin_change(category.pk)
    target = f"{category}: {methodology}"
    log_action(by=by, action="Changed a methodology", target=target, reason=methodology.reason)
    return methodology


def start_of_change(series: Series, from_year: int | None) -> int | None:
    """The year asked for unless it is frozen, or else the first that is not."""
    open_from = first_open_year(series)
    if from_year is None:
        return open_from
    if open_from and from_year < open_from:
        by_a_list = not series.editions.published().filter(year=open_from - 1).exists()
        published = f"A list of {series} that uses reviews" if by_a_list else title_of(series)
        label = series.calendar.label
        raise Refusal(
            f"{published} is published up to {label(open_from - 1)}, and those years are frozen."
            f" A change can apply from {label(open_from)} on.",
            field="from_year",
        )
    return from_year


@transaction.atomic
def cancel_methodology(
    *, methodology: Methodology | Recipe, reason: str, by: User | None = None
) -> None:
    """Call off a change that has not begun. It stays in the public history, with this reason."""
    reason = public_reason(reason, field="reason")
    series = methodology.series
    lock_category(category_of(series))
    versions = methodology_history(series)
    scheduled = versions.filter(Q(status=Methodology.Status.SCHEDULED), pk=methodology.pk)
    if not scheduled.update(cancellation=reason, cancelled_at=timezone.now()):
        raise Refusal(
            f"{methodology} is not a scheduled change: it has begun, or was replaced or cancelled."
        )
    if isinstance(methodology, Recipe):
        begin_page_change(methodology.ranked_list.category_id)
    action = f"Cancelled a change of {methodology._meta.verbose_name}"
    log_action(by=by, action=action, target=f"{title_of(series)}: {methodology}", reason=reason)


@transaction.atomic
def keep_prior_weight(*, category: Category, note: str = "", by: User | None = None) -> Assessment:
    """Only the date on which C was last assessed changes. A scheduled change stays scheduled."""
    timeline = timeline_of(category)
    prior_weight = timeline.current.prior_weight
    assessment = category.assessments.create(prior_weight=prior_weight, note=note, by=by)
    target = f"{category}: C = {prior_weight:g}"
    if coming := timeline.next_prior_weight:
        target += f", until C = {coming.prior_weight:g} takes over in {coming.from_label}"
    log_action(by=by, action="Assessed C and kept it", target=target, reason=note)
    return assessment
