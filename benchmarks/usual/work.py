"""Publishing, importing and simulating."""

import csv
from datetime import datetime
from itertools import islice
from statistics import fmean

import numpy as np
from django.db import connection, transaction
from django.db.models import Count, Sum

from benchmarks.usual.models import Rank
from rankings.models import Review

C = 10


@transaction.atomic
def publish_with_orm(category, year):
    reviews = Review.objects.visible().filter(entity__category=category, year__lte=year)
    rows = list(reviews.values("entity").annotate(n=Count("id"), total=Sum("rating")))
    m = fmean(row["total"] / row["n"] for row in rows)
    for row in rows:
        row["score"] = round((C * m + row["total"]) / (C + row["n"]), 9)
    rows.sort(key=lambda row: -row["score"])
    last_year = Rank.objects.filter(category=category, year=year - 1)
    previous = dict(last_year.values_list("entity", "rank"))
    rank_of = {}
    Rank.objects.bulk_create(
        (
            Rank(
                category=category,
                entity_id=row["entity"],
                year=year,
                rank=rank_of.setdefault(row["score"], position),
                previous_rank=previous.get(row["entity"]),
                score=row["score"],
                mean=row["total"] / row["n"],
                reviews=row["n"],
            )
            for position, row in enumerate(rows, 1)
        ),
        batch_size=2000,
    )


_PUBLISH = """
    WITH sums AS (
        SELECT entity_id, COUNT(*) AS n, CAST(SUM(rating) AS double precision) AS total
        FROM rankings_review JOIN rankings_entity ON rankings_entity.id = entity_id
        WHERE category_id = %(category)s AND year <= %(year)s AND status = 'visible'
        GROUP BY entity_id
    ), scores AS (
        SELECT *, (%(c)s * AVG(total / n) OVER () + total) / (%(c)s + n) AS score FROM sums
    )
    INSERT INTO usual_rank (category_id, entity_id, year, rank, previous_rank, score, mean, reviews)
    SELECT %(category)s, scores.entity_id, %(year)s,
           RANK() OVER (ORDER BY ROUND(scores.score * 1e9) DESC),
           last_year.rank, scores.score, total / n, n
    FROM scores LEFT JOIN usual_rank AS last_year
        ON last_year.entity_id = scores.entity_id AND last_year.year = %(year)s - 1
"""


def publish_with_sql(category, year):
    with connection.cursor() as cursor:
        cursor.execute(_PUBLISH, {"category": category.pk, "year": year, "c": C})


@transaction.atomic
def import_reviews(category, path):
    """It checks nothing, looks for no repeats, and leaves no ranking."""
    entities = dict(category.entities.values_list("external_id", "pk"))
    with path.open(newline="", encoding="utf-8") as file:
        reviews = (
            Review(
                entity_id=entities[row["entity_id"]],
                reviewer=row["reviewer_id"],
                author=row["author"],
                rating=int(row["rating"]),
                written_at=(written_at := datetime.fromisoformat(row["date"])),
                year=written_at.year,
                text=row["text"],
            )
            for row in csv.DictReader(file)
        )
        while batch := list(islice(reviews, 2000)):
            Review.objects.bulk_create(batch)


def simulate(experiment):
    """As in Niche's article: each trial adds up its first n ratings anew, for every n."""
    random = np.random.default_rng(experiment.seed)
    weight, prior = experiment.prior_weight, experiment.prior_mean
    trials, first_entries = [], []
    for _ in range(experiment.trials):
        ratings = random.normal(experiment.mean, experiment.sd, experiment.reviews)
        scores = np.array([])
        for n in range(1, experiment.reviews + 1):
            scores = np.append(scores, (weight * prior + np.sum(ratings[:n])) / (weight + n))
        trials.append(scores)
        first_entries.append(np.argmax(abs(scores - ratings.mean()) < experiment.epsilon) + 1)
    return np.mean(trials, axis=0), np.array(first_entries)
