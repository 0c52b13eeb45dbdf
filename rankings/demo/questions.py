"""The demo's questions, and answers that agree with what its reviews say."""

from random import Random

from django.utils.text import slugify

from rankings.demo.facts import FIRST_YEAR_OF_FACTS
from rankings.demo.places import Place
from rankings.demo.wording import load_words
from rankings.models import Answer, Category, Question, Review
from rankings.services.bulk import insert_rows
from rankings.services.reviews.questions import save_question

_SHARE_WHO_ANSWER = 0.5
_SHARE_SKIPPED = 0.15
_BEST_TO_WORST = 1.6  # Stars between a place's best side and its worst.
_SPREAD_OF_OPINION = 0.6


def add_questions(category: Category, places: list[Place], *, seed: int) -> None:
    """Ask them, and store the answers of its reviews. The caller counts those."""
    labels = [
        each["question"] for each in load_words(category.slug)["topics"] if "question" in each
    ]
    ids = {
        label: save_question(Question(category=category, slug=slugify(label), label=label)).pk
        for label in labels
    }
    leanings = {place.entity.pk: _leanings(place, ids) for place in places}
    reviews = Review.objects.filter(entity__category=category, year__gte=FIRST_YEAR_OF_FACTS)
    random = Random(f"{seed} {category.slug} answers")
    answers = [
        (review, question, min(max(round(random.gauss(rating + lean, _SPREAD_OF_OPINION)), 1), 5))
        for review, entity, rating in reviews.order_by("pk").values_list("pk", "entity", "rating")
        if random.random() < _SHARE_WHO_ANSWER
        for question, lean in leanings[entity]
        if random.random() > _SHARE_SKIPPED
    ]
    insert_rows(Answer._meta.db_table, ["review_id", "question_id", "rating"], answers)


def _leanings(place: Place, ids: dict[str, int]) -> list[tuple[int, float]]:
    """Each question, with how far above its review's rating an answer tends to be."""
    return [
        (ids[topic["question"]], _BEST_TO_WORST * (0.5 - index / (len(place.topics) - 1)))
        for index, topic in enumerate(place.topics)
        if "question" in topic
    ]
