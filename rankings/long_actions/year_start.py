"""Changing the month in which a category's year starts, which recounts all of its reviews."""

from rankings.long_actions.base import LongAction, Rows
from rankings.models import Category, Entity, Review
from rankings.services.catalogue.categories import set_year_start
from rankings.services.catalogue.year_start import refuse_year_start
from rankings.years import Calendar
from reviewsite.refusals import Refusal


class ChangeYearStart(LongAction):
    model, permission, verb = Category, "rankings.change_category", "Recount"
    most_at_once = 10_000

    def parts(self) -> list[Rows]:
        entities = Entity.objects.filter(category__in=self.ids)
        return [entities, Review.objects.filter(entity__in=entities)]

    def check(self) -> None:
        refuse_year_start(self._category())

    def title(self) -> str:
        return f"Start the year of “{self._category()}” in {self._month_name}"

    def perform(self) -> str:
        category = self._category()
        set_year_start(category, self.answers["month"], by=self.by)
        return f"The year of {category} now starts in {self._month_name}."

    @property
    def _month_name(self) -> str:
        return Calendar(self.answers["month"]).month_name

    def _category(self) -> Category:
        category: Category | None = self.rows.first()
        if category is None:
            raise Refusal("The category has been deleted.")
        return category
