"""The calendar, against one that counts months."""

from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from rankings.services.imports.reviews.times import years_of
from rankings.tables.dates import microseconds
from rankings.tables.years import parse_year
from rankings.years import Calendar

# Asunción skipped the midnight of 1 October 2017, and Havana had that of 1 November 2020 twice.
ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/Asuncion", "America/Havana"]


def by_counting(moment, first_month, zone):
    """Walk on to the last month of its year, and see which calendar year that is in."""
    local = moment.astimezone(ZoneInfo(zone))
    year, month = local.year, local.month
    while month % 12 + 1 != first_month:
        year, month = (year + 1, 1) if month == 12 else (year, month + 1)
    return year


def moments(first_month):
    """Some at random, and some every half hour around the turn of the year."""
    random, start = Random(first_month), datetime(1981, 1, 1, tzinfo=UTC)
    yield from (start + timedelta(days=random.uniform(0, 16_000)) for _ in range(50))
    for year in (2017, 2020):
        for half_hours in range(-30, 30):
            moment = datetime(year, first_month, 1, tzinfo=UTC) + timedelta(minutes=30 * half_hours)
            yield from (moment, moment - timedelta(microseconds=1))


@pytest.mark.parametrize("zone", ZONES)
def test_a_moment_is_in_the_year_that_counting_months_gives(settings, zone):
    settings.TIME_ZONE = zone
    for month in range(1, 13):
        calendar, sample = Calendar(month), list(moments(month))
        years = [by_counting(moment, month, zone) for moment in sample]
        assert list(map(calendar.year_of, sample)) == years
        assert years_of(np.array(list(map(microseconds, sample))), calendar).tolist() == years
        for moment, year in zip(sample, years, strict=True):
            assert calendar.start_of(year) <= moment < calendar.end_of(year)
        assert Calendar.ending_at(calendar.end_of(2020)) == calendar


@pytest.mark.parametrize(
    ("month", "year", "label"),
    [(1, 2026, "2026"), (9, 2026, "2025–26"), (2, 2009, "2008–09"), (12, 2000, "1999–2000")],
)
def test_a_year_is_named_by_the_calendar_years_that_it_touches(month, year, label):
    assert Calendar(month).label(year) == label


def test_every_label_is_read_back_as_its_year():
    years = list(range(1980, 2201))
    assert [parse_year(Calendar(9).label(year)) for year in years] == years
