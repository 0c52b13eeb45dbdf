"""Seeded data of a chosen shape, loaded straight into the tables or written as a file."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import numpy as np
from django.db import connection, transaction

from rankings.models import Category, Entity, Review
from rankings.services.bulk import insert_rows
from rankings.services.catalogue.categories import create_category
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.tallies import count_reviews
from rankings.services.write_lock import begin_change
from rankings.years import JANUARY

_SYLLABLES = ["al", "bor", "cen", "dra", "el", "fen", "gar", "hol", "ith", "jun", "ker", "lom"]
_KINDS = ["College", "University", "Institute", "High School", "Academy"]
_TEXTS = [
    "",
    "Good teachers, long queues at lunch.",
    "The library stays open late and the tutors answer their mail, but the rooms are cold in"
    " winter and the bus is never on time. I would choose it again all the same.",
]


@dataclass(frozen=True)
class Shape:
    reviews: int
    entities: int
    largest: int  # The reviews of the most reviewed entity.
    years: int = 10


@dataclass(frozen=True)
class Row:
    entity: int
    reviewer: int
    rating: int
    written_at: datetime
    text: str


def draw_reviews(shape: Shape, seed: int = 0) -> Iterator[Row]:
    """Heavy-tailed, in date order. Entity 0 is the largest, and every other has a review."""
    random = np.random.default_rng(seed)
    others = np.arange(1, shape.entities)
    popularity = random.lognormal(0, 1.5, len(others))
    spare = shape.reviews - shape.largest - len(others)
    drawn = random.choice(others, spare, p=popularity / popularity.sum()) if spare else others[:0]
    entities = random.permutation(np.concatenate([np.zeros(shape.largest, int), others, drawn]))
    quality = random.normal(3.6, 0.5, shape.entities)
    ratings = random.normal(quality[entities], 1).round().clip(1, 5).astype(int)
    last = JANUARY.current_year - 1
    span = (int(JANUARY.end_of(year).timestamp()) for year in (last - shape.years, last))
    moments = np.sort(random.integers(*span, size=shape.reviews))
    for n, (entity, rating, moment) in enumerate(zip(entities, ratings, moments, strict=True)):
        written_at = datetime.fromtimestamp(int(moment), UTC)
        yield Row(int(entity), n, int(rating), written_at, _TEXTS[n % len(_TEXTS)])


def create_entities(slug: str, count: int) -> tuple[Category, list[int]]:
    random = np.random.default_rng(1)
    category = create_category(slug)
    entities = []
    for n, picks in enumerate(random.integers(len(_SYLLABLES), size=(count, 7)).tolist()):
        parts = [_SYLLABLES[pick] for pick in picks]
        name = f"{''.join(parts[:4]).title()} {_KINDS[n % len(_KINDS)]}"
        place = {"city": "".join(parts[4:]).title(), "region": f"{parts[4]}ia".title()}
        entities.append(Entity(category=category, external_id=str(n), name=name, **place))
        entities[-1].derive_fields()
    return category, [entity.pk for entity in Entity.objects.bulk_create(entities, 2000)]


def create_reviews(slug: str, shape: Shape) -> Category:
    """A category of that shape, with its live ranking."""
    category, ids = create_entities(slug, shape.entities)
    given = ["entity_id", "key", "author", "rating", "written_at", "year", "text"]
    defaults = {
        field.column: field.get_default()
        for field in Review._meta.concrete_fields
        if field.column not in given and not (field.primary_key or field.null)
    }
    adapt = connection.ops.adapt_datetimefield_value
    rows = (
        (
            *(ids[row.entity], row.reviewer, f"Reader {row.reviewer}", row.rating),
            *(adapt(row.written_at), row.written_at.year, row.text, *defaults.values()),
        )
        for row in draw_reviews(shape)
    )
    for _ in range(0, shape.reviews, 500_000):
        with transaction.atomic():
            insert_rows(Review._meta.db_table, [*given, *defaults], islice(rows, 500_000))
    settle()
    with transaction.atomic():
        begin_change(category.pk, entities=True)
        count_reviews(Review.objects.filter(entity__category=category))
    settle()
    refresh_live(category)
    return category


def spread_over_years(category: Category, shape: Shape) -> Category:
    """Give each review a copy in every other year. It needs PostgreSQL."""
    before = JANUARY.current_year - shape.years - 1
    moved = {
        "key": f"key + (other - {before}::bigint) * {shape.reviews}",
        "year": "other",
        "written_at": "written_at + make_interval(years => other - year)",
    }
    columns = [field.column for field in Review._meta.concrete_fields if not field.primary_key]
    last = Review.objects.latest("pk").pk
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Copies need no checking.
        cursor.execute(
            f"""
            INSERT INTO rankings_review ({", ".join(columns)})
            SELECT {", ".join(moved.get(column, column) for column in columns)}
            FROM (
                SELECT * FROM rankings_review
                WHERE entity_id IN (SELECT id FROM rankings_entity WHERE category_id = %s)
                ORDER BY entity_id
            ) AS review, generate_series(%s, %s) AS other
            WHERE other <> year
            """,
            [category.pk, JANUARY.current_year - shape.years, JANUARY.current_year - 1],
        )
        begin_change(category.pk)
        count_reviews(Review.objects.filter(pk__gt=last))
    return category


def write_reviews(path: Path, shape: Shape) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["entity_id", "reviewer_id", "author", "rating", "date", "text"])
        for row in draw_reviews(shape):
            who = [row.reviewer, f"Reader {row.reviewer}"]
            writer.writerow([row.entity, *who, row.rating, row.written_at.isoformat(), row.text])


def settle() -> None:
    """Do now what PostgreSQL would soon do by itself, in the middle of a measurement."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
