"""Which methodology, and which recipe? Pages, analyses, the API and commands all ask here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, cast, overload

from django.db.models import F, Prefetch, Q, QuerySet, prefetch_related_objects

from rankings.models import (
    Assessment,
    Category,
    Condition,
    Factor,
    Methodology,
    RankedList,
    Recipe,
    Series,
)
from rankings.models.version import V, VersionQuerySet
from rankings.years import Calendar
from reviewsite.compiled import Rows, compiled_once


@dataclass(frozen=True)
class Timeline(Generic[V]):
    """The versions of a methodology or of a list's recipe that govern some year, earliest first.

    A year of None is the start.
    """

    versions: list[V]
    calendar: Calendar

    @property
    def first_year(self) -> int | None:
        """A list may begin in some year. A methodology always governs from the start."""
        return self.versions[0].from_year

    def in_force(self, year: int | None) -> V:
        """The first version stands in for the years before it."""
        begun = [each for each in self.versions if not each.starts_after(year)]
        return begun[-1] if begun else self.versions[0]

    def after(self, year: int | None) -> list[V]:
        return [each for each in self.versions if each.starts_after(year)]

    @property
    def current(self) -> V:
        return self.in_force(self.calendar.current_year)

    @property
    def scheduled(self) -> list[V]:
        """The changes that have not begun, and so can be cancelled."""
        return self.after(self.calendar.current_year)

    def scheduled_for(self, year: int | None) -> V | None:
        return next((each for each in self.scheduled if each.from_year == year), None)


@dataclass(frozen=True)
class MethodologyTimeline(Timeline[Methodology]):
    category: Category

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
        changed = [
            Assessment(at=new.set_at, by=new.set_by, prior_weight=new.prior_weight, note=new.reason)
            for new in self.versions
            if not new.is_default
        ]
        return max(
            [*self.category.assessments.all(), *changed],
            key=lambda assessment: assessment.at,
            default=None,
        )


@overload
def timeline_of(series: Category) -> MethodologyTimeline: ...
@overload
def timeline_of(series: RankedList) -> Timeline[Recipe]: ...
def timeline_of(series: Series) -> Timeline[Any]:
    """A recipe comes with its factors and conditions."""
    versions = _read_versions(_effective, series)
    if isinstance(series, RankedList):
        return Timeline(versions, series.calendar)
    return MethodologyTimeline(versions, series.calendar, series)


def all_timelines() -> list[MethodologyTimeline]:
    """That of every category, by name, with its assessments."""
    categories = Category.objects.prefetch_related(
        Prefetch("methodologies", _in_turn(Methodology.objects.all()), to_attr="in_turn"),
        Prefetch("assessments", Assessment.objects.select_related("by")),
    )
    found = [(each, cast(Any, each).in_turn) for each in categories]
    # One that was deleted between these queries has no version.
    return [MethodologyTimeline(its, each.calendar, each) for each, its in found if its]


@overload
def methodology_history(series: Category) -> QuerySet[Methodology]: ...
@overload
def methodology_history(series: RankedList) -> QuerySet[Recipe]: ...
def methodology_history(series: Series) -> QuerySet[Any]:
    """Every version with its status, replaced and cancelled ones too, the newest first."""
    return _versions(series).with_status().order_by("-pk")


def every_version(series: Series) -> list[Any]:
    """`methodology_history` as a list. Its query takes ten times as long to build as to run."""
    return _read_versions(_history, series, series.calendar.current_year)


def _read_versions(query: Callable[..., list[Any]], series: Series, *values: int) -> list[Any]:
    of_list = isinstance(series, RankedList)
    versions = query(series, *values, model=Recipe if of_list else Methodology)
    for version in versions:
        setattr(version, version.governs, series)
    prefetch_related_objects(versions, *(recipe_terms() if of_list else []))
    return versions


@compiled_once
def _history(series: Series, year: int, *, model: type[Methodology | Recipe]) -> Rows:
    return model.objects.filter(**{model.governs: series}).with_status(year).order_by("-pk")


@compiled_once
def _effective(series: Series, *, model: type[Methodology | Recipe]) -> Rows:
    return _in_turn(model.objects.filter(**{model.governs: series}))


def current_with_status(category: Category) -> Methodology:
    return methodology_history(category).get(Q(status=Methodology.Status.IN_FORCE))


def recipe_terms(path: str = "") -> list[Any]:
    """What to prefetch, for the factors and conditions of the recipes at `path`."""
    return [
        Prefetch(f"{path}factors", Factor.objects.select_related("fact", "question")),
        Prefetch(f"{path}conditions", Condition.objects.select_related("fact")),
    ]


def _in_turn(versions: VersionQuerySet[Any]) -> VersionQuerySet[Any]:
    effective = versions.effective().select_related("set_by")
    return effective.order_by(F("from_year").asc(nulls_first=True))


def _versions(series: Series) -> VersionQuerySet[Any]:
    if isinstance(series, Category):
        return series.methodologies.all()
    return series.recipes.prefetch_related(*recipe_terms())
