"""Reading the answers of many reviews at once."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch

from rankings.models import Answer, Question, Review
from reviewsite.compiled import Rows, compiled_once

# For `prefetch_related`: one query then fills every review's `given_answers`.
# Its type is left open, since django-stubs forbids filling a cached property, which Django allows.
ANSWERS: Any = Prefetch("answers", Answer.objects.in_order(), to_attr="given_answers")


def load_answers(reviews: Sequence[Review], questions: Sequence[Question]) -> None:
    """Like `ANSWERS`, for the busiest lists. Give it all of the category's questions, in order."""
    stored = _answers(reviews) if questions else []
    found = {(answer.review_id, answer.question_id): answer for answer in stored}
    for review in reviews:
        review.given_answers = []
        for question in questions:
            if answer := found.get((review.id, question.id)):
                Answer.question.field.set_cached_value(answer, question)  # Quicker than `=`.
                review.given_answers.append(answer)


@compiled_once
def _answers(reviews: Sequence[Review]) -> Rows:
    return Answer.objects.filter(review__in=reviews)
