"""What a recipe would make of today's facts and reviews, before anyone saves it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rankings.analyses.lists.factors import factor_sections
from rankings.analyses.lists.slips import slips_section
from rankings.analyses.lists.tables import list_table, public_page, rank_cells
from rankings.analyses.lists.trial import Trial
from rankings.analyses.parts import Analysis, Column, Section, Table
from rankings.models import Category, Factor
from rankings.queries.analysis.study import Named, names_of
from rankings.queries.publishing.list_inputs import Terms, load_sources
from rankings.queries.publishing.methodologies import timeline_of
from rankings.scoring.agreement import default_top
from rankings.scoring.comparison import biggest_gains
from rankings.scoring.facts import YEARS_CARRIED
from rankings.scoring.list_stability import in_top
from rankings.scoring.lists import FEWEST_GRADED, LEAST_KNOWN_PERCENT
from rankings.scoring.ranks import UNRANKED
from rankings.scoring.stars import Ints, Mask
from rankings.wording.facts import condition_in_words, fact_value
from rankings.wording.phrases import counted, decimals, entities, whole, years_in_words

_TOP_SHOWN = 20


def analyse_recipe(
    category: Category,
    terms: Terms,
    year: int,
    *,
    present: Terms | None = None,
    mend_at: Callable[[Named], str] = public_page,
) -> Analysis:
    """`mend_at` gives the address at which an entity's values can be put right."""
    sources = load_sources(category, terms, *filter(None, [present]))
    rules = timeline_of(category).in_force(year).rules
    result = sources.rank(terms, year, rules)
    ranked = len(result.entity_ids)
    trial = Trial(category, terms, year, sources, result, default_top(ranked))
    settings, when = {"Year": year}, category.calendar.label(year)
    if not ranked:
        finding = f"This recipe would rank no {category.singular} in {when}."
        rule = (
            "To be ranked, one must meet every condition, and have values for factors that weigh"
            f" {LEAST_KNOWN_PERCENT}% or more."
        )
        return Analysis(
            finding, [rule, *_empty_factors(trial)], _conditions(trial), settings=settings
        )

    first = names_of(category, result.entity_ids[:1].tolist())[0]
    sharing = int((result.ranking.ranks == 1).sum()) - 1
    tie = f", tied with {counted(sharing, 'other')}" if sharing else ""
    finding = (
        f"This recipe would rank {ranked:,} of {entities(trial.open.sum(), category)} in {when}."
        f" {first} would come first{tie}."
    )
    details, sections = _empty_factors(trial), [Section(tables=[_top(trial)])]
    if present:
        before = sources.rank(present, year, rules).ranks_of(sources.entity_ids)
        summary, moves = _moves(trial, before, result.ranks_of(sources.entity_ids))
        details.append(summary)
        sections += moves
    if ranked < FEWEST_GRADED:
        details.append(f"A list of fewer than {FEWEST_GRADED} has no grades.")
    warning, slips = slips_section(trial, mend_at)
    sections += [*factor_sections(trial), *_conditions(trial), *slips]
    return Analysis(finding, [*details, *warning], sections, settings=settings)


def _empty_factors(trial: Trial) -> list[str]:
    reasons, calendar = [], trial.category.calendar
    # Saving publishes a live ranking, whichever year was previewed.
    rankings = {calendar.current_year: "the live ranking", trial.year: "this preview"}
    for factor in trial.terms.factors:
        if not factor.fact_id:
            if not trial.sources.histories[factor.question_id].stars(trial.year).any():
                reasons.append(f"{factor.label} has no rating up to {calendar.label(trial.year)}.")
            continue
        values = trial.sources.facts[factor.fact_id]
        newest = f" Its newest is of {calendar.label(values.years[-1])}." if values.years else ""
        for year, where in rankings.items():
            if not values.latest(trial.sources.entity_ids, year).known.any():
                reasons.append(
                    f"{factor.label} counts for nothing in {where}, since it has no value from"
                    f" {years_in_words(year - YEARS_CARRIED, year, calendar)}.{newest}"
                )
    return reasons


