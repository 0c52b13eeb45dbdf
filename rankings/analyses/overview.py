"""The state of each category, and what needs staff."""

from dataclasses import dataclass

from django.db.models import Sum

from rankings.analyses.parts import Column, Columns, Table
from rankings.models import Assessment, Category, Edition, Heartbeat, Job, Methodology, Tally
from rankings.models.tally import REVIEW_COUNT
from rankings.queries.jobs.problems import Problem, current_problems
from rankings.queries.publishing.drift import Drift, find_drift
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import PastYears
from rankings.wording.phrases import agree, counted
from rankings.years import current_year


@dataclass(frozen=True)
class CategoryStatus:
    category: Category
    since: Methodology  # The version that brought in today's C.
    upcoming: Methodology | None
    assessed: Assessment | None
    reviews: int
    latest: Edition | None
    next_year: int  # The next that is published without anyone asking.
    is_waiting: bool  # For moderators, to publish that year.
    left_to_staff: list[int]
    drifts: list[Drift]


@dataclass(frozen=True)
class Overview:
    statuses: list[CategoryStatus]
    heartbeat: Heartbeat | None
    failed_jobs: int
    problems: list[Problem]

    @property
    def finding(self) -> str:
        troubles = []
        if not (self.heartbeat and self.heartbeat.is_recent):
            troubles.append("No worker is answering, so rankings are not being brought up to date.")
        if failed := self.failed_jobs:
            troubles.append(f"{counted(failed, 'job')} {agree(failed, 'has', 'have')} failed.")
        if drifted := sum(len(status.drifts) for status in self.statuses):
            troubles.append(
                f"{counted(drifted, 'published edition')} now"
                f" {agree(drifted, 'differs', 'differ')} from the reviews."
            )
        if troubles or self.problems:
            return " ".join(troubles) or "The worker is alive, but something needs attention."
        return (
            "All is well. The worker is alive, no job has failed, and no published edition differs"
            " from the reviews."
        )

    def as_table(self) -> Table:
        statuses = self.statuses
        columns: Columns = {
            Column("Category"): [each.category.slug for each in statuses],
            Column("C"): [each.since.prior_weight for each in statuses],
            Column("Since"): [each.since.from_year or "the start" for each in statuses],
            Column("Last assessed"): [s.assessed and s.assessed.at.isoformat() for s in statuses],
            Column("Reviews"): [each.reviews for each in statuses],
            Column("Latest edition"): [each.latest and each.latest.year for each in statuses],
            Column("Next edition"): [each.next_year for each in statuses],
            Column("Editions that differ"): [
                " ".join(str(drift.year) for drift in each.drifts) for each in statuses
            ],
        }
        return Table("categories", "Categories", columns)


def build_overview() -> Overview:
    reviews = dict(Tally.objects.values_list("entity__category").annotate(total=Sum(REVIEW_COUNT)))
    return Overview(
        statuses=[
            _status(category, reviews.get(category.pk, 0))
            for category in Category.objects.select_related("state")
        ],
        heartbeat=Heartbeat.objects.first(),
        failed_jobs=Job.objects.failed().count(),
        problems=current_problems(),
    )


def _status(category: Category, reviews: int) -> CategoryStatus:
    years, timeline = PastYears(category), timeline_of(category)
    editions = years.editions
    return CategoryStatus(
        category=category,
        since=timeline.prior_weight_since,
        upcoming=next(iter(timeline.scheduled), None),
        assessed=timeline.last_assessment(),
        reviews=reviews,
        latest=editions.latest,
        next_year=min(years.due, default=current_year()),
        is_waiting=bool(years.wait),
        left_to_staff=[year for year in years.unpublished if year not in years.due],
        drifts=find_drift(editions),
    )
