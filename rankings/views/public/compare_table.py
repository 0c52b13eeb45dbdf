"""The table of a comparison, for one year or for today."""

from typing import Any

from rankings.models import Edition, Entity, Fact
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.queries.outline import Outline
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.history import side_by_side
from rankings.queries.publishing.placings import Pin
from rankings.queries.reviews.scores import current_score, question_scores
from rankings.wording.facts import labels_by_source


def comparison_table(entities: list[Entity], outline: Outline, pin: Pin) -> dict[str, Any]:
    """For `entities/compare.html`. A ranking or list without that year shows its usual edition."""
    stars, lists = outline.stars, outline.lists_with_rows
    years = sorted({each.year for series in [stars, *lists] for each in series.published})
    year = pin if isinstance(pin, int) and pin in years else None
    live, past = stars.live, stars.find(year) if year else None
    shown = [past, live] if past else [live, *stars.published[:1]]
    ranks = side_by_side(entities, shown)
    today = [current_score(each, live) for each in entities]
    scores: list[Any] = ranks[0][1] if past else today
    facts = _facts(entities, outline.facts, year or live.year)
    questions = question_scores(entities, outline.questions, live)
    return {
        "calendar": stars.category.calendar,
        "year": year,
        "years": years[::-1],
        "missing_year": None if pin in (year, "live", live.year) else pin,
        "past": past,
        "has_ratings": any(today) or any(any(rows) for _edition, rows in ranks),
        "grades": side_by_side(entities, [_edition(each, pin) for each in lists]),
        "facts": facts.items(),
        "sources": labels_by_source(facts),
        "scores": scores,
        "today": today,
        "ranks": ranks,
        "questions": {question: row for question, row in questions.items() if any(row)},
        **_verdict({each: score for each, score in zip(entities, scores, strict=True) if score}),
    }


def _edition(editions: CategoryEditions, pin: Pin) -> Edition:
    if pin in ("live", editions.live.year):
        return editions.live
    return (isinstance(pin, int) and editions.find(pin)) or editions.default


def _facts(entities: list[Entity], facts: list[Fact], year: int) -> dict[Any, list[Any]]:
    by_fact = zip(*fact_records(entities, facts), strict=True)
    known = {row[0].fact: [record.as_of(year) for record in row] for row in by_fact}
    return {fact: values for fact, values in known.items() if any(values)}


def _verdict(scores: dict[Entity, Any]) -> dict[str, Any]:
    """The one whose likely range is above all the others', if any."""
    by_low = sorted(scores, key=lambda each: -scores[each].low)
    if len(by_low) < 2:
        return {}
    leader, *rest = by_low
    is_clear = all(scores[leader].low > scores[other].high for other in rest)
    return {"leader": leader, "is_clear": is_clear}
