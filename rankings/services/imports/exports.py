"""A category's data as tables: each a header, and rows that are read as they are written out."""

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import BigIntegerField, Case, OuterRef, Subquery, Sum, When
from django.db.models.functions import Cast
from django.utils import timezone

from rankings.aliases import other_names
from rankings.models import Answer, Category, Drive, Question, Review
from rankings.queries.reviews.labels import labels_by_drive
from rankings.services.file_fields import (
    ENTITY_COLUMNS,
    EXPORTED_ENTITIES,
    EXPORTED_REVIEWS,
    WORDS,
)
from rankings.services.imports.reviews.exported_ids import ReviewIds
from rankings.services.reviews.identity import without_email
from rankings.tables.name_lists import name_list
from rankings.tables.writing import csv_cell, csv_cells

Rows = Generator[Sequence[object], None, None]
Export = tuple[Sequence[str], Rows]

_CHUNK = 5000
_DIGITS = 18  # A database's integer has room for these.


def export_entities(category: Category) -> Export:
    def rows() -> Rows:
        entities = category.entities.listed().order_by("pk")
        for row in entities.values("external_id", "former_names", *ENTITY_COLUMNS).iterator(_CHUNK):
            names = other_names(row["name"], row["aliases"], row["former_names"])
            row["aliases"] = name_list(names)
            yield [row[column] for column in ("external_id", *ENTITY_COLUMNS)]

    return EXPORTED_ENTITIES, rows()


def export_reviews(category: Category) -> Export:
    """The visible reviews, with no more about their writers than the site's pages show."""
    questions = list(category.questions.order_by("retired", "position", "pk"))
    groups = [questions[n : n + _DIGITS] for n in range(0, len(questions), _DIGITS)]
    labels = labels_by_drive(Drive.objects.filter(entity__category=category))
    reviews = Review.objects.visible().filter(entity__category=category)
    words = [field.shown_as or name for name, field in WORDS.items() if name in EXPORTED_REVIEWS]
    relation = ["relation"] if reviews.exclude(relation="").exists() else []
    relations = {key: each.exported for key, each in category.relations.items()}

    def last_cells(stored: tuple[Any, ...]) -> str:
        related, drive, *numbers = stored
        digits = "".join(f"{int(number or 0):0{_DIGITS}}"[::-1] for number in numbers)
        cells = [digit.strip("0") for digit in digits[: len(questions)]]
        cells += [relations.get(related, related)] if relation else []
        cells += [labels.get(drive, "")] if labels else []
        return "".join(f",{csv_cell(cell)}" for cell in cells)

    def rows() -> Rows:
        zone, ids = timezone.get_default_timezone(), ReviewIds()
        named, ending = lru_cache(1)(csv_cells), lru_cache(4096)(last_cells)
        values = reviews.order_by("entity_id", "written_at", "pk").values_list(
            *("key", "entity__external_id", "entity__name", "rating", "written_at", *words),
            "relation",
            "drive",
            *map(_answers_as_digits, groups),
        )
        rest = 5 + len(words)
        for row in values.iterator(_CHUNK):
            key, _id, _name, rating, written_at, author = row[:6]
            date = written_at.astimezone(zone).isoformat()
            said = csv_cells((without_email(author), *row[6:rest]))
            first = f"{ids.exported(key)},{named(row[1:3])},{rating},{date}"
            yield f"{first},{said}{ending(row[rest:])}"

    header = [*EXPORTED_REVIEWS, *(question.key for question in questions), *relation]
    return [*header, "label"] if labels else header, rows()


def _answers_as_digits(questions: Sequence[Question]) -> Subquery:
    """One number for a review, read from the right. A subquery for each question would be slow."""
    places = [When(question=each, then=10**place) for place, each in enumerate(questions)]
    digits = Sum(Cast("rating", BigIntegerField()) * Case(*places, output_field=BigIntegerField()))
    answers = Answer.objects.filter(review=OuterRef("pk")).order_by().values("review")
    return Subquery(answers.annotate(digits=digits).values("digits"))
