"""Facts' values and conditions, as visitors read them."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from rankings.models import Condition, Fact
from rankings.wording.numbers import localised
from rankings.years import Calendar

_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)  # Room for the digits of any float.


def fact_value(value: float | str, fact: Fact, *, exact: bool = False) -> str:
    """Such as $9,100, 87.9% or Public. A number is rounded for reading, unless `exact`."""
    if isinstance(value, str):
        return value
    return _number(value, fact.format, fact.currency, exact)


@lru_cache(4096)
def _number(value: float, form: str, currency: str, exact: bool) -> str:
    number = Decimal(f"{value:.15g}") * (100 if form == Fact.Format.SHARE else 1)
    if not exact:
        number = number.quantize(Decimal(10) ** -_places(number, form), context=_ROUNDING)
    size = abs(number).normalize()
    has_cents = form == Fact.Format.MONEY and size.as_tuple().exponent == -1
    digits = localised(f"{size:.2f}" if has_cents else f"{size:f}")
    sign = "−" if number < 0 else ""
    if form == Fact.Format.MONEY:
        space = "\N{NO-BREAK SPACE}" if currency[-1:].isalpha() else ""
        return f"{sign}{currency}{space}{digits}"
    return f"{sign}{digits}{'' if form == Fact.Format.PLAIN else '%'}"


def _places(number: Decimal, form: str) -> int:
    """Decimal places: none from 1,000 up, and never so few that a small number looks like 0."""
    usual = 1 if form in (Fact.Format.PERCENT, Fact.Format.SHARE) else 2
    return 0 if abs(number) >= 1000 else max(usual, 1 - number.adjusted())


def fact_year(year: int, calendar: Calendar) -> str:
    return calendar.label(year) if year else _("Undated")


def labels_by_source(facts: Iterable[Fact]) -> dict[str, list[str]]:
    """So that a page names each source once."""
    labels: dict[str, list[str]] = {}
    for fact in facts:
        if fact.source:
            labels.setdefault(fact.source, []).append(fact.label)
    return labels


def condition_in_words(condition: Condition) -> str:
    """Such as "Undergraduates: at least 500". It need not be saved."""
    fact = condition.fact
    allowed = allowed_values(fact, condition.minimum, condition.maximum, condition.choices)
    return f"{fact.label}: {allowed}"


def allowed_values(
    fact: Fact, minimum: float | None, maximum: float | None, choices: Sequence[str] = ()
) -> str:
    """Such as "at least 500", "$5,000 to $9,000" or "Public or Nonprofit"."""
    if choices:
        return str(get_text_list(list(choices), _("or")))
    ends = {
        name: fact_value(end, fact, exact=True)
        for name, end in (("low", minimum), ("high", maximum))
        if end is not None
    }
    if len(ends) == 2:
        return _("%(low)s to %(high)s") % ends
    return (_("at least %(low)s") if "low" in ends else _("at most %(high)s")) % ends
