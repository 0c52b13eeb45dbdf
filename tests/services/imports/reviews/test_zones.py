"""A header that names a time zone."""

from datetime import UTC, datetime

import pytest

from rankings.models import Import, Review
from rankings.services.reviews.deletion import delete_reviews
from rankings.tables.zones import zone_in_header

QUALTRICS = (
    "RecordedDate,Q1,Q2\nRecorded Date,Course,Rating\n"
    '"{""ImportId"":""recordedDate"",""timeZone"":""America/Denver""}",,\n'
    "2023-12-31 20:00:10,Art,5\n2023-07-01 20:00:10,Art,4\n"
)


def moments(site):
    return [(f"{time:%m-%d %H:%M}", year) for time, year in site.stored("written_at", "year")]


@pytest.mark.parametrize(
    ("header", "hours"),
    [
        *((name, 0) for name in ("Created (UTC)", "created_utc", "createdUtc", '"timeZone":"Z"')),
        ("Time (GMT+2)", 2),
        ("Time, UTC-03:30", -3.5),
        ("Date (EET)", 2),
        (r'{"timeZone":"Asia\/Tokyo"}', 9),
        *((name, None) for name in ("Date/Time", "Outcome date", "Date (ISO)", "Date (IST)")),
    ],
)
def test_which_zone_a_header_names(header, hours):
    zone = zone_in_header(header, 2024)
    assert (
        zone and zone.utcoffset(datetime(2024, 1, 1, tzinfo=UTC)).total_seconds() / 3600
    ) == hours


def test_qualtrics_times_are_in_the_zone_of_its_third_row(site):
    site.reviews(QUALTRICS)
    assert moments(site) == [("07-02 02:00", 2023), ("01-01 03:00", 2024)]
    assert "Times are read as in America/Denver" in site.said


def test_a_bare_day_and_a_time_with_its_own_zone_are_not_moved(site, settings):
    settings.TIME_ZONE = "America/New_York"
    cells = "2024-01-01 02:00:10", "2024-01-01", "2024-01-01 02:00:10-05:00"
    site.reviews("Review Created (UTC),Review Stars\n" + ",5\n".join(cells) + ",5", "--entity=Elm")
    assert moments(site) == [("01-01 02:00", 2023), ("01-01 05:00", 2024), ("01-01 07:00", 2024)]


def test_reviews_that_were_read_in_the_sites_zone_are_not_added_again(site, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("rankings.services.imports.reviews.zones.zone_in_header", lambda *_: None)
        site.reviews(QUALTRICS)
    record = Import.objects.get()
    del record.report["zone"]
    record.save()
    assert site.reviews(QUALTRICS) == {"unchanged": 2}
    delete_reviews(Review.objects.filter(rating=4))
    longer = QUALTRICS + "2024-02-01 10:00:10,Art,1\n"
    assert site.reviews(longer, "--repeats=skip") == {"added": 1, "unchanged": 2}
    assert moments(site) == [("12-31 20:00", 2023), ("02-01 17:00", 2024)]
