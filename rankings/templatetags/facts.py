"""Facts in words: `number|fact_value:fact`, `year|fact_year` and `condition|condition_in_words`."""

from django import template

from rankings.models import Fact
from rankings.wording.facts import condition_in_words, fact_value, fact_year

register = template.Library()
register.filter(fact_value)
register.filter(fact_year)
register.filter(condition_in_words)


@register.filter
def exact_value(value: float | str, fact: Fact) -> str:
    """Beside a bound, where 499.999 must not look like 500."""
    return fact_value(value, fact, exact=True)
