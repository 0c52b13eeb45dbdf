"""Publishing, correcting and withdrawing editions."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from rankings.models import Category, CategoryState, Edition, Job
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import PastYears
from rankings.queries.reviews.tallies import held_a_review_when_ended
from rankings.services.jobs.running import NotYet, enqueue
from rankings.services.locks import import_lock_name, is_held, lock_category
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.standings import store_edition
from rankings.services.site.staff_log import log_action
from rankings.services.validation import public_reason
from rankings.services.write_lock import begin_change, wait_for_writers
from rankings.years import FIRST_YEAR, current_year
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
    *, category: Category, year: int, correction: str | None = None, by: User | None = None
) -> Edition | None:
    """Publish the year's edition, or with `correction` a new revision of it.

    Returns None if it was published already and there is nothing to correct.
    """
    if year >= current_year():
        raise Refusal(f"{year} has not ended, so it has no edition yet.", field="year")
    if year < FIRST_YEAR:
        raise NothingToPublish(f"No review is dated before {FIRST_YEAR}.", field="year")
    lock_category(category)
    revisions = category.editions.on_record().filter(year=year)
    in_force = revisions.published().first()
    if correction is None and in_force:
        return None
    if correction is not None:
        correction = public_reason(correction, field="correction")
        if not in_force:
            raise NothingToPublish(f"{category} {year} is not published: nothing to correct.")
    if is_held(import_lock_name(category.slug)):
        raise ImportRunning(f"An import into {category} is running. Publish when it has ended.")

    edition = Edition(
        category=category,
        year=year,
        revision=revisions.count() + 1,
        status=Edition.Status.PUBLISHED,
        methodology=in_force.methodology if in_force else timeline_of(category).in_force(year),
        backfilled=(
            in_force.backfilled if in_force else not held_a_review_when_ended(category, year)
        ),
        correction=correction or "",
        published_by=by,
    )
    revisions.published().update(status=Edition.Status.CORRECTED)
    store_edition(edition)
    if not edition.ranked:
        raise NothingToPublish(f"{category} has no review to rank up to the end of {year}.")
    action = "Corrected an edition" if in_force else "Published an edition"
    log_action(by=by, action=action, target=edition, reason=edition.correction)
    _follow_in_live_ranking(category, year)
    return edition


@transaction.atomic
def publish_years(
    *, category: Category, years: Iterable[int], by: User | None = None
) -> list[Edition]:
    """Publish those of `years` that are unpublished and have something to rank; all or none."""
    published = []
    for year in sorted(years):
        with suppress(NothingToPublish):
            if edition := publish_year(category=category, year=year, by=by):
                published.append(edition)
    return published


def publish_due(category: Category) -> list[Edition]:
    """Publish each year that has ended, unless it is left to staff or waits for moderators."""
    last_year = current_year() - 1
    wait_for_writers(category)  # A review that was dated before midnight may still be on its way.
    before = PastYears(category)
    if before.closing and not before.wait:
        refresh_live(category)  # It flags a campaign of the year's last moments.
    with transaction.atomic():
        lock_category(category)
        past = PastYears(category)
        wait = before.wait or past.wait
        settled = wait.year - 1 if wait else last_year
        years = [year for year in past.due if year <= settled]
        published = publish_years(category=category, years=years)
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


def queue_publication(*, category: Category, years: list[int], by: User) -> Job:
    """Have a worker publish many years, which can take longer than a page should."""
    return enqueue(Job.Kind.PUBLISH, category_id=category.pk, years=years, by=by.pk)


def run_publication_job(job: Job) -> str:
    """The yearly job, or what `queue_publication` asked for."""
    category = Category.objects.get(jobs=job)
    try:
        if job.kind == Job.Kind.YEARLY:
            editions = publish_due(category)
        else:
            by = User.objects.filter(pk=job.arguments["by"]).first()
            editions = publish_years(category=category, years=job.arguments["years"], by=by)
    except ImportRunning:
        raise NotYet(timezone.now() + timedelta(seconds=30)) from None
    for edition in editions:
        logger.info("Published %s", edition)
    if job.kind == Job.Kind.YEARLY and (wait := PastYears(category).wait):
        Job.objects.filter(pk=job.pk).update(result=str(wait))
        raise NotYet(timezone.now() + _PAUSE_FOR_MODERATORS)
    years = ", ".join(str(edition.year) for edition in editions)
    return f"Published {years}." if years else "Nothing to publish."


def _follow_in_live_ranking(category: Category, year: int) -> None:
    if year == current_year() - 1:  # The live ranking's moves are measured from that year.
        begin_change(category.pk)
