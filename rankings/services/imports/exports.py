"""A category's data as tables: each a header, and rows that are read as they are written out."""

from collections.abc import Generator, Sequence

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from rankings.aliases import other_names
from rankings.models import Answer, Category, Drive, Review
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

Rows = Generator[Sequence[object], None, None]
Export = tuple[Sequence[str], Rows]

_CHUNK = 5000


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
    answers = Answer.objects.filter(review=OuterRef("pk")).values("rating")
    labels = labels_by_drive(Drive.objects.filter(entity__category=category))
    reviews = Review.objects.visible().filter(entity__category=category)
    words = [field.shown_as or name for name, field in WORDS.items() if name in EXPORTED_REVIEWS]
    relation = ["relation"] if reviews.exclude(relation="").exists() else []
    relations = {key: each.exported for key, each in category.relations.items()}

    def rows() -> Rows:
        zone, ids = timezone.get_default_timezone(), ReviewIds()
        values = reviews.order_by("entity_id", "written_at", "pk").values_list(
            *("key", "entity__external_id", "entity__name", "rating", "written_at"),
            *words,
            *(Subquery(answers.filter(question=question)) for question in questions),
            *relation,
            "drive",
        )
        for key, entity_id, name, rating, written_at, author, *rest, drive in values.iterator(
            _CHUNK
        ):
            if relation:
                rest[-1] = relations.get(rest[-1], rest[-1])
            if labels:
                rest.append(labels.get(drive, ""))
            date = written_at.astimezone(zone).isoformat()
            yield ids.exported(key), entity_id, name, rating, date, without_email(author), *rest

    header = [*EXPORTED_REVIEWS, *(question.key for question in questions), *relation]
    return [*header, "label"] if labels else header, rows()
