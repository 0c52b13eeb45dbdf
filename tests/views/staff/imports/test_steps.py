from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from rankings.models import Entity, Import, ImportChunk, Job, Review
from rankings.services import batches
from rankings.services.imports import undo, uploads
from tests.factories import make_entity, make_user, run_jobs

COLUMNS = {"column_0": "entity", "column_1": "rating", "create_entities": "on"}


@pytest.fixture
def upload(admin_client, colleges):
    def upload_(content, kind="reviews"):
        file = SimpleUploadedFile("survey.csv", content)
        data = {"category": "colleges", "kind": kind, "file": file}
        return admin_client.post("/staff/imports/", data, follow=True)

    return upload_


@pytest.fixture
def step(admin_client):
    def step_(name, **data):
        address = f"{Import.objects.latest('pk').get_absolute_url()}{name}/"
        return admin_client.post(address, data, follow=True)

    return step_


def test_the_preview_shows_how_the_top_would_move_and_changes_nothing(colleges, upload, step):
    make_entity(colleges, "Elm", ratings=[4])
    make_entity(colleges, "Oak", ratings=[3])
    assert "<code>Oak</code>" in upload(b"Which,How good\nOak,5\nOak,5\nAsh,1\n").text
    top = step("columns", **COLUMNS).context["report"].top
    assert [(row["name"], row["rank"], row["previous_rank"]) for row in top] == [
        ("Oak", 1, 2),
        ("Elm", 2, 1),
        ("Ash", 3, 0),
    ]
    prior_mean = (4 + 13 / 3 + 1 + 17 * 3) / 20
    assert top[0]["score"] == pytest.approx((10 * prior_mean + 13) / 13)
    assert Review.objects.count() == Entity.objects.count() == 2


def test_the_preview_lists_ties_as_the_ranking_then_does(colleges, upload, step):
    make_entity(colleges, "Fir", ratings=[4])
    make_entity(colleges, "ELM", ratings=[4], external_id="z")
    make_entity(colleges, "Elm", ratings=[4], external_id="a")
    upload("Which,How good\nÉcole,4\n(Oak),4\nAsh,4\n".encode())
    top = step("columns", **COLUMNS).context["report"].top
    step("load")
    run_jobs()
    ranking = colleges.editions.live().get().standings.order_by("position")
    listed = list(ranking.values_list("entity__name", flat=True))
    assert [row["name"] for row in top] == listed == ["Ash", "École", "Elm", "ELM", "Fir", "(Oak)"]


def test_a_double_click_loads_once_and_the_file_is_not_kept(upload, step):
    upload(b"entity,rating,email\nElm,5,al@example.com\n")
    step("columns", **COLUMNS)
    assert "Waiting for a worker" in step("load").text
    assert "has moved on" in step("load").text
    run_jobs()
    assert Review.objects.count() == Job.objects.filter(kind="import").count() == 1
    assert not ImportChunk.objects.exists()
    assert "al@" not in str(Import.objects.values().get())


def test_the_bad_rows_can_be_mended_and_uploaded(admin_client, upload, step):
    upload(b"entity;rating\nElm;5\n=Oak;4.5\n")
    assert "use the rating scale 0.5:5" in step("columns", **COLUMNS).text
    step("load", skip_invalid="")
    run_jobs()
    download = admin_client.get(Import.objects.get().get_absolute_url() + "bad-rows.csv").getvalue()
    assert download.endswith(b",'=Oak,4.5\r\n")
    upload(download.replace(b",4.5", b",4"))
    step("columns", column_1="entity", column_2="rating", create_entities="on")
    step("load")
    run_jobs()
    assert set(Review.objects.values_list("entity__name", "rating")) == {("Elm", 5), ("=Oak", 4)}


def test_a_question_leads_back_to_the_form_as_it_was_filled_in(upload, step):
    upload(b"a,b,c\nElm,5,01/02/2020\n")
    assert "Set one column to “Rating”" in step("columns", column_0="entity").text
    page = step("columns", **COLUMNS, column_2="date")
    assert "Use the date order dmy" in page.text
    assert page.context["form"]["column_2"].value() == "date"
    assert (
        step("columns", **COLUMNS, column_2="date", date_order="dmy").context["report"].added == 1
    )


def test_a_large_file_is_checked_by_a_worker(upload, step, monkeypatch):
    monkeypatch.setattr(uploads, "_CHECK_AT_ONCE_LINES", 1)
    upload(b"name\nElm\nOak\n", kind="entities")
    assert "<progress" in step("columns", column_0="name").text
    run_jobs()
    assert (Import.objects.get().state, Import.objects.get().report["added"]) == ("checked", 2)


def test_progress_shows_while_the_transaction_is_open(admin_client, upload, step, monkeypatch):
    def look(_):
        seen.append(admin_client.get(Import.objects.get().get_absolute_url()).context["step"])

    upload(b"entity,rating\nElm,5\nElm,4\n")
    step("columns", **COLUMNS)
    step("load")
    run_jobs()
    step("undo")
    seen = []
    monkeypatch.setattr(batches, "BATCH_ROWS", 1)
    monkeypatch.setattr(undo, "remember_deleted_reviews", look)
    run_jobs()
    assert list(map(str, seen)) == ["Deleting reviews: 0%", "Deleting reviews: 50%"]
    assert Import.objects.get().state == "undone"


