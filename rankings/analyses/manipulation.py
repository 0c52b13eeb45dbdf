"""What it costs to buy a place in the top N, or to take one away."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from typing import Any

from rankings.analyses.comparison_charts import method_bars
from rankings.analyses.parts import Analysis, Column, Figure, Section, Table
from rankings.analyses.settings import entity_columns, settings_in_year, settings_of_other_methods
from rankings.charts.bars import Bar, bar_chart
from rankings.charts.chart import Axis
from rankings.models import Entity
from rankings.queries.analysis.study import Study
from rankings.scoring.comparison import Comparison
from rankings.scoring.manipulation import Target, exact_cost, typical_cost
from rankings.scoring.methods import Method, apply_method
from rankings.wording.phrases import PENS, agree, label, nth, obstacle, rules_in_words, whole

_NEVER = "no number is enough"


@dataclass(frozen=True)
class _Costs:
    """Numbers of fake reviews under one method. None where there is no entity to move.

    `from_nothing` is exact. The others are estimates, made for many entities at once.
    """

    lift: float | None
    cheapest_lift: float | None
    from_nothing: float
    push_out: float | None

    @classmethod
    def of(cls, target: Target, from_nothing: float) -> "_Costs":
        inside = target.outcome.top(target.top)
        outside = target.outcome.snapshot.plain.reviewed & ~inside
        lifts = target.costs_to_enter(outside.nonzero()[0])
        return cls(
            lift=typical_cost(lifts),
            cheapest_lift=float(lifts.min()) if len(lifts) else None,
            from_nothing=from_nothing,
            push_out=typical_cost(target.costs_to_push_out(inside.nonzero()[0])),
        )


def analyse_manipulation(study: Study, live: Comparison, entity: Entity | None = None) -> Analysis:
    if reason := obstacle(study.category, live.snapshot):
        return Analysis(reason)
    singular, top = study.category.singular, f"top {live.top:,}"
    targets = {m: Target(apply_method(m, live.snapshot, live.values), live.top) for m in Method}
    costs = {
        method: _Costs.of(targets[method], _exact_cost(live, method, None)) for method in Method
    }
    new, old = costs[Method.BAYESIAN], costs[Method.THRESHOLD]

    sentences = [
        _both(f"lift a typical {singular} into the {top}", "five", new.lift, old.lift, _about),
        _both(
            f"push a typical {singular} out of the {top}", "one", new.push_out, old.push_out, _about
        ),
        _both(
            f"lift one that has no reviews into the {top}",
            "five",
            new.from_nothing,
            old.from_nothing,
            whole,
        ),
    ]
    if new.lift is None:
        sentences = [
            f"Every reviewed {singular} is in the Bayesian {top}, so there is no one to lift into"
            " it. Try a smaller top N."
        ]
    bars = targets[Method.BAYESIAN].bar, targets[Method.THRESHOLD].bar
    if new.lift and old.lift and new.lift < old.lift and bars[0] < bars[1]:
        sentences.append(
            f"The threshold method asks more of a typical {singular} because its bar is higher: the"
            f" {top} takes a plain mean of {bars[1]:.2f}, against a Bayesian score of"
            f" {bars[0]:.2f}. No method stops fake reviews. It only sets their price, and"
            " moderation does the rest."
        )
    basis = (
        f"“Typical” is the median: over all outside a method's {top} for lifting, and all inside it"
        f" for pushing out. These are today's reviews, with"
        f" {rules_in_words(live.values.rules, live.snapshot)}. A figure that says “about” holds"
        " C, m and everyone else's scores still. The others let the fakes move them, and are exact."
    )
    figures = [
        _figure(f"lift a typical {singular} in", "five", {m: c.lift for m, c in costs.items()}),
        _figure(f"push a typical {singular} out", "one", {m: c.push_out for m, c in costs.items()}),
    ]
    table = Table(
        "typical",
        "Fake reviews needed under each method",
        [
            Column("Method"),
            Column("Lift a typical one in", _show_about),
            Column("Lift the easiest one in", _show_about),
            Column("Lift one with no reviews in", _show),
            Column("Push a typical one out", _show_about),
        ],
        [[label(method), *map(_cell, vars(each).values())] for method, each in costs.items()],
        f"{basis} No number is enough to lift a plain mean to a perfect 5 once it has a lower"
        " rating, or to push anyone out while there is no one to take the place.",
        settings=_settings(live) | {"Approximate": "The typical and the easiest"},
    )
    typical = Section(figures=list(filter(None, figures)), tables=[table])
    if entity is None:
        return Analysis(sentences[0], sentences[1:], [typical])
    if entity.is_closed_in(live.snapshot.year):
        finding = f"{entity} is closed and out of the ranking, so no review can move it."
        return Analysis(finding, sentences, [typical])
    finding, chosen = _for_one_entity(study, live, entity, targets)
    everyone = Section(f"For a typical {singular}", sentences, typical.figures, typical.tables)
    return Analysis(finding, sections=[chosen, everyone])


def _for_one_entity(
    study: Study, live: Comparison, entity: Entity, targets: dict[Method, Target]
) -> tuple[str, Section]:
    row, top = study.row_of(entity), f"the top {live.top:,}"
    rows, sentences, bars = [], {}, []
    for method, target in targets.items():
        rank = 0 if row is None else int(target.outcome.ranks[row])
        cost = _exact_cost(live, method, row)
        if 0 < rank <= live.top:
            rows.append([label(method), rank, None, _cell(cost)])
            aim, effect = "push it out", f"{_reviews(cost, 'one')} would push it out of {top}"
        else:
            rows.append([label(method), rank or None, _cell(cost), None])
            aim, effect = "lift it in", f"{_reviews(cost, 'five')} would lift it into {top}"
        bars.append(Bar(f"{label(method)}: {_show(_cell(cost))} to {aim}", cost, PENS[method]))
        sentences[method] = f"is {nth(rank)}, and {effect}."
    table = Table(
        "chosen",
        f"Fake reviews needed for {entity}",
        [
            Column("Method"),
            Column("Its rank", whole, "unranked"),
            Column("Five-star, to lift it in", _show),
            Column("One-star, to push it out", _show),
        ],
        rows,
        "Each is exact: it counts how the fakes move m, and any C that follows the reviews.",
        wide=False,
        settings=entity_columns(entity) | _settings(live),
    )
    finding = (
        f"Under the Bayesian method {entity} {sentences[Method.BAYESIAN]}"
        f" Under the threshold method it {sentences[Method.THRESHOLD]}"
    )
    inside = sum(cells[2] is None for cells in rows)
    figure = Figure(
        f"It is in {top} under {inside or 'none'} of the 7 methods",
        bar_chart(bars, Axis("Fake reviews to move it in or out", from_zero=True, whole=True)),
    )
    return finding, Section(figures=[figure], tables=[table])


def _exact_cost(live: Comparison, method: Method, row: int | None) -> float:
    return exact_cost(method, live.snapshot, live.values, row=row, top=live.top)


def _settings(live: Comparison) -> dict[str, Any]:
    return settings_in_year(live) | settings_of_other_methods(live)


def _cell(cost: float | None) -> int | str | None:
    return None if cost is None else int(cost) if isfinite(cost) else _NEVER


def _show(cell: int | str | None) -> str:
    return whole(cell) if isinstance(cell, int) else str(cell)


def _about(cost: float) -> str:
    return f"about {whole(cost)}"


def _show_about(cell: int | str | None) -> str:
    return _about(cell) if isinstance(cell, int) else str(cell)


def _reviews(cost: float, stars: str, show: Callable[[float], str] = whole) -> str:
    number = show(cost) if isfinite(cost) else "no number of"
    return f"{number} fake {stars}-star {agree(cost, 'review', 'reviews')}"


def _both(
    aim: str, stars: str, new: float | None, old: float | None, show: Callable[[float], str]
) -> str:
    if new is None:
        return ""
    sentence = f"Under the Bayesian method, {_reviews(new, stars, show)} would {aim}."
    if old is None:
        return sentence
    number = show(old) if isfinite(old) else "no number"
    return f"{sentence} Under the threshold method, {number} would."


def _figure(aim: str, stars: str, by_method: dict[Method, float | None]) -> Figure | None:
    costs = {method: cost for method, cost in by_method.items() if cost is not None}
    if not any(map(isfinite, costs.values())):
        return None
    axis = Axis(f"Fake {stars}-star reviews needed", from_zero=True, whole=True)
    easiest, chart = method_bars(costs, lambda cost: _show_about(_cell(cost)), axis)
    title = f"It is easiest to {aim} under {easiest}"
    return Figure(title, chart, "A longer bar is harder to cheat.")
