"""Live rankings: this year's provisional editions, each replaced whole."""

from collections.abc import Iterable
from datetime import timedelta
from time import thread_time

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from rankings.models import Category, CategoryState, Edition, Job, Series
from rankings.models.ranked_list import category_of, list_of
from rankings.queries.publishing.editions import all_series, live_edition
from rankings.queries.publishing.years import PastYears
from rankings.services.bulk import bulk_writing
from rankings.services.jobs.running import NotYet
from rankings.services.locks import hold_lock, import_lock_name, is_held, lock_category
from rankings.services.moderation.campaigns import flag_campaigns
from rankings.services.publishing.piecewise import (
    delete_in_pieces,
    insert_in_pieces,
    unseen_editions,
)
from rankings.services.publishing.standings import (
    new_edition,
    rank_edition,
    save_edition,
    store_edition,
)
from rankings.services.short_writes import snapshot, would_stop_all_writers
from reviewsite.compiled import Rows, compiled_once

# After a refresh the job rests this many times as long as it worked. A small ranking follows
# reviews at once, and a steady stream of them cannot keep a worker rewriting a huge one.
_REST_FACTOR = 10
_LONGEST_REST = timedelta(minutes=5)
_PAUSE_FOR_IMPORT = timedelta(seconds=10)


def refresh_live(series: Series) -> Edition:
    """Bring all of the category's live rankings up to date, and return this one."""
    _refresh(category_of(series))
    return series.editions.live().get()


def replace_stale(category: Category, among: Iterable[Series]) -> list[Edition]:
    """Rank anew those that a change can have affected. The caller holds `lock_category`."""
    return [_replace(each) for each in _stale(category, among)]


def _stale(category: Category, among: Iterable[Series]) -> list[Series]:
    current = _up_to_date(category, when=(category.year_starts, category.calendar.current_year))
    return [each for each in among if getattr(list_of(each), "pk", None) not in current]


@compiled_once
def _up_to_date(category: Category, *, when: tuple[int, int]) -> Rows:
    """The lists' ids, and None for stars. `stale` reads the clock, so each year has its query."""
    lives = Edition.objects.live().filter(category=category)
    return lives.exclude(pk__in=lives.stale()).values_list("ranked_list", flat=True)


def _refresh(category: Category) -> list[Edition]:
    # This waits for a writer in progress; the next one will ask for another refresh.
    CategoryState.objects.filter(pk=category.pk).update(refreshing_version=F("version"))
    if would_stop_all_writers():
        with hold_lock(f"refresh-{category.pk}"):
            return _refresh_in_pieces(category)
    with transaction.atomic():
        lock_category(category)
        return replace_stale(category, all_series(category))


def _replace(series: Series) -> Edition:
    edition = new_edition(series, series.calendar.current_year, status=Edition.Status.LIVE)
    if before := live_edition(series):
        series.editions.filter(status=Edition.Status.REPLACED).delete()
        series.editions.live().update(status=Edition.Status.REPLACED)
    store_edition(edition)
    _flag_campaigns(edition, before)
    return edition


def _refresh_in_pieces(category: Category) -> list[Edition]:
    """Nothing is locked while it ranks. Whatever changes meanwhile leaves the result stale."""
    done: dict[Series, Edition] = {}
    while True:
        for unseen in unseen_editions(category):  # An old ranking, or what a dead worker left.
            delete_in_pieces(unseen)
        with snapshot():
            stored = Category.objects.filter(pk=category.pk).first()
            stale = _stale(stored, all_series(stored)) if stored else []
            if (series := next((each for each in stale if each not in done), None)) is None:
                return list(done.values())
            basis, before = _basis(series), live_edition(series)
            year = series.calendar.current_year
            edition = new_edition(series, year, status=Edition.Status.UNSEEN)
            columns = rank_edition(edition)
        with transaction.atomic():
            if _basis(series) != basis:
                continue
            save_edition(edition, columns)
        with bulk_writing(edition.ranked):
            insert_in_pieces(edition, columns)
        del columns
        if _basis(series) == basis:
            _flag_campaigns(edition, before)  # Before the switch, after which nobody looks back.
        with transaction.atomic():
            if _basis(series) == basis:
                series.editions.filter(status=Edition.Status.REPLACED).update(
                    status=Edition.Status.UNSEEN
                )
                series.editions.live().update(status=Edition.Status.REPLACED)
                edition.status = Edition.Status.LIVE
                edition.save(update_fields=["status"])
                done[series] = edition


def _basis(series: Series) -> set[tuple[int, str]]:
    """If this changes, as when a year is published, a ranking that is under way starts again."""
    return set(series.editions.values_list("pk", "status"))


def _flag_campaigns(edition: Edition, before: Edition | None) -> None:
    """Only the star ranking looks for them."""
    if before and not edition.ranked_list:
        # Until last year's edition is out, a campaign is also measured by what it does there.
        closing = (PastYears(each).closing for each in all_series(edition.category))
        for open_year in filter(None, [next(filter(None, closing), None), edition.year]):
            flag_campaigns(edition.category, open_year, since=before.published_at)


def run_refresh_job(job: Job) -> str:
    state = CategoryState.objects.select_related("category").get(pk=job.category_id)
    started = timezone.now()
    if state.resting_until and started < state.resting_until <= started + _LONGEST_REST:
        raise NotYet(state.resting_until)
    if is_held(import_lock_name(state.category.slug)):
        # Waiting for its lock would keep this worker from other categories, and from the mail.
        raise NotYet(started + _PAUSE_FOR_IMPORT)
    processor_time = thread_time()
    editions = _refresh(state.category)
    finished = timezone.now()
    # An edition is dated when its work began. Waiting for a writer before that earns no rest.
    worked = finished - (editions[0].published_at if editions else finished)
    if would_stop_all_writers():  # It may have waited between any two pieces.
        worked = timedelta(seconds=thread_time() - processor_time)
    rested = finished + min(worked * _REST_FACTOR, _LONGEST_REST)
    CategoryState.objects.filter(pk=state.pk).update(resting_until=rested)
    # Only the latest refresh is worth a record.
    state.category.jobs.filter(kind=job.kind, finished_at__isnull=False).delete()
    return " ".join(map(_in_words, editions)) or "Every live ranking was up to date."


def _in_words(edition: Edition) -> str:
    if edition.ranked_list:
        return f"Ranked {edition.ranked:,} in {edition.ranked_list}."
    return f"Ranked {edition.ranked:,} from {edition.reviews:,} reviews."
