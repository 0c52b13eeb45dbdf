"""What it costs to buy a place in the top N, or to take one away."""

from collections.abc import Callable, Mapping
from math import isfinite
from typing import Any

from rankings.analyses.comparison_charts import METHOD_NAMES, method_bars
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

# Numbers of fake reviews under each method. None where there is no entity to move.
_Costs = Mapping[Method, float | None]


def analyse_manipulation(study: Study, live: Comparison, entity: Entity | None = None) -> Analysis:
    if reason := obstacle(study.category, live.snapshot):
        return Analysis(reason)
    singular, top = study.category.singular, f"top {live.top:,}"
    targets = {m: Target(apply_method(m, live.snapshot, live.values), live.top) for m in Method}
    to_enter = {m: target.costs_to_enter(target.outside) for m, target in targets.items()}
    lift = {m: typical_cost(costs) for m, costs in to_enter.items()}
    easiest = {m: float(costs.min()) if len(costs) else None for m, costs in to_enter.items()}
    push_out = {m: typical_cost(t.costs_to_push_out(t.inside)) for m, t in targets.items()}
    from_nothing = _exact_costs(live, row=None)

    sentences = [
        _both(f"lift a typical {singular} into the {top}", "five", lift, _about),
        _both(f"push a typical {singular} out of the {top}", "one", push_out, _about),
        _both(f"lift one that has no reviews into the {top}", "five", from_nothing, whole),
    ]
    new, old = lift[Method.BAYESIAN], lift[Method.THRESHOLD]
    if new is None:
        sentences = [
            f"Every reviewed {singular} is in the Bayesian {top}, so there is no one to lift into"
            " it. Try a smaller top N."
        ]
    bars = targets[Method.BAYESIAN].bar, targets[Method.THRESHOLD].bar
    if new and old and new < old and bars[0] < bars[1]:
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
        _figure(f"lift a typical {singular} in", "five", lift),
        _figure(f"push a typical {singular} out", "one", push_out),
    ]
    table = Table(
        "typical",
        "Fake reviews needed under each method",
        {
            **METHOD_NAMES,
            Column("Lift a typical one in", _about): _cells(lift),
            Column("Lift the easiest one in", _about): _cells(easiest),
            Column("Lift one with no reviews in", whole): _cells(from_nothing),
            Column("Push a typical one out", _about): _cells(push_out),
        },
        f"{basis} No number is enough to lift a plain mean to a perfect 5 once it has a lower"
        " rating, or to push anyone out while there is no one to take the place.",
        settings=_settings(live) | {"Approximate": "The typical and the easiest"},
    )
    typical = Section(figures=list(filter(None, figures)), tables=[table])
    if entity is None:
        return Analysis(sentences[0], sentences[1:], [typical])
    if entity.is_closed_in(live.snapshot.year):
        finding = f"{entity} is out of the ranking, so no review can change a rank."
        return Analysis(finding, sentences, [typical])
    finding, chosen = _for_one_entity(study, live, entity, targets)
    everyone = Section(f"For a typical {singular}", sentences, typical.figures, typical.tables)
    return Analysis(finding, sections=[chosen, everyone])


def _for_one_entity(
    study: Study, live: Comparison, entity: Entity, targets: dict[Method, Target]
) -> tuple[str, Section]:
    row, top = study.row_of(entity), f"the top {live.top:,}"
    ranks = {m: 0 if row is None else int(t.outcome.ranks[row]) for m, t in targets.items()}
    lift, push_out, sentences, bars = {}, {}, {}, []
    for method, cost in _exact_costs(live, row=row).items():
        if 0 < ranks[method] <= live.top:
            push_out[method] = cost
            aim, effect = "push out", f"{_reviews(cost, 'one')} would end that place in {top}"
        else:
            lift[method] = cost
            aim, effect = "lift in", f"{_reviews(cost, 'five')} would win a place in {top}"
        bars.append(Bar(f"{label(method)}: {_in_words(cost, whole)} to {aim}", cost, PENS[method]))
        sentences[method] = f"is {nth(ranks[method])}, and {effect}."
    table = Table(
        "chosen",
        f"Fake reviews needed for {entity}",
        {
            **METHOD_NAMES,
            Column("Its rank", whole, "unranked"): [rank or None for rank in ranks.values()],
            Column("Five-star, to lift it in", whole): _cells(lift),
            Column("One-star, to push it out", whole): _cells(push_out),
        },
        "Each is exact: it counts how the fakes move m, and any C that follows the reviews.",
        wide=False,
        settings=entity_columns(entity) | _settings(live),
    )
    finding = (
        f"Under the Bayesian method {entity} {sentences[Method.BAYESIAN]}"
        f" Under the threshold method {entity} {sentences[Method.THRESHOLD]}"
    )
    figure = Figure(
        f"In {top} under {len(push_out) or 'none'} of the 7 methods",
        bar_chart(bars, Axis("Fake reviews to move in or out", from_zero=True, whole=True)),
    )
    return finding, Section(figures=[figure], tables=[table])


def _exact_costs(live: Comparison, *, row: int | None) -> dict[Method, float]:
    return {m: exact_cost(m, live.snapshot, live.values, row=row, top=live.top) for m in Method}


def _settings(live: Comparison) -> dict[str, Any]:
    return settings_in_year(live) | settings_of_other_methods(live)


def _cells(by_method: _Costs) -> list[int | str | None]:
    costs = map(by_method.get, Method)
    return [None if cost is None else int(cost) if isfinite(cost) else _NEVER for cost in costs]


def _about(cost: float) -> str:
    return f"about {whole(cost)}"


def _in_words(cost: float, show: Callable[[float], str], never: str = _NEVER) -> str:
    return show(cost) if isfinite(cost) else never


def _reviews(cost: float, stars: str, show: Callable[[float], str] = whole) -> str:
    number = _in_words(cost, show, "no number of")
    return f"{number} fake {stars}-star {agree(cost, 'review', 'reviews')}"


def _both(aim: str, stars: str, costs: _Costs, show: Callable[[float], str]) -> str:
    new, old = costs[Method.BAYESIAN], costs[Method.THRESHOLD]
    if new is None:
        return ""
    sentence = f"Under the Bayesian method, {_reviews(new, stars, show)} would {aim}."
    if old is None:
        return sentence
    return f"{sentence} Under the threshold method, {_in_words(old, show, 'no number')} would."


def _figure(aim: str, stars: str, by_method: _Costs) -> Figure | None:
    costs = {method: cost for method, cost in by_method.items() if cost is not None}
    if not any(map(isfinite, costs.values())):
        return None
    axis = Axis(f"Fake {stars}-star reviews needed", from_zero=True, whole=True)
    easiest, chart = method_bars(costs, lambda cost: _in_words(cost, _about), axis)
    title = f"It is easiest to {aim} under {easiest}"
    return Figure(title, chart, "A longer bar is harder to cheat.")
