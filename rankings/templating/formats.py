"""Numbers, dates and text, as the site's language writes them."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache

from django.template import defaultfilters
from django.utils.formats import date_format, get_format
from django.utils.timezone import get_default_timezone
from django.utils.translation import ngettext
from markupsafe import Markup

from rankings.wording.numbers import localised

_TIME_OF_DAY = re.compile("[aAcefgGhHiIOPrsTuUZ]")  # The letters of a form that need it.
_BETWEEN_TAGS = re.compile(r">\s+<")


def figure(value: float) -> str:
    """A count, a weight or a sum, with only the decimals that it needs: 1,250 or 2.5 or 0.004."""
    if isinstance(value, int):
        return localised(str(value))
    if not 0.01 <= value < 1e12:
        return f"{value:.2g}"
    return localised(f"{value:.2f}".rstrip("0").rstrip("."))


def decimals(value: float, places: int) -> str:
    """With that many decimals. A half rounds up, as a reader would round it: 4.125 is 4.13."""
    if isinstance(value, float) and not str(value).endswith("5"):  # Then it is no half.
        return localised(f"{value:z.{places}f}")
    rounded = Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return localised(f"{rounded:zf}")


@lru_cache(4096)
def review_count(count: int) -> str:
    return ngettext("%s review", "%s reviews", count) % figure(count)


def date(when: datetime.date | None, form: str = "DATE_FORMAT") -> str:
    """In the site's time zone, and in a form that Django's `date` filter would take."""
    if isinstance(when, datetime.datetime):
        when = when.astimezone(get_default_timezone())
        if _TIME_OF_DAY.search(_pattern(str(form))):
            return date_format(when, str(form))
        when = when.date()
    return _day(when, str(form)) if when else ""


_pattern = cache(get_format)
_day = lru_cache(16384)(date_format)


def truncatechars(text: str, most: int) -> str:
    return text if len(text) <= most else defaultfilters.truncatechars(text, most)


def initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), "?").upper()


def spaceless(html: Markup) -> Markup:
    return Markup(_BETWEEN_TAGS.sub("><", html.strip()))
