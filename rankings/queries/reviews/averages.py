"""An entity's plain averages: over time, and beside the rest of its category."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, DateField, Q, Sum
from django.db.models.functions import TruncMonth
from django.utils import timezone

from rankings.caching.results import cached
from rankings.models import AnswerTally, Entity, Question, Tally
from rankings.models.tally import STAR_FIELDS
from reviewsite.compiled import Rows


class Average(NamedTuple):
    ratings: int
    mean: float


class Compared(NamedTuple):
    question: Question | None  # None is the overall rating.
    own: Average | None
    others: Average | None

    @property
    def difference(self) -> float | None:
        """Of the two means as they are shown."""
        if self.own and self.others:
            return round(self.own.mean, 2) - round(self.others.mean, 2)
        return None


def averages_by_year(entity: Entity) -> dict[int, Average]:
    return _averages(entity.tallies.all(), by="year")


def averages_by_month(entity: Entity) -> dict[date, Average]:
    """Of this month and the eleven before, those that have a review."""
    now = timezone.localtime()
    year, month = divmod(now.year * 12 + now.month - 12, 12)
    since = datetime(year, month + 1, 1, tzinfo=now.tzinfo)
    reviews = entity.reviews.visible().filter(written_at__gte=since)
    months = reviews.values_list(TruncMonth("written_at", output_field=DateField()))
    rows = months.annotate(Count("pk"), Sum("rating"))
    return {month: Average(count, total / count) for month, count, total in sorted(rows)}


def beside_the_category(entity: Entity) -> list[Compared]:
    """The overall rating, then each question that is asked or that it has answers to."""
    live = entity.category.editions.live().values_list("pk", flat=True).get()
    own, rest = _by_question(Q(entity=entity)), _of_the_others(entity, live=live)
    return [
        Compared(None, own.get(None), rest.get(None)),
        *(
            Compared(question, own.get(question.pk), rest.get(question.pk))
            for question in entity.category.questions.all()
            if question.pk in own or not question.retired
        ),
    ]


@cached(most=100)
def _of_the_others(entity: Entity, *, live: int) -> dict[int | None, Average]:
    """It reads all of the category's tallies, so it follows them only as the live ranking does."""
    others = Entity.objects.filter(category=entity.category_id).exclude(pk=entity.pk)
    return _by_question(Q(entity__in=others))


def _by_question(whose: Q) -> dict[int | None, Average]:
    """None is the overall rating."""
    found = _averages(AnswerTally.objects.filter(whose), by="question")
    for average in _averages(Tally.objects.filter(whose), by="entity__category").values():
        found[None] = average
    return found


def _averages(tallies: Rows, *, by: str) -> dict[Any, Average]:
    found = {}
    for key, *counts in tallies.values_list(by).annotate(*map(Sum, STAR_FIELDS)).order_by(by):
        total = sum(stars * count for stars, count in enumerate(counts, 1))
        found[key] = Average(sum(counts), total / sum(counts))
    return found
