"""Adding, changing, retiring and deleting a category's questions. Callers write the log."""

from django.db import transaction

from rankings.models import Question, RankedList
from rankings.models.question import MOST_QUESTIONS
from rankings.services.cascade import delete_row
from rankings.services.locks import lock_category
from rankings.services.positions import position_after
from rankings.services.validation import as_stored, refuse_invalid
from rankings.services.write_lock import begin_change, begin_page_change
from reviewsite.refusals import Refusal


@transaction.atomic
def save_question(question: Question) -> Question:
    """Add it, or change it, as by retiring it. A new one without a position comes last."""
    lock_category(question.category)
    stored = as_stored(question, among=Question.objects.all()) if question.pk else None
    if stored and stored.category_id != question.category_id:
        raise Refusal("A question cannot move to another category.", field="category")
    others = Question.objects.filter(category=question.category_id).exclude(pk=question.pk)
    if not question.retired and others.asked().count() >= MOST_QUESTIONS:
        raise Refusal(
            f"{question.category} already asks {MOST_QUESTIONS} questions, which is the most."
            f" Retire one to make room for {question}."
        )
    if not stored and not question.position:
        question.position = position_after(others)
    refuse_invalid(question)
    begin_change(question.category_id)
    begin_page_change(question.category_id)
    question.save()
    return question


@transaction.atomic
def delete_question(question: Question) -> None:
    """Only one that nothing rests on can go. Any other can be retired."""
    lock_category(question.category)
    begin_change(question.category_id)
    if lists := RankedList.objects.filter(recipes__factors__question=question).distinct():
        raise Refusal(
            f"{question} cannot be deleted, because it is in a recipe of"
            f" {', '.join(map(str, lists))}. Retire it instead."
        )
    if answers := question.answers.count():
        raise Refusal(
            f"{question} cannot be deleted, because its answers ({answers:,}) would be lost."
            " Retire it instead."
        )
    delete_row(question)
    begin_page_change(question.category_id)
