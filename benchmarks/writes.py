"""The races that need no web server."""

from functools import partial
from io import StringIO
from statistics import median

from django.conf import settings
from django.core.management import call_command
from django.db.models import Count, Sum
from star_ratings.models import Rating, UserRating

from benchmarks.data import create_entities, create_members, settle, write_reviews
from benchmarks.racing import Race, digest, timed
from benchmarks.usual import work as usual
from benchmarks.usual.models import Rank
from rankings.models import Review
from rankings.models.tally import REVIEW_COUNT
from rankings.queries.reviews.scores import current_score
from rankings.scoring.simulation import Experiment, simulate
from rankings.services.publishing.editions import publish_year
from rankings.services.reviews.writing import save_review
from rankings.years import JANUARY

YEARS = 6  # That are published.
_SAVES_A_ROUND = 40


def publishing(name, target, category, baseline):
    """Each round publishes the next of the last years, with moves from the one before."""
    sides = partial(_publish_usual, baseline, category), partial(_publish, category)
    return Race(
        name, target, *sides, rounds=YEARS - 1, before_round=lambda _: settle(), with_memory=True
    )


def saving(target, entity):
    ratings = list(entity.reviews.values_list("rating", flat=True))
    rating = Rating.objects.for_instance(entity)
    UserRating.objects.bulk_create([UserRating(rating=rating, score=r) for r in ratings], 2000)
    settle()
    name = f"Save a review of an entity that has {len(ratings):,}"
    return Race(name, target, partial(_save_usual, entity), partial(_save, entity))


def answering(small, large):
    """Both sides are the product, since the cost is to be the same whatever an entity has."""
    answers = dict.fromkeys(large.category.questions.values_list("slug", flat=True), 4)
    name = f"Save with {len(answers)} answers on the largest entity, beside a small one"
    return Race(name, 0.8, *(partial(_save_answers, each, answers) for each in (small, large)))


def importing(shape):
    path = settings.DATA_DIR / f"reviews-{shape.reviews}.csv"
    write_reviews(path, shape)
    sides = (partial(_import, side, path, shape) for side in (usual.import_reviews, _command))
    return Race(
        f"Import {shape.reviews:,} reviews", 2, *sides, rounds=1, warm_ups=0, with_memory=True
    )


def simulating():
    sides = (partial(_simulate, side) for side in (usual.simulate, _simulation))
    return Race("Simulation, 1,000 × 500", 100, *sides, rounds=3)


def _publish_usual(publish, category, number):
    year = JANUARY.current_year - YEARS + number
    seconds = timed(publish, category, year)
    return seconds, _ranks(Rank.objects.filter(category=category, year=year))


def _publish(category, number):
    year = JANUARY.current_year - YEARS + number
    seconds = timed(publish_year, category=category, year=year)
    return seconds, _ranks(category.editions.published().get(year=year).standings)


def _ranks(rows):
    columns = ("entity", "rank", "previous_rank", "reviews")
    return digest(rows.order_by("entity_id").values_list(*columns))


def _save_usual(entity, number):
    users = create_members(f"usual-{entity.pk}-{number}", _SAVES_A_ROUND)
    seconds = median(timed(Rating.objects.rate, entity, 4, user) for user in users)
    rating = Rating.objects.for_instance(entity)
    return seconds, (rating.count, rating.total)


def _save(entity, number):
    users = create_members(f"product-{entity.pk}-{number}", _SAVES_A_ROUND)
    seconds = median(timed(save_review, user=user, entity=entity, rating=4) for user in users)
    score = current_score(entity, entity.category.editions.live().get())
    return seconds, (score.reviews, score.total)


def _save_answers(entity, answers, number):
    def counted():
        return entity.answer_tallies.aggregate(total=Sum(REVIEW_COUNT, default=0))["total"]

    users, before = create_members(f"answers-{entity.pk}-{number}", _SAVES_A_ROUND), counted()
    save = partial(save_review, entity=entity, rating=4, answers=answers)
    return median(timed(save, user=user) for user in users), counted() - before


def _command(category, path):
    quiet = {"stdout": StringIO(), "stderr": StringIO()}
    call_command("import_reviews", str(path), category=category.slug, **quiet)


def _import(load, path, shape, number):
    category, _ = create_entities(f"{load.__name__}-{shape.reviews}-{number}", shape.entities)
    settle()
    seconds = timed(load, category, path)
    by_year = Review.objects.filter(entity__category=category).values("year").order_by("year")
    return seconds, list(by_year.annotate(Count("pk"), Sum("rating")))


def _simulation(experiment):
    result = simulate(experiment)
    return result.score, result.first_entry


def _simulate(run, number):
    results = []
    seconds = timed(lambda: results.extend(run(Experiment(seed=number))))
    scores, first_entries = results
    return seconds, (scores.round(8).tolist(), first_entries.tolist())
