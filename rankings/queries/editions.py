"""Which years are published, which may be, and which are due."""

from django.db.models import Max

from rankings.models import Category
from rankings.queries.tallies import first_review_year, held_a_review_when_ended
from rankings.years import current_year


def first_open_year(category: Category) -> int | None:
    """The first year whose methodology may still change; None while nothing is published."""
    latest: int | None = category.editions.published().aggregate(latest=Max("year"))["latest"]
    return None if latest is None else latest + 1


def ended_years(category: Category) -> list[int]:
    """Every year that has ended, from the first review's on."""
    return list(range(first_review_year(category) or current_year(), current_year()))


def due_years(category: Category) -> list[int]:
    """The years that are published without anyone asking.

    A withdrawn year is left to staff. So is one that ended before the site held a review:
    its reviews come by import, and only staff know when that is complete.
    """
    on_record = set(category.editions.on_record().values_list("year", flat=True))
    due = []
    for year in reversed(ended_years(category)):
        if year in on_record:
            continue
        if not held_a_review_when_ended(category, year):
            break
        due.append(year)
    return due[::-1]
