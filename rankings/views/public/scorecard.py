"""The parts of an entity's page that show its score, grades and facts."""

import json
from dataclasses import dataclass
from math import ceil, floor
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from rankings.caching.results import cached
from rankings.charts.trend import plot_trend
from rankings.models import Edition, Entity, Standing
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.queries.catalogue.places import place_of
from rankings.queries.outline import Outline
from rankings.queries.publishing.history import rank_history
from rankings.queries.publishing.neighbours import neighbours
from rankings.queries.publishing.report_card import report_card
from rankings.queries.reviews.filters import ListedCounts
from rankings.queries.reviews.scores import Score, current_score, question_scores
from rankings.scoring.lists import FEWEST_GRADED, LEAST_KNOWN_PERCENT, TYPICAL_SCORE
from rankings.wording.facts import labels_by_source

_MOST_COUNTED_ANEW = 2000  # Reviews. Counting more would be a large part of a page's time.
# Inside a script element, these could end it.
_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


@dataclass(frozen=True)
class Scorecard:
    score: Score | None  # Today's.
    lead: Score | Standing | None  # The one to quote.
    listed: ListedCounts
    summary: str
    questions: str
    history: str
    report_card: str
    facts: str
    breadcrumbs: str
    neighbours: str

    @property
    def unlisted(self) -> int:
        """How many gave only a rating, which the page counts and does not list."""
        return max(self.score.reviews - self.listed.total, 0) if self.score else 0


def build_scorecard(entity: Entity, outline: Outline) -> Scorecard:
    editions = outline.stars
    live = editions.live
    score = current_score(entity, live)
    answered = question_scores([entity], outline.questions, live)
    questions = {asked: own for asked, (own,) in answered.items()}
    history = rank_history(entity, editions.in_force)
    by_edition = {row.edition_id: row for row in history}
    records = [record for record in fact_records([entity], outline.facts)[0] if record.by_year]
    scores = {None: score} | {asked.pk: own for asked, own in questions.items()}
    rated_since = {key: own.since for key, own in scores.items() if own}
    report = report_card(entity, outline, records=records, rated_since=rated_since)
    lists = [result.row.edition.series for result in report.results]
    context = {
        "entity": entity,
        "category": entity.category,
        "live": live,
        "score": score,
        "questions": questions if any(questions.values()) else {},
        "live_row": by_edition.get(live.pk),
        "is_closed": entity.is_closed_in(live.year),
        **_lead(score, by_edition.get(editions.default.pk) or by_edition.get(live.pk), live),
        "history": history,
        **_trends(history),
        "report": report,
        "typical": TYPICAL_SCORE,
        "least_known": LEAST_KNOWN_PERCENT,
        "fewest_graded": FEWEST_GRADED,
        "records": records,
        "sources": labels_by_source(record.fact for record in records),
        # Where a choice leads: without a review it is on no star ranking, but may be on a list.
        "ranking": (entity.category if score or not lists else lists[0]).get_absolute_url(),
    }
    # Its neighbours come from an edition that ranks it, if there is one.
    shown = [editions.default, *(result.row.edition for result in report.results), live]
    ranking_it = (each for each in shown if each.ranked_list_id or each.pk in by_edition)
    others = [editions.default, *(absence.edition for absence in report.absences)]
    edition = next(ranking_it, max(others, key=lambda each: each.ranked))
    context["neighbours"] = neighbours(entity, edition, [record.fact for record in records])
    context["place"] = place_of(entity)
    parts = ["summary", "questions", "history", "report_card", "facts"]
    parts += ["breadcrumbs", "neighbours"]
    rendered = (render_to_string(f"entities/{part}.html", context) for part in parts)
    return Scorecard(score, context["lead"], _listed(entity, score), *rendered)


def _listed(entity: Entity, score: Score | None) -> ListedCounts:
    if score and score.reviews > _MOST_COUNTED_ANEW:
        return _kept_counts(entity, stars=score.histogram)
    return ListedCounts(entity)


# A new, hidden or deleted review changes the stars. An edit that leaves them may take this long.
@cached(seconds=10, most=200)
def _kept_counts(entity: Entity, *, stars: list[int]) -> ListedCounts:
    return ListedCounts(entity)


def structured_data(entity: Entity, score: Score | Standing | None, address: str) -> str:
    """Its schema.org description. It claims no rating where there is no review."""
    data: dict[str, Any] = {"@type": "Product", "name": entity.name, "url": address}
    if entity.category.are_people:
        data["@type"] = "Person"
    elif entity.place and entity.category.is_on_a_map:
        # Google shows no rating on a Place. It does on a LocalBusiness, which is a kind of Place.
        data["@type"] = "LocalBusiness"
        place = {"addressLocality": entity.city, "addressRegion": entity.region}
        data["address"] = {"@type": "PostalAddress"} | {k: v for k, v in place.items() if v}
    if entity.website:
        data["sameAs"] = entity.website
    if score:
        rating = {
            "@type": "AggregateRating",
            "ratingValue": round(score.value, 2),
            "ratingCount": score.reviews,
            "bestRating": 5,
            "worstRating": 1,
        }
        if entity.category.are_people:  # A Person has no property for it.
            data = rating | {"itemReviewed": data}
        else:
            data["aggregateRating"] = rating
    data = {"@context": "https://schema.org"} | data
    return mark_safe(json.dumps(data).translate(_ESCAPES))


def _lead(score: Score | None, row: Standing | None, live: Edition) -> dict[str, Any]:
    """The one score and rank to quote: those that the ranking's own page shows."""
    if not row or row.edition.is_live:
        return {"lead": score, "lead_row": row, "lead_edition": live}
    today = score and (score.reviews, round(score.value, 2))
    return {
        "lead": row,
        "lead_row": row,
        "lead_edition": row.edition,
        "has_moved_on": today != (row.reviews, round(row.score, 2)),
    }


def _trends(history: list[Standing]) -> dict[str, Any]:
    ranks = {row.edition.year: row.rank for row in history}
    scores = {row.edition.year: row.score for row in history}
    if len(ranks) < 2:
        return {}
    names = {row.edition.year: row.edition.year_label for row in history}
    # At least half a star and ten places high, so that a wobble does not look like a climb.
    lowest = min(floor(2 * min(scores.values())) / 2, 4.5)
    highest = max(ceil(2 * max(scores.values())) / 2, lowest + 0.5)
    return {
        "rank_trend": plot_trend(
            ranks, top=1, bottom=10 * ceil(max(ranks.values()) / 10), names=names
        ),
        "score_trend": plot_trend(scores, top=highest, bottom=lowest, names=names),
    }
