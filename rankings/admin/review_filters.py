"""Filters that list their choices without reading the reviews, as Django's own would."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import F, QuerySet
from django.http import HttpRequest

from rankings.models import Category, Entity, Review, Tally
from rankings.years import Calendar


class NumberFilter(admin.SimpleListFilter):
    field: str

    def number(self) -> int | None:
        value = self.value()
        try:
            return None if value is None else int(value)
        except ValueError as error:
            raise IncorrectLookupParameters from error

    def queryset(self, request: HttpRequest, queryset: QuerySet[Review]) -> QuerySet[Review]:
        number = self.number()
        return queryset if number is None else queryset.filter(**{self.field: number})


class EntityFilter(NumberFilter):
    """Shown only once a link has set it, since there may be too many entities to list."""

    title = parameter_name = "entity"
    field = "entity__pk"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        if (number := self.number()) is None:
            return []
        return [(number, Entity.objects.filter(pk=number).first() or "Removed")]


class BeforeFilter(NumberFilter):
    """Set by the link that carries a search on into earlier reviews."""

    title = "arrival"
    parameter_name = "before"
    field = "pk__lt"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [] if (number := self.number()) is None else [(number, f"Before review {number}")]


class CategoryFilter(NumberFilter):
    title = parameter_name = "category"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(Category.objects.values_list("pk", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Review]) -> QuerySet[Review]:
        if (number := self.number()) is None:
            return queryset
        # `+ 0` keeps SQLite off the index by entity, with which it would sort a whole category.
        unindexed = queryset.alias(of=F("entity") + 0)
        return unindexed.filter(of__in=Entity.objects.filter(category__pk=number).values("pk"))


class RatingFilter(NumberFilter):
    title = parameter_name = field = "rating"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [(rating, f"{rating} out of 5") for rating in range(5, 0, -1)]


class YearFilter(NumberFilter):
    title = parameter_name = field = "year"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        """Each is named as the categories in the list name it, such as "2026 or 2025–26"."""
        months = dict(Category.objects.values_list("pk", "year_starts"))
        chosen = [m for pk, m in months.items() if str(pk) == request.GET.get("category")]
        calendars = [Calendar(month) for month in sorted(set(chosen or months.values()))]
        last = max((each.current_year for each in calendars), default=0)
        first = Tally.objects.order_by("year").values_list("year", flat=True).first()
        return [
            (year, " or ".join(dict.fromkeys(each.label(year) for each in calendars)))
            for year in range(last, (first or last or 1) - 1, -1)
        ]
