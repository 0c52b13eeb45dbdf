"""Facts in words: `number|fact_value:fact`, `year|fact_year` and `condition|condition_in_words`."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from rankings.models import Fact
from rankings.scoring.facts import Value
from rankings.wording.facts import condition_in_words, fact_value, fact_year

register = template.Library()
register.filter(fact_value)
register.filter(fact_year)
register.filter(condition_in_words)


@register.filter
def exact_value(value: float | str, fact: Fact) -> str:
    """Beside a bound, where 499.999 must not look like 500."""
    return fact_value(value, fact, exact=True)


@register.filter
def latest_values(values: Iterable[tuple[Fact, Value]]) -> str:
    """Those by which a row passed the filters. A template is too slow for 50 rows of them."""
    html = ""
    for fact, latest in values:
        words = escape(f"{fact.label}: {fact_value(latest.value, fact)}")
        html += f"<span><bdi>{words}</bdi>{f' ({latest.year})' if latest.year else ''}</span>"
    return SafeString(html)
