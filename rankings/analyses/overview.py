"""The state of each category, and what needs staff."""

from django.db.models import Sum

from rankings.analyses.parts import Column, Columns, Table
from rankings.models import Category, Heartbeat, Job, Tally
from rankings.models.tally import REVIEW_COUNT
from rankings.queries.jobs.problems import current_problems
from rankings.queries.publishing.drift import find_drift, find_list_drift
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import PastYears
from rankings.wording.phrases import agree, counted


class CategoryStatus:
    def __init__(self, category: Category, reviews: int) -> None:
        years, timeline = PastYears(category), timeline_of(category)
        self.category = category
        self.reviews = reviews
        self.since = timeline.prior_weight_since  # The version that brought in today's C.
        self.upcoming = next(iter(timeline.scheduled), None)
        self.assessed = timeline.last_assessment()
        self.latest = years.editions.latest
        # The next year that is published without anyone asking, and whether moderators hold it up.
        self.next_year = min(years.due, default=category.calendar.current_year)
        self.is_waiting = bool(years.wait)
        self.left_to_staff = [year for year in years.unpublished if year not in years.due]
        self.drifts = find_drift(years.editions)
        self.list_drifts = [
            (each, drifts) for each in category.lists.all() if (drifts := find_list_drift(each))
        ]


class Overview:
    def __init__(self) -> None:
        totals = Tally.objects.values_list("entity__category").annotate(total=Sum(REVIEW_COUNT))
        reviews = dict(totals)
        self.statuses = [
            CategoryStatus(category, reviews.get(category.pk, 0))
            for category in Category.objects.select_related("state")
        ]
        self.heartbeat = Heartbeat.objects.first()
        self.failed_jobs = Job.objects.failed().count()
        self.problems = current_problems()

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
        if drifted := sum(len(status.list_drifts) for status in self.statuses):
            troubles.append(
                f"{counted(drifted, 'list')} {agree(drifted, 'has', 'have')} published editions"
                " that now differ from the facts or reviews."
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
            Column("Lists that differ"): [
                " ".join(each.slug for each, _ in status.list_drifts) for status in statuses
            ],
        }
        return Table("categories", "Categories", columns)
