"""The answers that an author gives with a review. Callers keep the tallies."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from rankings.models import Answer, Question, Review
from rankings.tables.errors import quoted
from reviewsite.refusals import Refusal

Changes = dict[int, int | None]  # By a question's id: the new stars, or None for no answer.


def changed_answers(
    given: Mapping[str, int | None], *, category_id: int, review: Review | None
) -> Changes:
    """Those of the stars, given by each question's slug, that differ from the review's."""
    if not given:
        return {}
    questions = {each.slug: each for each in Question.objects.filter(category=category_id)}
    stored = dict(review.answers.values_list("question", "rating")) if review else {}
    changes = {}
    for slug, rating in given.items():
        if (question := questions.get(slug)) is None:
            asked = ", ".join(each.slug for each in questions.values() if not each.retired)
            problem = _("There is no question %(slug)s. This category asks: %(asked)s.")
            values = {"slug": quoted(slug), "asked": asked or _("none")}
            raise Refusal(problem % values, field="answers")
        if rating != stored.get(question.pk):
            if rating and question.retired:
                problem = _("%(question)s is no longer asked.")
                raise Refusal(problem % {"question": question}, field="answers")
            changes[question.pk] = rating
    return changes


def add_answers(review: Review, changes: Changes) -> None:
    Answer.objects.bulk_create(
        Answer(review=review, question_id=question, rating=rating)
        for question, rating in changes.items()
        if rating
    )


def replace_answers(review: Review, changes: Changes) -> None:
    review.answers.filter(question__in=changes).delete()
    add_answers(review, changes)
