"""A list's factors on a page."""

from collections.abc import Sequence
from functools import cache
from html import escape

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rankings.models import Factor, ListStanding
from rankings.wording.recipes import factor_value, weight_in_words

register = template.Library()
register.filter(weight_in_words)

_FIGURES_IN_A_ROW = 4

Shown = list[tuple[int, Factor]]  # Each with its place in the recipe.


@register.simple_tag
def heaviest(factors: Sequence[Factor], percents: Sequence[float] = ()) -> Shown:
    """Those that a row has room for, by their own percentages unless others are given."""
    percents = percents or [factor.percent for factor in factors]
    order = sorted(range(len(factors)), key=lambda index: -percents[index])
    return [(index, factors[index]) for index in order[:_FIGURES_IN_A_ROW] if percents[index]]


@register.simple_tag
@cache
def grade_badge(grade: str, language: str) -> str:
    """`parts/grade.html`, rendered once for each grade and language and not for each row."""
    return render_to_string("parts/grade.html", {"grade": grade})


@register.filter
def figures(row: ListStanding, shown: Shown) -> str:
    """The items of a `dl`. A template, or `format_html`, is too slow for 200 a page."""
    values = row.inputs["value"].tolist()
    pairs = ((factor.label, factor_value(values[index], factor)) for index, factor in shown)
    items = (f"<div><dt>{escape(label)}</dt><dd>{escape(text)}</dd></div>" for label, text in pairs)
    return SafeString("".join(items))
