"""Academic years, from setting the month to the edition that comes by itself."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rankings.models import AnswerTally, Category, Edition, Import, Review, Tally
from rankings.queries.jobs.problems import current_problems
from rankings.services.catalogue.categories import save_category
from rankings.services.imports import loading
from rankings.services.imports.undo import undo_import
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.services.reviews.writing import save_review
from reviewsite.refusals import Refusal
from tests.factories import make_entity, make_question, make_user
from tests.lists import make_list


def run(*arguments):
    said = StringIO()
    call_command(*arguments, stdout=said, stderr=said)
    return said.getvalue()


def start_in(month, slug="colleges"):
    said = run("set_category", "--category", slug, "--year-starts", str(month))
    return Category.objects.get(slug=slug), said


def published():
    return sorted(map(str, Edition.objects.published()))


def years(rows):
    return sorted(rows.values_list("year", flat=True))


@pytest.fixture
def load(tmp_path):
    def load_(*rows):
        file = tmp_path / "reviews.csv"
        file.write_text("\n".join(["review_id,entity,rating,date", *rows]))
        run("import_reviews", str(file), "--category", "colleges")

    return load_


def test_the_year_is_published_when_the_clock_passes_1_september(colleges, tick, client, settings):
    settings.TIME_ZONE = "Europe/London"
    tick(2025, 10, 1)
    courses, said = start_in(9, "courses")
    assert "starts on 1 September. This year is 2025–26, or 2026 in addresses" in said
    algebra, elm = make_entity(courses, "Algebra"), make_entity(colleges, "Elm")
    make_list(courses, {"reviews": 100}, "value")
    for entity in (algebra, elm):
        save_review(user=make_user(), entity=entity, rating=4)

    tick(2026, 8, 31, 22, 59)
    save_review(user=make_user(), entity=algebra, rating=5)
    assert published() == ["Colleges 2025"]
    assert client.get("/rankings/courses/2026/").url == "/rankings/courses/live/"
    assert client.get("/api/v1/rankings/courses/").json()["edition"]["status"] == "live"

    tick(2026, 8, 31, 23, 0, 5)
    save_review(user=make_user(), entity=algebra, rating=1)
    assert published() == ["Colleges 2025", "Courses 2025–26", "Courses: Value 2025–26"]
    edition = client.get("/api/v1/rankings/courses/").json()["edition"]
    assert (edition["year"], edition["year_label"], edition["reviews"]) == (2026, "2025–26", 2)
    assert not edition["backfilled"]
    assert "2025–26" in client.get("/rankings/courses/2026/").text
    assert client.get("/rankings/courses/2027/").url == "/rankings/courses/live/"
    assert client.get("/rankings/colleges/2026/").url == "/rankings/colleges/live/"
    assert years(Edition.objects.live()) == [2026, 2027, 2027]

    tick(2026, 9, 2)
    assert not Edition.objects.stale()
    assert current_problems() == []
    run("verify")


def test_a_change_recounts_and_leaves_the_ended_years_to_staff(colleges, tick):
    tick(2026, 2, 1)
    elm, food = make_entity(colleges, "Elm"), make_question(colleges, "Food")
    make_list(colleges, {"reviews": 100}, "value")
    for month in (8, 9):
        tick(2026, month, 1)
        save_review(user=make_user(), entity=elm, rating=4, answers={food.slug: 2})

    _, said = start_in(9)
    assert "publish_rankings --category colleges --all-years" in said
    assert years(Review.objects) == years(Tally.objects) == [2026, 2027]
    assert years(AnswerTally.objects) == [2026, 2027]
    tick(2026, 9, 9)
    assert "Nothing is due" in run("publish_rankings")
    # This entity's category was read before the change.
    assert save_review(user=make_user(), entity=elm, rating=4)[0].year == 2027
    tick(2027, 9, 1, 0, 1)
    assert published() == ["Colleges 2026–27", "Colleges: Value 2026–27"]
    run("verify")


def test_a_year_that_has_become_the_current_one_again_is_published_when_it_ends(db, tick):
    tick(2026, 10, 1)
    courses, _ = start_in(9, "courses")
    save_review(user=make_user(), entity=make_entity(courses), rating=4)
    tick(2026, 10, 2)
    start_in(1, "courses")
    tick(2027, 1, 1, 0, 1)
    assert published() == ["Courses 2026"]


def test_only_a_published_edition_freezes_the_month(colleges):
    make_entity(colleges, ratings=[4], year=2020)
    value = make_list(colleges, {"reviews": 100}, "value")
    edition = publish_year(category=colleges, ranked_list=value, year=2020)
    colleges.year_starts = 9
    with pytest.raises(Refusal, match="Colleges has published editions"):
        save_category(colleges)

    withdraw_edition(edition=edition, reason="Our years start in September.")
    start_in(9)
    publish_year(category=colleges, ranked_list=value, year=2020)
    revisions = Edition.objects.on_record().order_by("revision")
    assert [each.year_label for each in revisions] == ["2020", "2019–20"]
    run("verify")


def test_imports_follow_the_month_and_an_earlier_one_can_still_be_undone(colleges, load):
    make_entity(colleges, "Elm")
    load("a,Elm,4,2020-10-01")
    load("a,Elm,5,2022-10-01")
    start_in(9)
    undo_import(Import.objects.latest("pk"), by=None)
    assert list(Review.objects.values_list("rating", "year")) == [(4, 2021)]
    load("b,Elm,3,2023-08-31 23:59", "c,Elm,3,2023-09-01 00:00")
    assert years(Review.objects) == [2021, 2023, 2024]
    run("verify")


def test_a_closing_is_read_in_the_categorys_years(db, tmp_path):
    courses, _ = start_in(9, "courses")
    file = tmp_path / "courses.csv"
    file.write_text("name,closed_since\nA,2026\nB,2025-26\nC,2025/26\nD,2025–26\nE,2025-09-01")
    run("import_entities", str(file), "--category", "courses")
    assert [each.closed_label for each in courses.entities.all()] == ["2025–26"] * 5


def test_a_file_that_was_read_by_the_old_month_is_not_loaded(colleges, load, monkeypatch):
    make_entity(colleges, "Elm")
    change = Category.objects.update
    monkeypatch.setattr(loading, "refuse_bad_rows", lambda *_: change(year_starts=9))
    with pytest.raises(CommandError, match="year changed while the file was read"):
        load("a,Elm,4,2020-10-01")
    assert not Review.objects.exists()


@pytest.mark.parametrize("month", [0, 13])
def test_a_month_that_is_none_creates_nothing(db, month):
    with pytest.raises(CommandError, match="not a month from 1 to 12"):
        start_in(month)
    assert not Category.objects.exists()