def _top(trial: Trial) -> Table:
    ranking = trial.result.ranking
    columns: dict[Column, list[float | str]] = {
        Column("Rank", whole): ranking.ranks.tolist(),
        Column("Score", decimals(1)): ranking.scores.tolist(),
    }
    if len(ranking.ranks) >= FEWEST_GRADED:
        columns[Column("Grade", str)] = ranking.grades.tolist()
    for factor, values in zip(trial.terms.factors, trial.result.inputs["value"].T, strict=True):
        columns[Column(factor.label, _shower(factor), "none")] = values.tolist()
    table = list_table(
        trial.category,
        trial.result.entity_ids,
        columns,
        key="top",
        title="The top of the list",
        most=_TOP_SHOWN,
        wide=True,
    )
    if any(factor.fact_id for factor in trial.terms.factors) and trial.terms.years_averaged > 1:
        averaged = f"A fact is its mean over up to {trial.terms.years_averaged} years."
        return replace(table, note=f"{table.note} {averaged}")
    return table


def _shower(factor: Factor) -> Callable[[float], str]:
    fact = factor.fact
    return (lambda value: fact_value(value, fact)) if fact else decimals(2)


def _moves(trial: Trial, old: Ints, new: Ints) -> tuple[str, list[Section]]:
    """Both have a rank for each of the sources' entities."""
    if (old == new).all():
        return "Every rank would be as under the present recipe.", []
    top, was, would = trial.top, old != UNRANKED, new != UNRANKED
    gains = np.where(was & would, old - new, 0)

    def by(ranks: Ints, chosen: Mask) -> Ints:
        return np.flatnonzero(chosen)[np.argsort(ranks[chosen], kind="stable")]

    entering = by(new, in_top(new, top) & ~in_top(old, top))
    leaving = by(old, in_top(old, top) & ~in_top(new, top))
    joining, dropped = by(new, would & ~was), by(old, was & ~would)
    groups = {
        "rising": ("Would rise most", biggest_gains(gains)),
        "falling": ("Would fall most", biggest_gains(-gains)),
        "entering": (f"Would enter the top {top:,}", entering),
        "leaving": (f"Would leave the top {top:,}", leaving),
        "joining": ("Would join the list", joining),
        "dropped": ("Would drop off the list", dropped),
    }
    now, then = Column("Rank now", whole, "unranked"), Column("New rank", whole, "unranked")
    tables = [
        list_table(
            trial.category,
            trial.sources.entity_ids[rows],
            {now: rank_cells(old[rows]), then: rank_cells(new[rows])},
            key=key,
            title=title,
        )
        for key, (title, rows) in groups.items()
        if len(rows)
    ]
    moves = np.abs(gains[gains != 0])
    summary = f"Against the present recipe, {_some(len(moves))} would move"
    if len(moves):
        summary += f", by a median of {counted(float(np.median(moves)), 'place')}"
    summary += (
        f". The top {top:,} would gain {_some(len(entering))} and lose {_some(len(leaving))}."
    )
    if len(joining) or len(dropped):
        summary += f" The list would gain {_some(len(joining))} and lose {_some(len(dropped))}."
    return summary, [Section("Who would move", tables=tables)]


def _some(count: int) -> str:
    return f"{count:,}" if count else "none"


def _conditions(trial: Trial) -> list[Section]:
    if not (conditions := trial.terms.conditions):
        return []
    sources, year = trial.sources, trial.year
    meeting = np.array([sources.meeting(each, year) for each in conditions])[:, trial.open]
    latest = [sources.facts[each.fact_id].latest(sources.entity_ids, year) for each in conditions]
    known = np.array([each.known for each in latest])[:, trial.open]
    columns = {
        Column("Condition"): [condition_in_words(each) for each in conditions],
        Column("Meet it", whole): meeting.sum(axis=1).tolist(),
        Column("Fail it", whole): (known & ~meeting).sum(axis=1).tolist(),
        Column("Have no value", whole): (~known).sum(axis=1).tolist(),
    }
    note = "Having no value shuts one out, as failing does."
    return [
        Section(
            "Whom the conditions shut out",
            tables=[Table("conditions", "Each condition by itself", columns, note)],
        )
    ]
