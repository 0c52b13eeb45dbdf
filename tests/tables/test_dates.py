from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.dates import DateColumn
from rankings.tables.errors import BadFile, BadValue
from tests.tables.refusals import refused

NOW = datetime(2025, 6, 1, tzinfo=UTC)


def read(*cells, order="", zone=UTC, notices=None):
    notify = pytest.fail if notices is None else notices.append
    parse = DateColumn("When", lambda: enumerate(cells, 2), zone, NOW, notify, order).parse
    return [f"{datetime.fromtimestamp(parse(cell) / 1e6, UTC):%Y-%m-%d %H:%M}" for cell in cells]


DAYS = ["2018-07-31", "20180731", "2018/7/31", "31/07/2018", "7/31/2018", "7/31/18", "31.07.2018"]
DAYS += ["31-Jul-18", "31 July 2018", "July 31, 2018", "Jul. 31st, 2018", "Tuesday, 31 JULY 2018"]
MOMENTS = ["2018-07-31 14:05", "2018-07-31T14:05:00Z", "2018-07-31T19:35:00.250+05:30"]
MOMENTS += ["2018-07-31 14:05:00 UTC", "7/31/2018 14:05", "7/31/2018 2:05\u202fPM", "1533045900"]
MOMENTS += ["1533045900123", "1533045900.5", "2018/07/31 4:05:00 PM GMT+2", "31.07.2018, 14:05"]
MOMENTS += ["2018/07/31 10:05:00 AM EDT", "Tue, 31 Jul 2018 09:05:00 -0500"]
DAYS += ["Reviewed in Spain on 31 July 2018", "Date of visit: July 31, 2018.", "31jul2018"]
DAYS += ["You may like it, 31st of July 2018", "Posted 31/07/2018 by Sam"]
MOMENTS += ["2018/07/31 5:05:00 PM EEST", "2018-07-31 23:05 JST", "2018-08-01 00:05 AEST"]
MOMENTS += ["Tue Jul 31 14:05:00 +0000 2018", "2018-07-31 16:05:00 +0200 CEST", "1.5330459E9"]
MOMENTS += ["Tue Jul 31 2018 16:05:00 GMT+0200 (Central European Summer Time)"]
MOMENTS += ["Sent on 31 July 2018 at 2:05 p.m.", "1533045900123456", "1533045900123456789"]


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
    cells = ["01/02/2018"] * 1000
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


def test_forms_may_differ_within_a_column():
    cells = "28-Feb-2017", "2018/02/01 9:00:00 AM EET", "6/17/2020 16:55:27", "1/2/2020"
    assert read(*cells) == [
        "2017-02-28 00:00",
        "2018-02-01 07:00",
        "2020-06-17 16:55",
        "2020-01-02 00:00",
    ]


def test_a_cell_against_the_given_order_is_not_turned_round():
    with refused(BadValue, "not a date with the month first.*--date-order dmy"):
        read("31/07/2018", order="mdy")


@pytest.mark.parametrize(("name", "hour"), [("IST", "06"), ("SGT", "06"), ("CST", "18")])
def test_a_zone_that_is_in_doubt_is_noticed_once(name, hour):
    notices, cells = [], [f"2018-01-05 12:30 {name}"] * 2
    moments = read(*cells, zone=ZoneInfo("Asia/Dhaka"), notices=notices)
    assert moments == [f"2018-01-05 {hour}:30"] * 2
    assert [notice.split()[0] for notice in notices] == [name]


NO_DATES = ["3 weeks ago", "Room 12", "Room 12, May 2023", "Room 12 May 13", "March 2", "Monday"]
NO_DATES += ["1-3 May 2024", "May June 2024", "1 May 2024, edited 3 May 2024", "14:05", "5 2 1"]
NO_DATES += ["2018/31/07", "version 1.2.23", "1 May 2024 14:05 Eastern Time", "1 May 2024 25:00"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        *(([cell], "not a date") for cell in NO_DATES),
        (["1.53305E+12"], "spreadsheet's number"),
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


WORDS = st.lists(st.sampled_from(["Reviewed", "in", "Spain", "on", "at", "ago", "the", "Sunday,"]))


@given(WORDS, st.dates(date(1980, 1, 1), date(2025, 1, 1)), st.integers(0, 2), st.booleans())
def test_a_sentence_gives_its_day_only_if_no_part_is_missing(words, day, dropped, month_first):
    parts = day.strftime("%B %d %Y" if month_first else "%d %B %Y").split()
    assert read(" ".join(words + parts)) == [f"{day} 00:00"]
    del parts[dropped]
    with pytest.raises(BadValue, match="not a date"):
        read(" ".join(words + parts))


@given(
    st.datetimes(datetime(1980, 1, 2), datetime(2025, 1, 1)),  # noqa: DTZ001
    st.sampled_from(["Europe/Helsinki", "America/New_York", "Asia/Tokyo", "Pacific/Auckland"]),
    st.sampled_from(["%Y/%m/%d %I:%M:%S %p %Z", "%a, %d %b %Y %H:%M %z", "%a %b %d %X %Z %Y"]),
)
def test_a_moment_is_the_same_in_any_zone(moment, zone, pattern):
    written = moment.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).strftime(pattern)
    assert read(written) == [f"{moment:%Y-%m-%d %H:%M}"]
