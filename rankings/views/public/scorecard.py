"""The parts of an entity's page that show its score, grades and facts."""

import json
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

from rankings.caching.html import PackedHtml, render_packed
from rankings.caching.results import cached
from rankings.charts.trend import plot_trend
from rankings.models import Edition, Entity, Standing
from rankings.queries.catalogue.entity_facts import FactRecord, fact_records
from rankings.queries.catalogue.places import place_of
from rankings.queries.outline import Outline
from rankings.queries.publishing.history import rank_history
from rankings.queries.publishing.neighbours import neighbours
from rankings.queries.publishing.report_card import ReportCard, report_card
from rankings.queries.reviews.scores import (
    Score,
    Tallies,
    overall_score,
    scores_by_question,
    tallies_of,
)
from rankings.scoring.lists import FEWEST_GRADED, LEAST_KNOWN_PERCENT, TYPICAL_SCORE
from rankings.wording.facts import labels_by_source

_MOST_ENTITIES = 2000
# Inside a script element, these could end it.
_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


@dataclass(frozen=True)
class Scorecard:
    score: Score | None  # Today's.
    lead: Score | Standing | None  # The one to quote.
    summary: PackedHtml
    questions: PackedHtml
    history: PackedHtml
    report_card: PackedHtml
    facts: PackedHtml
    breadcrumbs: PackedHtml
    neighbours: PackedHtml


def scorecard(entity: Entity, outline: Outline) -> Scorecard:
    return _scorecard(_Subject(entity, outline, tallies_of(entity)), outline=outline)


def settled_stamp(entity: Entity, outline: Outline) -> object:
    """Changes with a name, a fact, a published edition or the year, but with no review."""
    # The entity was read before the outline, and so may be the older.
    return outline.settled, entity.version, entity.category.calendar.current_year


class _Subject:
    """An entity, and its rows. Each kind is read only if a part that shows it has to be made."""

    def __init__(self, entity: Entity, outline: Outline, tallies: Tallies) -> None:
        self.entity, self.outline, self.tallies = entity, outline, tallies
        self.cache_key, self.settled = entity.pk, settled_stamp(entity, outline)

    @cached_property
    def history(self) -> list[Standing]:
        return rank_history(self.entity, self.outline.stars.in_force)

    def row_in(self, edition: Edition) -> Standing | None:
        return next((row for row in self.history if row.edition_id == edition.pk), None)

    @cached_property
    def records(self) -> list[FactRecord]:
        [records] = fact_records([self.entity], self.outline.facts)
        return [record for record in records if record.by_year]

    @cached_property
    def report(self) -> ReportCard:
        since = {key: min(year for year, *_ in own) for key, own in self.tallies.items()}
        return report_card(self.entity, self.outline, records=self.records, rated_since=since)

    def render(self, part: str, **context: object) -> PackedHtml:
        context |= {"entity": self.entity, "category": self.entity.category}
        return render_packed(f"entities/{part}.html", context)


@cached(depends_on=lambda subject: (subject.settled, subject.tallies), most=_MOST_ENTITIES // 2)
def _scorecard(subject: _Subject, *, outline: Outline) -> Scorecard:
    live, render = outline.stars.live, subject.render
    score = overall_score(subject.tallies, live)
    answered = scores_by_question([subject.tallies], outline.questions, live)
    questions = {asked: own for asked, (own,) in answered.items()}
    past = _past(subject, is_reviewed=bool(score))
    default_row, live_row = subject.row_in(outline.stars.default), subject.row_in(live)
    lead = _lead(score, default_row or live_row, live)
    # Without a published standing, its neighbours may come from a live ranking.
    leading = [default_row.edition] if default_row else [outline.stars.default, live]
    return Scorecard(
        score,
        lead["lead"],
        summary=render(
            "summary",
            score=score,
            live=live,
            is_closed=subject.entity.is_closed_in(live.year),
            has_facts_or_grades=bool(past.facts or past.grades),
            **lead,
        ),
        questions=render("questions", questions=questions if any(questions.values()) else {}),
        history=render(
            "history",
            history=subject.history,
            published_years=past.years,
            live=live,
            live_row=live_row,
            **_trends(subject.history),
        ),
        report_card=render(
            "report_card",
            grades=past.grades,
            absences=subject.report.absences if past.has_absences else [],
            least_known=LEAST_KNOWN_PERCENT,
        ),
        facts=past.facts,
        breadcrumbs=past.breadcrumbs,
        neighbours=_neighbours(subject, editions=[each.pk for each in leading]),
    )


class _Past(NamedTuple):
    """The parts that a new review or live ranking leaves as they were."""

    grades: PackedHtml
    has_absences: bool  # From a list. Why it is absent can change with a review.
    years: dict[int, PackedHtml]  # The rows of its history, by the edition's id.
    facts: PackedHtml
    breadcrumbs: PackedHtml


@cached(depends_on=lambda subject: subject.settled, most=_MOST_ENTITIES)
def _past(subject: _Subject, *, is_reviewed: bool) -> _Past:
    entity, records, render = subject.entity, subject.records, subject.render
    results, absences = subject.report
    # Where a choice leads: without a review it is on no star ranking, but may be on a list.
    series = entity.category if is_reviewed or not results else results[0].row.edition.series
    ranking = series.get_absolute_url()
    sources = labels_by_source(record.fact for record in records)
    published = [row for row in subject.history if not row.edition.is_live]
    return _Past(
        render("grades", results=results, typical=TYPICAL_SCORE, fewest_graded=FEWEST_GRADED),
        has_absences=bool(absences),
        years={row.edition_id: render("year", row=row) for row in published},
        facts=render("facts", records=records, sources=sources, ranking=ranking),
        breadcrumbs=render("breadcrumbs", place=place_of(entity), ranking=ranking),
    )


@cached(depends_on=lambda subject: subject.settled, most=_MOST_ENTITIES)
def _neighbours(subject: _Subject, *, editions: list[int]) -> PackedHtml:
    """From an edition that ranks it, if there is one."""
    stars, report = subject.outline.stars, subject.report
    shown = [stars.default, *(result.row.edition for result in report.results), stars.live]
    ranking_it = (each for each in shown if each.ranked_list_id or subject.row_in(each))
    others = [stars.default, *(absence.edition for absence in report.absences)]
    edition = next(ranking_it, max(others, key=lambda each: each.ranked))
    found = neighbours(subject.entity, edition, [record.fact for record in subject.records])
    return subject.render("neighbours", neighbours=found)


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
