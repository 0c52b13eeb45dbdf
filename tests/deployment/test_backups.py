import stat
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection

from rankings.models import Review
from rankings.services.catalogue.categories import create_category
from tests.factories import add_reviews, make_entity, make_user
from tests.faults.scenes import make_elm
from tests.processes.site import SECRET_KEY

pytestmark = pytest.mark.slow


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def test_a_backup_of_a_running_site_is_restored_elsewhere_with_its_key(embedded, new_site):
    elm = make_elm()
    embedded.serve()
    with connection.cursor() as cursor:  # A write in progress neither blocks it nor gets into it.
        cursor.execute("BEGIN IMMEDIATE")
        cursor.execute("UPDATE rankings_review SET rating = 1")
        backup = embedded.folder / embedded.command("backup").strip()
        cursor.execute("ROLLBACK")
    add_reviews(elm, [1])
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    elsewhere = new_site()
    elsewhere.command("restore", backup)

    assert (elsewhere.data / "secret-key").read_text() == SECRET_KEY
    assert elsewhere.command("verify").startswith("No differences.")
    with elsewhere.attached():
        assert sorted(Review.objects.values_list("rating", flat=True)) == [2, 3, 5, 5, 5]


def test_restoring_waits_for_the_site_to_stop_and_keeps_what_it_replaces(embedded):
    elm = make_elm()
    embedded.command("backup", "site.zip")
    add_reviews(elm, [1])
    connection.close()
    server = embedded.serve()
    assert "The site is running" in embedded.run("reviewsite", "restore", "site.zip").stderr

    server.stop()
    embedded.command("restore", "site.zip")

    assert Review.objects.count() == 5
    [kept] = embedded.data.glob("replaced-*")
    export = embedded.command(
        "export_reviews", "--category=colleges", REVIEWSITE_DATA_DIR=str(kept)
    )
    assert len(export.splitlines()) == 1 + 6


def test_a_ruined_database_is_restored(embedded):
    make_elm()
    embedded.command("backup", "site.zip")
    connection.close()
    (embedded.data / "reviewsite.sqlite3").write_bytes(b"ruined" * 10_000)
    embedded.command("restore", "site.zip")
    assert Review.objects.count() == 5


def test_what_cannot_be_done_safely_is_refused_and_changes_nothing(embedded, new_site):
    def refusal(site, *arguments, **variables):
        result = site.run("reviewsite", *arguments, **variables)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
        return result.stderr

    embedded.command("backup", "site.zip")
    make_elm()
    whole = (embedded.folder / "site.zip").read_bytes()
    (embedded.folder / "cut.zip").write_bytes(whole[:-100])
    (embedded.folder / "flipped.zip").write_bytes(whole[:900] + bytes(50) + whole[950:])
    ZipFile(embedded.folder / "other.zip", "w").close()
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'rankings', '9999', '2030-01-01')"
        )
    embedded.command("backup", "later.zip")
    connection.close()

    assert "exists already" in refusal(embedded, "backup", "site.zip")
    assert "There is no site" in refusal(new_site(), "backup")
    for name in ["cut.zip", "flipped.zip", "other.zip"]:
        assert "is damaged" in refusal(embedded, "restore", name)
    assert "later release" in refusal(embedded, "restore", "later.zip")
    assert "not the backup's key" in refusal(
        embedded, "restore", "site.zip", REVIEWSITE_SECRET_KEY=SECRET_KEY[::-1]
    )
    assert Review.objects.count() == 5


def test_a_site_moves_to_postgresql_with_every_row(new_site, postgresql):
    old = new_site()
    old.serve("--demo").stop()
    old.environment["REVIEWSITE_DATA_DIR"] += "/demo"
    with old.attached():
        make_user("Zoë", permissions=["moderate_review"])
        before = every_row()
    backup = old.folder / old.command("backup").strip()

    new = new_site(DATABASE_URL=postgresql.create_database("moved"))
    new.command("restore", backup)

    assert new.command("verify").startswith("No differences.")
    assert (new.data / "secret-key").read_text() == (old.data / "secret-key").read_text()
    with new.attached():
        assert every_row() == before
        make_entity(create_category("parks"), ratings=[4])  # New rows get ids that are free.
    assert len(before["rankings.Review"]) > 10_000
    assert "holds a site already" in new.run("reviewsite", "restore", backup).stderr


def test_a_move_is_all_or_nothing(embedded, new_site, postgresql):
    make_elm()
    Review.objects.update(title="x" * 1000)
    backup = embedded.folder / embedded.command("backup").strip()
    new = new_site(DATABASE_URL=postgresql.create_database("unmoved", template="migrated"))

    result = new.run("reviewsite", "restore", backup)

    assert "refused a row of rankings_review" in result.stderr
    assert "Traceback" not in result.stderr
    assert "Categories checked: 0" in new.command("verify")
