"""Digits, as the site's language writes them."""

from functools import cache, lru_cache
from typing import Any

from django.utils import numberformat
from django.utils.formats import get_format


# Django is slow to write a number, and pages show the same few again and again.
@lru_cache(16384)
def localised(digits: str) -> str:
    """Such as "1,234.50" for "1234.50"."""
    marks = _marks()
    whole, point, part = digits.partition(".")
    if marks["grouping"] != 3 or not whole.isdigit():
        return numberformat.format(digits, force_grouping=True, use_l10n=True, **marks)
    grouped = f"{int(whole):,}".replace(",", marks["thousand_sep"])
    return f"{grouped}{point and marks['decimal_sep']}{part}"


@cache
def _marks() -> dict[str, Any]:
    return {
        "decimal_sep": get_format("DECIMAL_SEPARATOR"),
        "grouping": get_format("NUMBER_GROUPING"),
        "thousand_sep": get_format("THOUSAND_SEPARATOR"),
    }
