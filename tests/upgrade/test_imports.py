"""What the first release imported, met again by today's imports."""

import json
import zlib
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from rankings.models import Entity, EntityChange, Import, Review, StaffAction
from rankings.services.imports.undo import undo_import
from reviewsite.accounts.models import User
from tests.upgrade.released import FORMAT_1, released_rows


def test_email_addresses_are_masked_and_all_other_words_stay(db):
    texts = {row["id"]: row["text"] for row in released_rows()["rankings_review"]}
    changed = [text for pk, text in Review.objects.values_list("pk", "text") if text != texts[pk]]
    assert sorted(changed) == [
        "Ask [email] why.",
        "To be hidden. [email]",
        "Write to [email] for more.",
    ]


@pytest.mark.parametrize("forgotten", [[], ["--map=text="], ["--map=author=", "--map=title="]])
def test_its_file_saved_again_without_ids_revives_no_review(command, tmp_path, forgotten):
    file = tmp_path / "again.csv"
    file.write_text((FORMAT_1 / "imported/reviews.csv").read_text() + "\n")
    options = ["--category=schools", "--map=review_id=", "--repeats=skip", *forgotten]
    command("import_reviews", file, *options)
    assert not Review.objects.filter(written_at__date="2021-08-02")
    assert [r.status for r in Review.objects.filter(written_at__date="2021-08-01")] == ["hidden"]


def test_its_reports_are_whole_but_for_the_flag_that_they_named(db):
    assert dict(Import.objects.values_list("pk", "report")) == {
        row["id"]: json.loads(row["report"].replace("--rescale", "the rating scale"))
        for row in released_rows()["rankings_import"]
    }


def test_its_reports_and_bad_rows_open_and_name_no_flag(db, client):
    client.force_login(User.objects.create_superuser(email="new@example.org", password=None))
    for record in Import.objects.all():
        page = client.get(record.get_absolute_url())
        assert page.status_code == 200
        assert "--" not in page.text
    address = Import.objects.get(file_name="ten-point.csv").get_absolute_url()
    advice = "For another scale, use the rating scale with its lowest and highest rating"
    assert advice in client.get(address).text
    chunks = released_rows()["rankings_importchunk"]
    assert len(chunks) == 2
    for chunk in chunks:
        address = Import.objects.get(pk=chunk["source_id"]).get_absolute_url()
        download = client.get(f"{address}bad-rows.csv").getvalue().decode("utf-8-sig")
        stored = zlib.decompress(chunk["data"]).decode()
        assert download == stored.replace("--rescale", "the rating scale")


def test_what_its_messages_quote_from_a_file_is_not_reworded():
    migration = import_module("rankings.migrations.0006_store_messages_as_json")
    message = 'No entity has the name "--rescale". Or use --create-entities.'
    reworded = 'No entity has the name "--rescale". Or use “Create missing entities”.'
    assert migration.without_flags(message) == reworded


def test_an_undo_keeps_an_edit_that_was_made_before_the_upgrade(db):
    record = Import.objects.get(file_name="windows-1250.csv")
    edited = record.category.entities.first()
    EntityChange.objects.update(left={})
    Entity.objects.filter(pk=edited.pk).update(city="Typed")
    StaffAction.objects.create(action="Changed an entity", target=edited.name, reason="City")
    migration = import_module("rankings.migrations.0004_describe_earlier_imports")
    migration.note_what_imports_left(apps, connection.schema_editor())
    undo_import(record, by=None)
    assert [entity.city for entity in record.category.entities.all()] == ["Typed"]
