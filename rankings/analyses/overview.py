"""The state of each category, and what needs staff."""

from rankings.analyses.parts import Column, Columns, Table
from rankings.models import Heartbeat, Job
from rankings.queries.jobs.problems import current_problems
from rankings.queries.publishing.drift import Drift, DriftedLists, find_drifts, find_list_drifts
from rankings.queries.publishing.methodologies import MethodologyTimeline, all_timelines
from rankings.queries.publishing.years import PastYears
from rankings.wording.phrases import agree, counted


class CategoryStatus:
    def __init__(
        self,
        timeline: MethodologyTimeline,
        years: PastYears,
        drifts: list[Drift],
        list_drifts: DriftedLists,
    ) -> None:
        self.category = timeline.category
        self.reviews = years.reviews.reviews if years.reviews else 0
        self.since = timeline.prior_weight_since  # The version that brought in today's C.
        self.upcoming = next(iter(timeline.scheduled), None)
        self.assessed = timeline.last_assessment()
        self.latest = years.editions.latest
        # The next year that is published without anyone asking, and whether moderators hold it up.
        self.next_year = min(years.due, default=timeline.calendar.current_year)
        self.is_waiting = bool(years.wait)
        self.left_to_staff = [year for year in years.unpublished if year not in years.due]
        self.drifts, self.list_drifts = drifts, list_drifts


class Overview:
    def __init__(self) -> None:
        timelines = all_timelines()
        past = PastYears.of_all([each.category for each in timelines])
        drifts, list_drifts = find_drifts([years.editions for years in past]), find_list_drifts()
        self.statuses = [
            CategoryStatus(timeline, years, drifts[years.category], list_drifts[years.category])
            for timeline, years in zip(timelines, past, strict=True)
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
