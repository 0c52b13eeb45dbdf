"""Reading and writing answers in bulk. Writers are in a transaction.

Answers are held as an array with a row for each review and a column for each question.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from rankings.models import Answer, Import, Review
from rankings.scoring.arrays import find
from rankings.scoring.stars import Ints, Mask
from rankings.services.bulk import insert_rows
from rankings.services.reviews.tallies import recounting

Answers = NDArray[np.int8]

NO_ANSWER = 0

_COLUMNS = ["review_id", "question_id", "rating"]
_TOGETHER = 5000  # Reviews.


def load_answers(stored: NDArray[np.void], question_pks: Sequence[int | None]) -> Answers:
    """The answers of these stored reviews. A deleted review has none, nor has a new question."""
    answers = np.full((len(stored), len(question_pks)), NO_ANSWER, dtype=np.int8)
    questions = np.array([pk or 0 for pk in question_pks], dtype=np.int64)
    if not questions.any():
        return answers
    present = np.flatnonzero(~stored["deleted"])
    for start in range(0, len(present), _TOGETHER):
        some = present[start : start + _TOGETHER]
        pks = stored["pk"][some]
        given = Answer.objects.filter(review__in=pks.tolist()).values_list(*_COLUMNS)
        review, question, rating = np.fromiter(chain(*given), dtype=np.int64).reshape(-1, 3).T
        wanted = np.isin(question, questions)
        answers[some[find(review[wanted], pks)], find(question[wanted], questions)] = rating[wanted]
    return answers


def add_answers(reviews: Ints, questions: Ints, answers: Answers) -> None:
    """For new reviews, before they are counted. Reviews and questions are primary keys."""
    rows = _cells(reviews, questions, answers, answers != NO_ANSWER)
    insert_rows(Answer._meta.db_table, _COLUMNS, rows)


def update_answers(
    record: Import, reviews: Ints, questions: Ints, answers: Answers, changed: Mask
) -> None:
    """Store the answers that are `changed`. What they replace is kept for an undo."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TEMPORARY TABLE incoming AS SELECT review_id, question_id, rating "
            "FROM rankings_answer WHERE FALSE"
        )
        insert_rows("incoming", _COLUMNS, _cells(reviews, questions, answers, changed))
        cursor.execute(  # A review may have been deleted since the file was read.
            "DELETE FROM incoming WHERE NOT EXISTS "
            "(SELECT 1 FROM rankings_review WHERE id = incoming.review_id)"
        )
        cursor.execute(
            "INSERT INTO rankings_answerchange (source_id, review_id, question_id, rating) "
            "SELECT %s, review_id, question_id, COALESCE(answer.rating, %s) FROM incoming "
            "LEFT JOIN rankings_answer AS answer USING (review_id, question_id)",
            [record.pk, NO_ANSWER],
        )
        _overwrite(record, source="incoming")
        cursor.execute("DROP TABLE incoming")


def revert_answers(record: Import) -> None:
    """Put back what the import's changes of answers replaced."""
    source = f"(SELECT * FROM rankings_answerchange WHERE source_id = {record.pk:d})"
    _overwrite(record, source=source)
    record.answer_changes.all().delete()


def _overwrite(record: Import, *, source: str) -> None:
    changed = Review.objects.filter(pk__in=record.answer_changes.values("review"))
    with recounting(changed), connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM rankings_answer WHERE (review_id, question_id) IN "
            f"(SELECT review_id, question_id FROM {source} AS other)"
        )
        cursor.execute(
            "INSERT INTO rankings_answer (review_id, question_id, rating) "
            f"SELECT review_id, question_id, rating FROM {source} AS other WHERE rating <> %s",
            [NO_ANSWER],
        )


def _cells(
    reviews: Ints, questions: Ints, answers: Answers, wanted: Mask
) -> Iterator[tuple[int, int, int]]:
    for start in range(0, len(reviews), _TOGETHER):
        row, column = np.nonzero(wanted[start : start + _TOGETHER])
        row += start
        values = reviews[row], questions[column], answers[row, column]
        yield from zip(*(each.tolist() for each in values), strict=True)
