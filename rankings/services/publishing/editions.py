"""Publishing, correcting and withdrawing editions."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from rankings.models import Category, CategoryState, Edition, Job, RankedList, Series
from rankings.models.ranked_list import list_of, title_of
from rankings.queries.publishing.editions import all_series
from rankings.queries.publishing.years import PastYears, had_begun_by, waits_of
from rankings.services.jobs.running import NotYet, enqueue
from rankings.services.locks import import_lock_name, is_held, lock_category
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.standings import new_edition, store_edition
from rankings.services.site.staff_log import log_action
from rankings.services.validation import public_reason
from rankings.services.write_lock import begin_page_change, wait_for_writers
from rankings.years import FIRST_YEAR
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

logger = logging.getLogger(__name__)

_PAUSE_FOR_MODERATORS = timedelta(seconds=10)


class NothingToPublish(Refusal):
    pass


class ImportRunning(Refusal):
    pass


@transaction.atomic
def publish_year(
    *,
    category: Category,
    ranked_list: RankedList | None = None,
    year: int,
    correction: str | None = None,
    by: User | None = None,
) -> Edition | None:
    """Publish the year of a list or else the star ranking, or with `correction` a new revision.

    Returns None if it was published already and there is nothing to correct.
    """
    series: Series = ranked_list or category
    lock_category(category)
    if ranked_list:
        ranked_list.category = category  # Its calendar is now certain.
    title, label = title_of(series), category.calendar.label(year)
    if year >= category.calendar.current_year:
        raise Refusal(f"{label} has not ended, so it has no edition yet.", field="year")
    if year < FIRST_YEAR:
        raise NothingToPublish(f"No review is dated before {FIRST_YEAR}.", field="year")
    revisions = series.editions.on_record().filter(year=year)
    in_force = revisions.published().first()
    if correction is None and in_force:
        return None
    if correction is not None:
        correction = public_reason(correction, field="correction")
        if not in_force:
            raise NothingToPublish(f"{title} {label} is not published: nothing to correct.")
    if is_held(import_lock_name(category.slug)):
        raise ImportRunning(f"An import into {category} is running. Publish when it has ended.")

    edition = new_edition(
        series,
        year,
        revision=revisions.count() + 1,
        status=Edition.Status.PUBLISHED,
        backfilled=in_force.backfilled if in_force else not had_begun_by(series, year),
        correction=correction or "",
        published_by=by,
    )
    if in_force:
        edition.methodology, edition.recipe = in_force.methodology, in_force.recipe
    if edition.recipe and edition.recipe.starts_after(year):
        raise NothingToPublish(f"{title} starts in {edition.recipe.from_label}.", field="year")
    revisions.published().update(status=Edition.Status.CORRECTED)
    store_edition(edition)
    if not edition.ranked:
        lacking = "nothing" if ranked_list else "no review"
        raise NothingToPublish(f"{title} has {lacking} to rank up to the end of {label}.")
    action = "Corrected an edition" if in_force else "Published an edition"
    log_action(by=by, action=action, target=edition, reason=edition.correction)
    _follow_in_live_ranking(category, year)
    return edition


@transaction.atomic
def publish_years(
    *,
    category: Category,
    ranked_list: RankedList | None = None,
    years: Iterable[int],
    by: User | None = None,
) -> list[Edition]:
    """Publish those of `years` that are unpublished and have something to rank; all or none."""
    published = []
    for year in sorted(years):
        with suppress(NothingToPublish):
            published.append(
                publish_year(category=category, ranked_list=ranked_list, year=year, by=by)
            )
    return list(filter(None, published))


def publish_due(category: Category, *, only: RankedList | None = None) -> list[Edition]:
    """Publish each year that has ended, unless it is left to staff or waits for moderators.

    This covers the star ranking and every list.
    """
    now = timezone.now()
    wait_for_writers(category)  # A review that was dated before midnight may still be on its way.
    before = [PastYears(series) for series in all_series(category)]
    waiting = {past.series for past in before if past.wait}
    if any(past.closing and not past.wait for past in before):
        refresh_live(category)  # It flags a campaign of the year's last moments.
    with transaction.atomic():
        lock_category(category)
        last_year = category.calendar.year_of(now) - 1
        published, settled = [], last_year
        for series in [only] if only else all_series(category):
            past = PastYears(series)
            through = last_year - 1 if series in waiting or past.wait else last_year
            years = [year for year in past.due if year <= through]
            published += publish_years(category=category, ranked_list=list_of(series), years=years)
            settled = min(settled, through)
        if not only:
            CategoryState.objects.filter(pk=category.pk).update(settled_year=settled)
    return published


@transaction.atomic
def withdraw_edition(*, edition: Edition, reason: str, by: User | None = None) -> None:
    """Take back a year. It counts as unpublished, and only staff can publish it again."""
    reason = public_reason(reason, field="reason")
    lock_category(edition.category)
    in_force = Edition.objects.published().filter(pk=edition.pk)
    withdrawal = {"withdrawal": reason, "withdrawn_at": timezone.now()}
    if not in_force.update(status=Edition.Status.WITHDRAWN, **withdrawal):
        raise Refusal(f"{edition} is not the published edition, so it cannot be withdrawn.")
    log_action(by=by, action="Withdrew an edition", target=edition, reason=reason)
    _follow_in_live_ranking(edition.category, edition.year)


def queue_publication(
    *, category: Category, ranked_list: RankedList | None = None, years: list[int], by: User
) -> Job:
    """Have a worker publish many years, which can take longer than a page should."""
    of_list = {"list": ranked_list.pk} if ranked_list else {}
    return enqueue(Job.Kind.PUBLISH, category_id=category.pk, years=years, by=by.pk, **of_list)


def run_publication_job(job: Job) -> str:
    """The yearly job, or what `queue_publication` asked for."""
    category = Category.objects.get(jobs=job)
    is_yearly = job.kind == Job.Kind.YEARLY
    try:
        editions = publish_due(category) if is_yearly else _publish_asked(category, job.arguments)
    except ImportRunning:
        raise NotYet(timezone.now() + timedelta(seconds=30)) from None
    for edition in editions:
        logger.info("Published %s", edition)
    if is_yearly and (waits := waits_of(all_series(category))):
        Job.objects.filter(pk=job.pk).update(result=str(waits[0]))
        raise NotYet(timezone.now() + _PAUSE_FOR_MODERATORS)
    years = ", ".join(f"{each.ranked_list or ''} {each.year_label}".strip() for each in editions)
    return f"Published {years}." if years else "Nothing to publish."


def _publish_asked(category: Category, asked: dict[str, Any]) -> list[Edition]:
    ranked_list = category.lists.filter(pk=asked.get("list", 0)).first()
    if "list" in asked and not ranked_list:
        raise Refusal("The list has been deleted.")
    by = User.objects.filter(pk=asked["by"]).first()
    return publish_years(category=category, ranked_list=ranked_list, years=asked["years"], by=by)


def _follow_in_live_ranking(category: Category, year: int) -> None:
    # A live ranking's moves are measured from last year.
    if year == category.calendar.current_year - 1:
        begin_page_change(category.pk)
