"""Who the choice of method matters to."""

from dataclasses import replace

from rankings.analyses.parts import Column, Columns, Section, Table
from rankings.analyses.settings import settings_over_years
from rankings.analyses.side_by_side import MEAN, REVIEWS, name_column, side_by_side
from rankings.queries.analysis.study import Named, Study
from rankings.scoring.comparison import Comparison, Leap, biggest_gains
from rankings.scoring.methods import Outcome
from rankings.wording.phrases import agree, counted, entities, nth, whole
from rankings.years import Calendar


def tops_section(study: Study, comparison: Comparison) -> Section:
    def first(outcome: Outcome, name: str, *fields: str) -> Table:
        key, title = f"top-{name.lower()}", f"First by the {name} method"
        rows = comparison.listed(outcome)
        return side_by_side(study, comparison, rows, key=key, title=title, fields=fields)

    return Section(
        "The two tops, side by side",
        tables=[
            first(comparison.threshold, "threshold", "threshold_rank", "mean", "reviews", "rank"),
            first(comparison.bayesian, "Bayesian", "rank", "score", "reviews", "threshold_rank"),
        ],
    )


def movers_section(study: Study, comparison: Comparison) -> Section:
    category, gains = study.category, comparison.gains
    fields = ("reviews", "threshold_rank", "shared_rank", "gain")
    tables = [
        side_by_side(study, comparison, biggest_gains(by), key=key, title=title, fields=fields)
        for key, title, by in [("gains", "Gain most", gains), ("losses", "Lose most", -gains)]
    ]
    sentences = [
        f"Of those that both methods rank, the Bayesian method puts {(gains > 0).sum():,} higher"
        f" and {(gains < 0).sum():,} lower. Places are counted among those alone, so that no one"
        " seems to fall only because the Bayesian list is longer."
    ]
    if len(shut_out := comparison.shut_out()):
        in_top = int(comparison.bayesian.top(comparison.top)[shut_out].sum())
        sentences.append(
            f"The threshold shuts out {entities(len(shut_out), category)}, of which"
            f" {in_top or 'none'} {agree(in_top or 1, 'is', 'are')} in the Bayesian top"
            f" {comparison.top:,}."
        )
        title = "The best that the threshold shuts out"
        fields = ("reviews", "mean", "score", "rank")
        table = side_by_side(
            study, comparison, shut_out, key="shut-out", title=title, fields=fields
        )
        tables.append(replace(table, wide=True))
    if not comparison.threshold.ranked.any():
        return Section("Who is shut out", tables=tables[2:])
    return Section("Who gains, who loses and who is shut out", sentences, tables=tables)


def leaps_section(study: Study, comparison: Comparison, count: int, leaps: list[Leap]) -> Section:
    title, singular = "Shot to the top by the threshold", study.category.singular
    leap = f"from unranked straight into the threshold method's top {comparison.top:,}"
    if not comparison.snapshot.last_year.reviewed:
        return Section(title, ["This cannot be seen until there are two years of reviews."])
    if not leaps:
        return Section(title, [f"So far no {singular} has gone {leap}."])
    before, after = [each.before for each in leaps], [each.after for each in leaps]
    columns: Columns = {
        name_column(study): study.names(each.row for each in leaps),
        Column("Year", study.calendar.label): [place.year for place in after],
        Column("Reviews a year before", whole): [place.reviews for place in before],
        REVIEWS: [place.reviews for place in after],
        MEAN: [place.mean for place in after],
        Column("Threshold rank", whole): [place.threshold_rank for place in after],
        Column("Bayesian rank a year before", whole, "unranked"): [p.rank or None for p in before],
        Column("Bayesian rank", whole): [place.rank for place in after],
    }
    table = Table("leaps", "The highest leaps", columns, settings=settings_over_years(comparison))
    sentence = (
        f"Up to {study.calendar.label(comparison.snapshot.year)}, there"
        f" {agree(count, 'has', 'have')} been"
        f" {counted(count, 'leap')} {leap}. Readers see such a {singular} come from nowhere."
    )
    return Section(title, [sentence], tables=[table])


def describe_leap(name: Named, leap: Leap, calendar: Calendar) -> str:
    before, after = leap.before, leap.after
    if not before.rank:
        bayesian = f"was {nth(after.rank)}"
    elif before.rank == after.rank:
        bayesian = f"stayed {nth(after.rank)}"
    else:
        bayesian = f"went from {nth(before.rank)} to {nth(after.rank)}"
    return (
        f"In {calendar.label(after.year)},"
        f" {counted(after.reviews - before.reviews, 'new review')} took"
        f" {name} from unranked to {nth(after.threshold_rank)} under the"
        f" threshold method, on {counted(after.reviews, 'review')} in all."
        f" The Bayesian rank {bayesian}."
    )
