"""Which methodology? Pages, analyses, the API and commands all ask here."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from rankings.models import Assessment, Category, Methodology
from rankings.years import current_year


@dataclass(frozen=True)
class Timeline:
    """The versions of a category's methodology that govern some year, the earliest first.

    A year of None is the start.
    """

    category: Category
    versions: list[Methodology]

    def in_force(self, year: int | None) -> Methodology:
        return [each for each in self.versions if not each.starts_after(year)][-1]

    def after(self, year: int | None) -> list[Methodology]:
        return [each for each in self.versions if each.starts_after(year)]

    @property
    def current(self) -> Methodology:
        return self.in_force(current_year())

    @property
    def scheduled(self) -> list[Methodology]:
        """The changes that have not begun, and so can be cancelled."""
        return self.after(current_year())

    def scheduled_for(self, year: int | None) -> Methodology | None:
        return next((each for each in self.scheduled if each.from_year == year), None)

    @property
    def prior_weight_since(self) -> Methodology:
        """The version from which C has been what it is this year."""
        since = self.current
        for earlier in reversed(self.versions[: self.versions.index(since)]):
            if earlier.prior_weight != since.prior_weight:
                break
            since = earlier
        return since

    @property
    def next_prior_weight(self) -> Methodology | None:
        """The first scheduled version whose C is not this year's."""
        current = self.current.prior_weight
        return next((each for each in self.scheduled if each.prior_weight != current), None)

    def last_assessment(self) -> Assessment | None:
        """When staff last weighed C. Setting a version counts too, as an unsaved assessment."""
        kept = self.category.assessments.select_related("by").order_by("-at")[:1]
        changed = [
            Assessment(at=new.set_at, by=new.set_by, prior_weight=new.prior_weight, note=new.reason)
            for new in self.versions
            if not new.is_default
        ]
        return max([*kept, *changed], key=lambda assessment: assessment.at, default=None)


def timeline_of(category: Category) -> Timeline:
    versions = category.methodologies.effective().select_related("set_by")
    return Timeline(category, list(versions.order_by(F("from_year").asc(nulls_first=True))))


def methodology_history(category: Category) -> QuerySet[Methodology]:
    """Every version with its status, replaced and cancelled ones too, the newest first."""
    return category.methodologies.with_status().order_by("-pk")


def current_with_status(category: Category) -> Methodology:
    return methodology_history(category).get(Q(status=Methodology.Status.IN_FORCE))