def test_a_job_that_failed_for_good_lets_staff_try_again(admin_client, upload, step):
    upload(b"entity,rating\nElm,5\n")
    step("columns", **COLUMNS)
    step("load")
    Job.objects.update(state="failed", error="The disk is full.")
    page = admin_client.get(Import.objects.get().get_absolute_url(), follow=True)
    assert "The disk is full." in page.text
    assert Import.objects.get().state == "draft"


def test_staff_choose_a_workbooks_sheet(upload, step):
    workbook = Path(__file__).parents[3] / "tables/files/two-years.xlsx"
    assert "<code>École Élan</code>" in upload(workbook.read_bytes()).text
    assert "<code>Elm</code>" in step("sheet", sheet="2019").text
    report = step("columns", column_1="entity", column_2="rating", create_entities="on")
    assert [row["name"] for row in report.context["report"].top] == ["Elm"]


def test_a_file_that_is_no_table_is_refused_and_not_kept(upload):
    assert "not all text" in upload(b"\x89PNG\0\0\x81").text
    assert not Import.objects.exists()


def test_a_file_that_is_never_loaded_is_dropped(upload, time_machine):
    upload(b"entity,rating\nElm,5\n")
    for days, kept in [(6, 1), (2, 0)]:
        time_machine.move_to(timezone.now() + timedelta(days=days))
        uploads.discard_old_uploads()
        assert ImportChunk.objects.count() == kept


@pytest.mark.parametrize("what", ["entities", "reviews", "ranking"])
def test_only_staff_who_import_get_an_export_and_it_is_streamed(client, colleges, what):
    make_entity(colleges, "Élm", ratings=[5])
    address = f"/staff/exports/colleges/{what}.csv"
    client.force_login(make_user(is_staff=True))
    assert client.get(address).status_code == 403
    client.force_login(make_user(is_staff=True, permissions=["add_import"]))
    assert "Élm" in b"".join(client.get(address).streaming_content).decode()


def test_the_encoding_is_chosen_before_the_columns_are_shown(upload, step):
    page = upload("name;city\nSzkoła Łąkowa;Łódź\n".encode("cp1250"), kind="entities")
    assert "choose the encoding windows-1250" in page.text
    assert "column_0" not in page.text
    assert step("columns", column_0="name").context["record"].state == "draft"
    assert "<code>Łódź</code>" in step("sheet", encoding="windows-1250").text
    assert "Read as windows-1250" in step("columns", column_0="name", column_1="city").text
    step("load")
    run_jobs()
    assert Entity.objects.get().city == "Łódź"


def test_staff_choose_the_header_row(upload, step):
    assert "taken from line 1" in upload(b"Name,Our list\nWhich,Size\nElm,3\n", "entities").text
    assert "Header row: Ensure" in step("sheet", header_row="0").text
    assert "no row on line 9" in step("sheet", header_row="9").text
    assert "taken from line 2" in step("sheet", header_row="2").text
    assert step("columns", column_0="name").context["report"].added == 1


def test_rows_without_a_rating_are_no_bad_rows(upload, step):
    upload(b"entity,rating\nElm,5\nOak,0\nAsh,-9\n")
    assert "set “No value” to 0" in step("columns", **COLUMNS).text
    page = step("columns", **COLUMNS, missing="0; -9")
    assert "there is no rating: 2 rows" in page.text
    assert "bad row" not in page.text
    step("load")
    run_jobs()
    assert Review.objects.get().rating == 5


def test_a_proposed_city_makes_no_namesakes_until_staff_say_so(upload, step):
    upload(b"school,rating,city\nElm,5,Ayr\nElm,1,Bath\n")
    assert "tick “Keep namesakes apart”" in step("columns", **COLUMNS, column_2="city").text
    page = step("columns", **COLUMNS, column_2="city", places_apart="on")
    assert page.context["report"].entities_created == 2


def test_a_respondents_name_is_not_proposed_as_what_is_reviewed(upload):
    form = upload(b"Email,Name,Which?,Rating\nal@example.com,Al,Elm,5\n").context["form"]
    assert [field.value() for field, *_ in form.columns] == ["", "", "", "rating"]


def test_a_file_that_was_loaded_before_is_proposed_as_it_was_read(upload, step):
    content = "Which,How good\nSzkoła Łąkowa,5\n".encode("cp1250")
    upload(content)
    step("sheet", encoding="windows-1250")
    step("columns", **COLUMNS)
    step("load")
    run_jobs()
    form = upload(content).context["form"]
    assert [field.value() for field, *_ in form.columns] == ["entity", "rating"]
    assert step("columns", **COLUMNS).context["report"].unchanged == 1


def test_an_upload_stored_without_the_newer_settings_can_be_finished(admin_client, upload, step):
    upload(b"entity,rating\nElm,5\n")
    record = Import.objects.get()
    record.options = {"mapping": {}, "sheet": ""}
    record.layout = {key: record.layout[key] for key in ("sheets", "sheet", "columns", "lines")}
    record.save()
    assert "<code>Elm</code>" in admin_client.get(record.get_absolute_url(), follow=True).text
    assert step("columns", **COLUMNS).context["report"].added == 1
