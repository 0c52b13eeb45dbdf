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
# What a value is multiplied by, its usual decimal places, and its unit. Money's is its currency.
_STYLES: dict[str, tuple[int, int, str | None]] = {
    Fact.Format.PLAIN: (1, 2, ""),
    Fact.Format.MONEY: (1, 2, None),
    Fact.Format.PERCENT: (1, 1, "%"),
    Fact.Format.SHARE: (100, 1, "%"),
}


def fact_value(value: float | str, fact: Fact, *, exact: bool = False) -> str:
    """Such as $9,100, 87.9% or Public. A number is rounded for reading, unless `exact`."""
    if isinstance(value, str):
        return value
    return _number(value, fact.format, fact.currency, exact)


@lru_cache(4096)
def _number(value: float, form: str, currency: str, exact: bool) -> str:
    scale, places, unit = _STYLES[form]
    whole, _point, part = _digits(abs(value), scale, None if exact else places).partition(".")
    sign, part = "−" if value < 0 else "", part.rstrip("0")
    if unit is None:
        space = "\N{NO-BREAK SPACE}" if currency[-1:].isalpha() else ""
        return f"{sign}{currency}{space}{localised(f'{whole}.{part:0<2}' if part else whole)}"
    return f"{sign}{localised(f'{whole}.{part}' if part else whole)}{unit}"


def _digits(value: float, scale: int, places: int | None) -> str:
    """With no decimals from 1,000 up, and never so few that a small number looks like 0."""
    if places and 1 <= (near := value * scale) < 1e9:
        kept = places if near < 1000 else 0
        if abs(near * 10**kept % 1 - 0.5) > 1e-4:  # Away from a half, a float rounds well enough.
            return f"{near:.{kept}f}"
    size = Decimal(f"{value:.15g}") * scale
    if places:
        kept = max(places, 1 - size.adjusted()) if size < 1000 else 0
        size = size.quantize(Decimal(10) ** -kept, context=_ROUNDING)
    return f"{size:f}"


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
