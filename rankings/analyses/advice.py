"""Which C the reviews support, and why."""

from dataclasses import asdict, dataclass

from rankings.analyses.backtest import backtest_sections
from rankings.analyses.counts import counts_section
from rankings.analyses.parts import Analysis, Section
from rankings.analyses.settings import settings_over_years
from rankings.caching.results import cached
from rankings.queries.analysis.study import Study
from rankings.queries.publishing.methodologies import timeline_of
from rankings.scoring.backtest import FEWEST_ENTITIES, TOLERANCE, Backtest, run_backtest
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import Method
from rankings.scoring.ranking import Rules
from rankings.scoring.variance import Estimate, NoEstimate, estimate_prior_weight
from rankings.wording.phrases import agree, counted, exact, obstacle

_FEW_REVIEWS = 500
_WHY_NOT = {
    NoEstimate.ONE_ENTITY: "fewer than two {plural} have a review",
    NoEstimate.SINGLE_REVIEWS: "no {singular} has two reviews, so nothing shows how much reviewers"
    " disagree",
    NoEstimate.NO_DISAGREEMENT: "the reviewers of each {singular} all gave the same rating",
    NoEstimate.NO_DIFFERENCE: "the {plural} differ no more than chance alone would make them",
}


@dataclass(frozen=True)
class _Verdict:
    recommended: float | None
    finding: str
    details: list[str]


@cached(depends_on=lambda study: study.version, shared=True)
def _backtest(study: Study, *, rules: Rules, top: int, year: int) -> Backtest | None:
    return run_backtest(study.history, rules, top=top, this_year=year)


def analyse_advice(study: Study, live: Comparison) -> Analysis:
    rules, snapshot = live.values.rules, live.snapshot
    estimate = estimate_prior_weight(snapshot.plain)
    backtest = _backtest(study, rules=rules, top=live.top, year=snapshot.year)
    verdict = _judge(study, live, estimate, backtest)
    sections = []
    if not obstacle(study.category, snapshot):
        if backtest and verdict.recommended:
            sections += backtest_sections(study, live, backtest, recommended=verdict.recommended)
        sections += [_estimate_section(study, estimate), counts_section(study, live)]
    details, timeline = verdict.details, timeline_of(study.category)
    if coming := timeline.next_prior_weight:
        details.append(
            f"C = {exact(rules.prior_weight)} will not last: a change to"
            f" {exact(coming.prior_weight)} is scheduled from {coming.from_label}, and stands"
            " unless it is cancelled."
        )
    candidates = backtest.candidates if backtest else []
    data = {
        "prior_weight": rules.prior_weight,
        "top": live.top,
        "estimated_prior_weight": estimate.prior_weight,
        "recommended_prior_weight": verdict.recommended,
        "scheduled": [
            {"from_year": version.from_year, **asdict(version.rules)}
            for version in timeline.scheduled
        ],
        "backtest": [asdict(each) for each in candidates if each.method != Method.DECAY],
        "half_life_backtest": [asdict(each) for each in candidates if each.method == Method.DECAY],
    }
    return Analysis(verdict.finding, details, sections, data, settings=settings_over_years(live))


def round_weight(prior_weight: float) -> float:
    """An estimate as a value to adopt: it is not sure to more than two digits."""
    return float(f"{prior_weight:.2g}")


def _judge(
    study: Study, live: Comparison, estimate: Estimate, backtest: Backtest | None
) -> _Verdict:
    category, current = study.category, live.values.rules.prior_weight
    keep = f"Keep C = {exact(current)} until there is more to go on."
    reason = obstacle(category, live.snapshot)
    if (enough := int((live.snapshot.plain.counts >= 2).sum())) < FEWEST_ENTITIES:
        finding = (
            f"The reviews are too few to choose C from. That takes {FEWEST_ENTITIES}"
            f" {category.plural} with two reviews each, and there {agree(enough, 'is', 'are')}"
            f" {enough or 'none'}. {keep}"
        )
        return _Verdict(current, finding, [reason or "The figures below are mostly chance."])
    if reason:
        return _Verdict(None, reason, [keep])
    if backtest:
        return _from_backtest(backtest, estimate, current, live.top)
    return _from_estimate(study, estimate, current)


