import json
from datetime import UTC, datetime

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.apps import apps
from django.contrib.auth.models import Group
from django.utils import timezone

from rankings.models import Entity, Import, Review
from rankings.services.imports.undo import undo_import
from reviewsite.accounts import roles
from reviewsite.accounts.models import User
from tests.upgrade.released import FORMAT_1, released_rows
from tests.views.accounts.steps import is_signed_in, sign_in
from tests.views.public.reading import read

# The columns that a migration rewrites or drops on purpose. Each has a test of its own.
MIGRATED = {
    "accounts_user": {"suspension_reason"},
    "rankings_import": {"report", "stage", "percent"},  # The last two only showed progress.
    "rankings_importchunk": {"data"},
    "rankings_review": {"text"},
}


@pytest.fixture
def schools(db):
    return {each.external_id: each for each in Entity.objects.filter(category__slug="schools")}


def as_sqlite_holds(value):
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value.isoformat() if hasattr(value, "isoformat") else value


def test_a_category_keeps_its_words_and_offers_the_four_relations(schools):
    category = next(iter(schools.values())).category
    offered = [each.key for each in category.offered_relations.values()]
    assert offered == ["student", "parent", "resident", "staff"]
    assert category.levels == {"city": ("city", "cities"), "region": ("region", "regions")}
    assert Review.objects.get(title="Good").get_relation_display() == "Parent"


def test_every_stored_value_is_still_there(db):
    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    tables = released_rows()
    del tables["django_migrations"], tables["sqlite_sequence"]
    assert len(tables["rankings_review"]) == 27
    for table, rows in tables.items():
        fields = {field.column: field for field in models[table]._meta.concrete_fields}
        now = list(models[table]._base_manager.values())
        for row in rows:
            kept = {column: row[column] for column in row.keys() - MIGRATED.get(table, set())}
            for column in kept:
                if fields[column].get_internal_type() == "JSONField" and kept[column]:
                    kept[column] = json.loads(kept[column])
            same = ({column: as_sqlite_holds(each[column]) for column in kept} for each in now)
            assert kept in same, table


def test_verify_finds_nothing(command):
    assert command("verify")[0] == "No differences. Categories checked: 10; editions: 4.\n"


def test_readers_see_the_signed_and_the_anonymous_review_and_no_other(client, schools):
    elm = read(client, schools["elm"].get_absolute_url())
    assert all(words in elm for words in ["Signer", "Signed words.", "Anonymous words.", "(1)"])
    assert "Masked" not in elm
    others = "".join(read(client, schools[each].get_absolute_url()) for each in ("oak", "ash"))
    assert "Much better now." in others
    assert not any(words in others for words in ["Held words", "Hidden words", "spam.", "To be"])


def test_the_merged_entity_leads_to_the_one_that_was_kept(client, schools):
    assert client.get(schools["elm-2"].get_absolute_url()).url == schools["elm"].get_absolute_url()
    assert "on Fridays" in read(client, schools["elm"].get_absolute_url())


def test_every_revision_opens_with_its_numbers_and_reasons(client, command):
    export = command("export_rankings", "--category=schools", "--year=2021")[0]
    assert "1,elm,Elm School,3.269230769," in export  # (10 × 3.05 + 12) / 13
    assert "Two reviews were removed." in read(client, "/rankings/schools/2021/")
    assert "Removed" in read(client, "/rankings/schools/2021/1/")
    assert "Too early." in read(client, "/rankings/schools/2022/1/")
    assert "Few reviews." in read(client, "/rankings/schools/methodology/")


def test_the_queue_still_waits_for_a_moderator(client, db):
    client.force_login(User.objects.get(display_name="Moderator"))
    queue = read(client, "/staff/moderation/")
    assert all(words in queue for words in ["Held words.", "A report that waits.", "Fir School"])
    assert "Hidden words." in read(client, "/staff/moderation/hidden/")


def test_a_suspended_account_is_reinstated_with_its_reviews(client, db):
    spammer = User.objects.get(display_name="Spammer", is_active=False)
    client.force_login(User.objects.get(is_superuser=True))
    client.post(f"/admin/accounts/user/{spammer.pk}/do/reinstate/", {"post": "yes"})
    spammer.refresh_from_db()
    assert spammer.is_active
    assert [review.status for review in spammer.reviews.all()] == ["visible", "visible"]


def test_a_suspension_keeps_its_reason_and_shows_a_moderator_nothing(client, db):
    spammer = User.objects.get(display_name="Spammer")
    assert "Reason: Spam or advertising." in sign_in(client, spammer.email).text
    client.force_login(User.objects.get(display_name="Moderator"))
    lists = ["/staff/moderation/suspended/", "/staff/moderation/hidden/"]
    lists += ["/admin/rankings/review/", "/admin/rankings/staffaction/"]
    seen = "".join(read(client, address) for address in lists)
    secrets = ["Spammer", f"Account {spammer.pk}", *(each.text for each in spammer.reviews.all())]
    assert [secret for secret in secrets if secret in seen] == []
    client.force_login(User.objects.get(is_superuser=True))
    seen = "".join(read(client, address) for address in lists)
    assert [secret for secret in secrets if secret not in seen] == []


def test_the_roles_have_all_that_a_new_site_gives_and_what_the_owner_changed(db):
    def permissions(role):
        return {each.codename for each in Group.objects.get(name=role).permissions.all()}

    usual = {role: set(codenames) for role, codenames in roles._PERMISSIONS.items()}
    assert permissions("Moderator") == usual["Moderator"] - {"add_entity"} | {"delete_review"}
    assert permissions("Ranking editor") == usual["Ranking editor"]


def test_the_password_and_the_second_factor_sign_in(client, db):
    second_step = sign_in(client, "editor@example.com").url
    assert not is_signed_in(client)
    value = hotp_value("JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP", int(timezone.now().timestamp()) // 30)
    client.post(second_step, {"code": format_hotp_value(value)})
    assert "Schools" in read(client, "/staff/")


def test_the_token_works(client, db):
    token = (FORMAT_1 / "token.txt").read_text().strip()
    reply = client.get("/api/v1/me/", headers={"Authorization": f"Bearer rs_{token}"})
    assert reply.json()["display_name"] == "Signer"


def test_every_import_opens_and_the_last_is_undone(client, command):
    client.force_login(User.objects.get(is_superuser=True))
    for record in Import.objects.all():
        assert record.file_name in read(client, record.get_absolute_url())
    undo_import(Import.objects.get(file_name="late.csv"), by=None)
    assert Review.objects.get(text__endswith="etter now.").rating == 4
    assert not Review.objects.filter(text="Late.")
    assert command("verify")[0].startswith("No differences.")
