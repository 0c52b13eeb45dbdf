"""What is typical of each question's answers, across a whole category."""

from rankings.models import Category
from rankings.queries.reviews.tallies import Tallies, load_histories
from rankings.scoring.interval import Prior
from rankings.scoring.ranking import Ranking, Rules


def question_priors(
    category: Category, reviewed: Tallies, year: int, rules: Rules
) -> dict[int, Prior]:
    """By the question's id. They are read one at a time, to keep the memory to one's tallies."""
    entities, priors = category.entities.all(), {}
    ids, closed_since = reviewed.entity_ids, reviewed.history.closed_since
    for pk in category.questions.values_list("pk", flat=True):
        [history] = load_histories(
            entities, [pk], ids=ids, closed_since=closed_since, summed_through=year
        ).values()  # No part of a prior is weighted by age.
        priors[pk] = Ranking.of(history, year, rules.for_questions).prior
    return priors
