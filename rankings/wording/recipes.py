"""A list's factors, and what a new recipe changed, as visitors read them."""

import math
from collections.abc import Iterator

from django.utils.translation import gettext as _

from rankings.models import Factor, Recipe
from rankings.wording.facts import condition_in_words, fact_value
from rankings.wording.numbers import localised
from rankings.wording.phrases import exact


def factor_value(value: float, factor: Factor) -> str:
    """A fact's mean in the fact's format, or a score from 1 to 5. NaN is missing."""
    if math.isnan(value):
        return _("No figure")
    return fact_value(value, factor.fact) if factor.fact else localised(f"{value:.2f}")


def weight_in_words(factor: Factor) -> str:
    """Such as "35%" or "20%, lower is better"."""
    words = _("%(percent)s%%, lower is better") if factor.low_is_better else _("%(percent)s%%")
    return words % {"percent": exact(factor.percent)}


def recipe_changes(old: Recipe, new: Recipe) -> Iterator[str]:
    """A sentence for each difference. Both need their factors and conditions prefetched."""
    before, after = ({each.key: each for each in recipe.factors.all()} for recipe in (old, new))
    for key, factor in (before | after).items():
        words = {"factor": factor.label, "weight": weight_in_words(factor)}
        if key not in before:
            yield _("%(factor)s was added, at %(weight)s.") % words
        elif key not in after:
            yield _("%(factor)s was dropped.") % words
        elif (was := weight_in_words(before[key])) != words["weight"]:
            yield _("%(factor)s: %(weight)s (before: %(was)s).") % (words | {"was": was})

    required, requires = (
        [condition_in_words(each) for each in recipe.conditions.all()] for recipe in (old, new)
    )
    yield from (_("No longer required: %s.") % each for each in required if each not in requires)
    yield from (_("Now required: %s.") % each for each in requires if each not in required)
    if old.years_averaged != new.years_averaged:
        years = {"years": new.years_averaged, "was": old.years_averaged}
        yield _("Years averaged: %(years)s (before: %(was)s).") % years
