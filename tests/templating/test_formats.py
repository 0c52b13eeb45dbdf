from datetime import UTC, datetime

import pytest
from django.template.defaultfilters import floatformat
from django.urls import reverse
from hypothesis import example, given
from hypothesis import strategies as st

from rankings.addresses import url
from rankings.templating.formats import date, decimals, figure


@given(st.floats(-1e9, 1e9).map(lambda value: round(value, 5)), st.integers(0, 3))
@example(4.125, 2)
@example(2.675, 2)
@example(-0.001, 2)
def test_decimals_are_rounded_and_grouped_as_django_does_it(value, places):
    assert decimals(value, places) == floatformat(value, f"{places}g")


@pytest.mark.parametrize(
    ("value", "shown"),
    [(0, "0"), (1250, "1,250"), (1000.0, "1,000"), (2.5, "2.5"), (2.499, "2.5"), (0.004, "0.004")],
)
def test_a_figure_has_only_the_decimals_that_it_needs(value, shown):
    assert figure(value) == shown


def test_a_date_is_that_of_the_sites_time_zone(settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    assert date(datetime(2020, 12, 31, 20, tzinfo=UTC), "j M Y") == "1 Jan 2021"


@given(st.integers(0, 10**18 - 1))
def test_the_address_of_an_id_is_the_one_that_django_gives(pk):
    assert url("vote", pk) == reverse("vote", args=[pk])
