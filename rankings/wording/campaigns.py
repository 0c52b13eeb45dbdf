"""What an entity's flagged reviews do to its score and place."""

from collections import defaultdict
from collections.abc import Iterable

from rankings.models import Category, Question
from rankings.queries.moderation.campaigns import Suspect, load_contests
from rankings.queries.moderation.queue import flagged_reviews
from rankings.queries.publishing.years import PastYears
from rankings.scoring.campaigns import Effect
from rankings.wording.phrases import nth


def describe_effects(entity_ids: list[int]) -> dict[int, str]:
    """A sentence for each of these entities that has flagged reviews."""
    flagged = flagged_reviews().filter(entity__in=entity_ids).select_related("entity__category")
    by_category: dict[Category, dict[int, list[Suspect]]] = defaultdict(lambda: defaultdict(list))
    for review in flagged:
        changed_at = review.edited_at or review.written_at
        suspect = Suspect(changed_at, review.pk, review.year, review.rating)
        by_category[review.entity.category][review.entity_id].append(suspect)
    return dict(each for item in by_category.items() for each in _describe(*item))


def _describe(category: Category, flagged: dict[int, list[Suspect]]) -> Iterable[tuple[int, str]]:
    """Reviews for which last year's edition waits are measured by what they would do to that."""
    closing, calendar = PastYears(category).closing, category.calendar
    by_year = defaultdict(list)
    for entity, reviews in flagged.items():
        newest = max(review.year for review in reviews)
        year = closing if closing and newest <= closing else calendar.current_year
        by_year[year].append(entity)
    for year, entities in by_year.items():
        contests = load_contests(category, year, {each: flagged[each] for each in entities})
        questions = Question.objects.filter(pk__in=contests.questions)
        ranking = f"the {calendar.label(year)} edition" if year == closing else "the live ranking"
        for entity in entities:
            moved = contests.effects_on_questions(entity, flagged[entity])
            sentences = [_in_words(contests.effect(entity, flagged[entity]), ranking)]
            sentences += [
                _of_question(each, moved[each.pk]) for each in questions if each.pk in moved
            ]
            yield entity, " ".join(sentences)


def _of_question(question: Question, effect: Effect) -> str:
    score, without = f"{effect.score:.2f}", f"{effect.score_without:.2f}"
    if effect.has_other_reviews:
        return f"They move the score for {question} from {without} to {score}."
    return f"They alone give a score of {score} for {question}, where {without} is typical."


def _in_words(effect: Effect | None, ranking: str) -> str:
    if effect is None:
        return f"Unranked in {ranking}, so nothing changes there."
    score, without = f"{effect.score:.2f}", f"{effect.score_without:.2f}"
    if not effect.has_other_reviews:
        return (
            f"There is no other review. The rank is {nth(effect.rank)} in {ranking} with a score"
            f" of {score}, where the typical rating would be {without}."
        )
    scores = f"stay at {score}" if score == without else f"be {without} instead of {score}"
    places = f"be {nth(effect.rank_without)} instead of {nth(effect.rank)}"
    if effect.rank == effect.rank_without:
        places = f"stay {nth(effect.rank)}"
    return (
        f"Without these reviews, the score would {scores}, and the rank would {places} in"
        f" {ranking}."
    )
