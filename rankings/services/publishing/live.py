"""The live ranking: this year's provisional edition, replaced whole."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from rankings.models import Category, CategoryState, Edition, Job
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import PastYears
from rankings.services.jobs.running import NotYet
from rankings.services.locks import import_lock_name, is_held, lock_category
from rankings.services.moderation.campaigns import flag_campaigns
from rankings.services.publishing.standings import store_edition
from rankings.years import current_year

# After a refresh the job rests this many times as long as it worked. A small ranking follows
# reviews at once, and a steady stream of them cannot keep a worker rewriting a huge one.
_REST_FACTOR = 10
_LONGEST_REST = timedelta(minutes=5)
_PAUSE_FOR_IMPORT = timedelta(seconds=10)


def refresh_live(category: Category) -> Edition:
    """The live ranking, brought up to date with every change so far. Flags campaigns too."""
    state = CategoryState.objects.filter(pk=category.pk)
    # This waits for a writer in progress; the next one will ask for another refresh.
    state.update(refreshing_version=F("version"))
    with transaction.atomic():
        lock_category(category)
        year = current_year()
        live = category.editions.live().first()
        if live and live.year == year and live.category_version == state.get().version:
            return live
        edition = Edition(
            category=category,
            year=year,
            status=Edition.Status.LIVE,
            methodology=timeline_of(category).in_force(year),
        )
        category.editions.filter(status=Edition.Status.REPLACED).delete()
        category.editions.live().update(status=Edition.Status.REPLACED)
        store_edition(edition)
        if live:
            # Until last year's edition is out, a campaign is also measured by what it does there.
            for open_year in filter(None, [PastYears(category).closing, year]):
                flag_campaigns(category, open_year, since=live.published_at)
        return edition


def run_refresh_job(job: Job) -> str:
    state = CategoryState.objects.select_related("category").get(pk=job.category_id)
    started = timezone.now()
    if state.resting_until and started < state.resting_until <= started + _LONGEST_REST:
        raise NotYet(state.resting_until)
    if is_held(import_lock_name(state.category.slug)):
        # Waiting for its lock would keep this worker from other categories, and from the mail.
        raise NotYet(started + _PAUSE_FOR_IMPORT)
    edition = refresh_live(state.category)
    finished = timezone.now()
    # The edition is dated when the work began. Waiting for a writer before that earns no rest.
    worked = finished - max(started, edition.published_at)
    state.resting_until = finished + min(worked * _REST_FACTOR, _LONGEST_REST)
    state.save(update_fields=["resting_until"])
    # Only the latest refresh is worth a record.
    state.category.jobs.filter(kind=job.kind, finished_at__isnull=False).delete()
    return f"Ranked {edition.ranked:,} from {edition.reviews:,} reviews."
