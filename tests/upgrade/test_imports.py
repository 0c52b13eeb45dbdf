"""What the first release imported, met again by today's imports."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from rankings.models import Entity, EntityChange, Import, Review, StaffAction
from rankings.services.imports.undo import undo_import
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


def test_an_undo_keeps_an_edit_that_was_made_before_the_upgrade(db):
    record = Import.objects.get(file_name="windows-1250.csv")
    edited = record.category.entities.first()
    EntityChange.objects.update(left={})
    Entity.objects.filter(pk=edited.pk).update(city="Typed")
    StaffAction.objects.create(action="Changed an entity", target=edited.name, reason="City")
    migration = import_module("rankings.migrations.0005_describe_earlier_imports")
    migration.note_what_imports_left(apps, connection.schema_editor())
    undo_import(record, by=None)
    assert [entity.city for entity in record.category.entities.all()] == ["Typed"]