def _from_estimate(study: Study, estimate: Estimate, current: float) -> _Verdict:
    untested = (
        f"No {study.category.singular} has reviews from two different years, so there is no"
        " back-test yet. Look again when there is another year."
    )
    if estimate.prior_weight is None:
        finding = f"No C can be recommended yet, because {_why_not(study, estimate)}."
    else:
        finding = (
            f"The reviews suggest C = {exact(round_weight(estimate.prior_weight))}; the site uses"
            f" {exact(current)}. This rests on the estimate alone."
        )
    return _Verdict(estimate.prior_weight, finding, [untested])


def _from_backtest(backtest: Backtest, estimate: Estimate, current: float, top: int) -> _Verdict:
    chosen, now = backtest.recommended, backtest.tried(Method.BAYESIAN, current)
    best = backtest.best(Method.BAYESIAN)
    verdict = f"Keep C = {exact(current)}."
    if chosen != now:
        verdict = f"We recommend C = {exact(chosen.parameter or 0)}, in place of {exact(current)}."
    finding = (
        f"{verdict} Of the values tried, it is the largest that forecasts next year's reviews"
        f" within {TOLERANCE:.1%} of the best."
    )
    details = [
        f"The best forecasts come from C = {exact(best.parameter or 0)}, with an error of"
        f" {best.rmse:.4f} stars. Among values that are about as accurate, the largest is"
        " preferred, because a few reviews move it least."
    ]
    if chosen != now:
        change = (
            f"Changing from {exact(current)} to {exact(chosen.parameter or 0)} takes the error from"
            f" {now.rmse:.4f} to {chosen.rmse:.4f}"
        )
        if chosen.newcomers is not None and now.newcomers is not None:
            change += (
                f", and the newcomers to the top {top:,} from {now.newcomers:.1f} to"
                f" {chosen.newcomers:.1f} a year"
            )
        details.append(
            f"{change}. The choice is yours: keeping C keeps one year comparable with the next."
        )
    if backtest.reviews < _FEW_REVIEWS:
        details.append(
            f"The test rests on only {counted(backtest.reviews, 'review')}, so chance may have"
            " decided it."
        )
    if estimate.prior_weight:
        details.append(
            "As a cross-check, an estimate from how much reviewers disagree gives"
            f" C = {exact(round_weight(estimate.prior_weight))} for accuracy alone."
        )
    return _Verdict(chosen.parameter, finding, details)


def _estimate_section(study: Study, estimate: Estimate) -> Section:
    title, category = "The estimated C", study.category
    if estimate.prior_weight is None or estimate.within is None:
        return Section(title, [f"There is no estimate, because {_why_not(study, estimate)}."])
    between = estimate.within / estimate.prior_weight
    return Section(
        title,
        [
            f"The estimate is C = {estimate.prior_weight:,.4f}. With that many reviews, a"
            f" {category.singular}'s own mean is as good a guide to true quality as the average of"
            f" all {category.plural} is.",
            f"It is one variance divided by another. Reviewers of the same {category.singular}"
            f" disagree with a variance of {estimate.within:.4f}, and the {category.plural}"
            f" truly differ with a variance of {between:.4f}. The more reviewers disagree, and"
            f" the more alike the {category.plural} are, the more reviews it takes to believe a"
            " difference.",
        ],
    )


def _why_not(study: Study, estimate: Estimate) -> str:
    reason = _WHY_NOT[estimate.why_not or NoEstimate.NO_DIFFERENCE]
    return reason.format(singular=study.category.singular, plural=study.category.plural)
