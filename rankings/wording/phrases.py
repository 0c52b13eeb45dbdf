"""Numbers and methods, as the reports say them."""

from collections.abc import Callable
from functools import cache

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import get_text_list

from rankings.charts.chart import Pen
from rankings.models import Category
from rankings.scoring.methods import Method, Values
from rankings.scoring.ranking import Rules
from rankings.scoring.score import FEWEST_MEANS, NEUTRAL_RATING
from rankings.scoring.snapshot import Snapshot
from rankings.years import Calendar

# The two methods that matter most are bold; dashes tell the others apart without colour.
PENS = {
    Method.MEAN: Pen("Plain mean", "muted", "2 3", 1.5),
    Method.THRESHOLD: Pen("Threshold", "orange", width=3),
    Method.BAYESIAN: Pen("Bayesian, frozen C", "blue", width=3),
    Method.PERCENTILE: Pen("Bayesian, percentile C", "purple", "7 3", 1.5),
    Method.DECAY: Pen("Bayesian with decay", "sky", width=1.5),
    Method.LISTED: Pen("Listed average", "gold", "8 3 2 3", 1.5),
    Method.LOWER_BOUND: Pen("Lower bound", "teal", "4 4", 1.5),
}
_IN_A_SENTENCE = {
    Method.MEAN: "the plain mean",
    Method.THRESHOLD: "the threshold method",
    Method.BAYESIAN: "the frozen C",
    Method.PERCENTILE: "the percentile C",
    Method.DECAY: "time decay",
    Method.LISTED: "the listed average",
    Method.LOWER_BOUND: "the lower bound",
}
_PADDED = f"padded to {FEWEST_MEANS} with means of {NEUTRAL_RATING:g}"


def label(method: Method) -> str:
    return PENS[method].label


def listed(methods: list[Method]) -> str:
    """Such as "the plain mean and the threshold method"."""
    if len(methods) == len(Method):
        return "all seven methods alike"
    return get_text_list([_IN_A_SENTENCE[method] for method in methods], "and")


def whole(number: float) -> str:
    return f"{number:,.0f}"


def signed(number: float) -> str:
    return f"{number:+,.0f}".replace("-", "−") if number else "0"


def decimals(places: int) -> Callable[[float], str]:
    return lambda number: f"{number:z,.{places}f}".replace("-", "−")


def exact(number: float) -> str:
    """A value that someone chose, such as C, without trailing zeros."""
    return f"{number:,.10g}"


def percent(share: float) -> str:
    """Never 0% for some, or 100% for not quite all."""
    if 0 < share <= 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def counted(number: float, singular: str, plural: str = "") -> str:
    return f"{exact(number)} {singular if number == 1 else plural or singular + 's'}"


def entities(number: int, category: Category) -> str:
    return counted(number, category.singular, category.plural)


def agree(number: float, singular: str, plural: str) -> str:
    return singular if number == 1 else plural


def nth(rank: int) -> str:
    return f"{rank:,}{_ending(rank % 100)}" if rank else "unranked"


@cache
def _ending(rank: int) -> str:
    return str(ordinal(rank))[-2:]


def as_of(year: int, calendar: Calendar) -> str:
    return "today" if year == calendar.current_year else f"at the end of {calendar.label(year)}"


def years_in_words(first: int, last: int, calendar: Calendar) -> str:
    return " to ".join(map(calendar.label, sorted({first, last})))


def rules_in_words(rules: Rules, snapshot: Snapshot | None = None) -> str:
    """In one year, or without a snapshot over many."""
    if rules.prior_mean is not None:
        mean = exact(rules.prior_mean)
    elif snapshot:
        mean = f"{snapshot.prior_mean(rules):.2f} ({_average_in_words(snapshot.reviewed)})"
    else:
        mean = f"that year's average ({_PADDED} if fewer had a review)"
    decay = f", a half-life of {counted(rules.half_life, 'year')}" if rules.half_life else ""
    return f"C = {exact(rules.prior_weight)}, m = {mean}{decay} and T = {rules.threshold:,}"


def _average_in_words(reviewed: int) -> str:
    if reviewed >= FEWEST_MEANS:
        return "the category's average"
    return f"the average of {counted(reviewed, 'plain mean')}, {_PADDED}"


def others_in_words(values: Values) -> str:
    return (
        f"The percentile C is at percentile {exact(values.percentile)}, and decay has a half-life"
        f" of {counted(values.half_life or 0, 'year')}."
    )


def obstacle(category: Category, snapshot: Snapshot) -> str | None:
    """Why no method can be told from another yet, if that is so."""
    if not snapshot.reviewed:
        calendar, year = category.calendar, snapshot.year
        when = (
            "yet" if year == calendar.current_year else f"up to the end of {calendar.label(year)}"
        )
        some_closed = (snapshot.history.closed_since <= snapshot.year).any()
        one = f"open {category.singular}" if some_closed else category.singular
        return f"No {one} has a review {when}, so there is nothing to rank."
    if snapshot.reviewed == 1:
        return (
            f"Only one {category.singular} has a review. It takes two to make a ranking,"
            " so no method can be judged yet."
        )
    given = snapshot.history.stars(snapshot.year).sum(axis=0).nonzero()[0]
    if len(given) == 1:
        return (
            f"Every review gives {counted(given[0] + 1, 'star')}. Nothing but their number tells"
            f" the {category.plural} apart, so no method can be judged yet."
        )
    return None
