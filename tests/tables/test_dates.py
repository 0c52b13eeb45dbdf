from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.dates import SAMPLE_SIZE, date_parser, find_format
from rankings.tables.errors import BadFile, BadValue
from tests.tables.refusals import refused

NOW = datetime(2025, 6, 1, tzinfo=UTC)


def read(*cells, order="", zone=UTC):
    form = find_format(enumerate(cells, 2), column="When", order=order)
    parse = date_parser(form, zone=zone, now=NOW)
    return [f"{datetime.fromtimestamp(parse(cell)[0] / 1e6, UTC):%Y-%m-%d %H:%M}" for cell in cells]


DAYS = ["2018-07-31", "20180731", "2018/7/31", "31/07/2018", "7/31/2018", "7/31/18", "31.07.2018"]
DAYS += ["31-Jul-18", "31 July 2018", "July 31, 2018", "Jul. 31st, 2018", "Tuesday, 31 JULY 2018"]
MOMENTS = ["2018-07-31 14:05", "2018-07-31T14:05:00Z", "2018-07-31T19:35:00.250+05:30"]
MOMENTS += ["2018-07-31 14:05:00 UTC", "7/31/2018 14:05", "7/31/2018 2:05\u202fPM", "1533045900"]
MOMENTS += ["1533045900123", "1533045900.5", "2018/07/31 4:05:00 PM GMT+2", "31.07.2018, 14:05"]
MOMENTS += ["2018/07/31 10:05:00 AM EDT", "Tue, 31 Jul 2018 09:05:00 -0500"]


@pytest.mark.parametrize("cell", DAYS + MOMENTS)
def test_ways_to_write_one_date(cell):
    assert read(cell) == ["2018-07-31 00:00" if cell in DAYS else "2018-07-31 14:05"]


def test_month_names_long_and_short_are_one_format():
    assert read("9 September 2020", "9 Sept 2020", "9 Sep 2020") == ["2020-09-09 00:00"] * 3


def test_only_a_date_without_a_zone_is_in_the_sites():
    cells = "2018-12-31 22:00", "2018-12-31T22:00Z"
    assert read(*cells, zone=ZoneInfo("America/New_York")) == [
        "2019-01-01 03:00",
        "2018-12-31 22:00",
    ]


def test_one_late_row_settles_the_order_for_the_whole_column():
    cells = ["01/02/2018"] * (SAMPLE_SIZE + 1)
    assert read(*cells, "13/02/2018")[0] == "2018-02-01 00:00"
    assert read(*cells, "02/13/2018")[0] == "2018-01-02 00:00"


def test_day_and_month_are_never_guessed():
    with refused(BadFile, r"line 3 may be 1 February or 2 January.*--date-order"):
        read("03/03/2018", "01/02/2018")
    assert read("01/02/2018", order="mdy") == ["2018-01-02 00:00"]
    assert read("03/03/2018") == ["2018-03-03 00:00"]


def test_a_column_with_both_orders_is_refused():
    with pytest.raises(BadFile, match=r"line 2 has the day first.*line 3 has the month first"):
        read("31/07/2018", "07/31/2018")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["2018-07-31", "2018-07-30", "31/07/2018"], "like 2018-07-31"),
        (["2018-02-30"], "not a date"),
        (["2018"], "not a date"),
        (["July 2018"], "not a date"),
        (["2018-07-31 14:05 XYZ"], "not a date"),
        (["43312"], "spreadsheet's number"),
        (["1979-12-31"], "before 1980"),
        (["0001-01-01T00:00+14:00"], "before 1980"),
        (["2025-06-02"], "future"),
        (["9999-12-31T23:00-12:00"], "future"),
    ],
)
def test_a_bad_date_says_why(cells, message):
    with pytest.raises(BadValue, match=message):
        read(*cells)


@given(
    st.lists(st.dates(date(1980, 1, 1), date(2025, 1, 1)), min_size=1, max_size=4),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y-%m-%d", "%d-%b-%y", "%B %d, %Y"]),
)
def test_a_column_is_read_rightly_or_not_at_all(days, pattern):
    try:
        moments = read(*(day.strftime(pattern) for day in days))
    except BadFile:
        assert all(day.day <= 12 for day in days)
    else:
        assert moments == [f"{day} 00:00" for day in days]
