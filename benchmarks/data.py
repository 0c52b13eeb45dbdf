"""Seeded data of a chosen shape, loaded straight into the tables or written as a file."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

import numpy as np
from django.db import connection, transaction
from django.utils import timezone

from rankings.models import Category, Entity, Fact, Factor, FactValue, Question, Recipe, Review
from rankings.services.bulk import insert_rows
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.facts import save_fact
from rankings.services.publishing.lists import set_list
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.questions import save_question
from rankings.services.reviews.tallies import count_reviews
from rankings.services.write_lock import begin_change
from rankings.years import JANUARY
from reviewsite.accounts.models import User

_SYLLABLES = ["al", "bor", "cen", "dra", "el", "fen", "gar", "hol", "ith", "jun", "ker", "lom"]
_KINDS = ["College", "University", "Institute", "High School", "Academy"]
_PERCENTS = (25, 20, 15, 10, 10, 10, 5, 5)
_YEARS_KNOWN = 5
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
    questions: tuple[str, ...] = ()  # One review in ten answers them.
    has_many_cities: bool = False  # 20,736 in 144 regions. Otherwise 1,728 in 12.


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


def create_entities(
    slug: str, count: int, *, has_many_cities: bool = False
) -> tuple[Category, list[int]]:
    random = np.random.default_rng(1)
    category = create_category(slug)
    entities = []
    drawn = random.integers(len(_SYLLABLES), size=(count, 8 if has_many_cities else 7))
    for n, picks in enumerate(drawn.tolist()):
        parts = [_SYLLABLES[pick] for pick in picks]
        name = f"{''.join(parts[:4]).title()} {_KINDS[n % len(_KINDS)]}"
        place = {"city": "".join(parts[4:]).title(), "region": f"{''.join(parts[4:-2])}ia".title()}
        entities.append(Entity(category=category, external_id=str(n), name=name, **place))
        entities[-1].derive_fields()
    return category, [entity.pk for entity in Entity.objects.bulk_create(entities, 2000)]


def create_reviews(slug: str, shape: Shape) -> Category:
    """A category of that shape, with its live ranking."""
    category, ids = create_entities(slug, shape.entities, has_many_cities=shape.has_many_cities)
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
    _answer_questions(category, shape.questions)
    settle()
    with transaction.atomic():
        begin_change(category.pk, entities=True)
        count_reviews(Review.objects.filter(entity__category=category))
    settle()
    refresh_live(category)
    return category


def _answer_questions(category: Category, slugs: tuple[str, ...]) -> None:
    for slug in slugs:
        save_question(Question(category=category, slug=slug, label=slug.title()))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            """
            INSERT INTO rankings_answer (review_id, question_id, rating)
            SELECT review.id, question.id,
                   CASE WHEN (review.key + question.id) %% 3 = 0 THEN 3 ELSE review.rating END
            FROM rankings_review AS review
            JOIN rankings_entity AS entity ON entity.id = review.entity_id
            JOIN rankings_question AS question ON question.category_id = entity.category_id
            WHERE entity.category_id = %s AND review.key %% 10 = 0
            ORDER BY review.id, question.id
            """,
            [category.pk],
        )


def create_list(category: Category) -> Recipe:
    """A list of eight facts, each known for most entities in each of five years."""
    ids = list(category.entities.order_by("pk").values_list("pk", flat=True))
    entities = len(ids)
    random, factors = np.random.default_rng(0), []
    years = range(JANUARY.current_year - _YEARS_KNOWN, JANUARY.current_year)
    for number, percent in enumerate(_PERCENTS):
        fact = save_fact(Fact(category=category, slug=f"fact-{number}", label=f"Fact {number}"))
        factors.append(Factor(fact=fact, percent=percent, low_is_better=number == 2))
        values = random.normal(1000, 200, (entities, 1)) + random.normal(
            0, 50, (entities, _YEARS_KNOWN)
        )
        known = (random.random(values.shape) < 0.9) & (random.random((entities, 1)) < 0.95)
        rows = (
            (fact.pk, ids[row], years[column], round(values[row, column].item(), 2), "")
            for row, column in np.argwhere(known).tolist()
        )
        columns = ["fact_id", "entity_id", "year", "number", "choice"]
        with transaction.atomic():
            insert_rows(FactValue._meta.db_table, columns, rows)
    settle()
    return set_list(category=category, slug="best", reason="A benchmark.", factors=factors)


def create_members(tag: str, count: int) -> list[User]:
    """They joined long ago, so that no review of theirs is held as part of a burst."""
    joined = timezone.now() - timedelta(days=400)
    return [
        User.objects.create_user(f"{tag}-{n}@example.com", display_name="Sam", date_joined=joined)
        for n in range(count)
    ]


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
