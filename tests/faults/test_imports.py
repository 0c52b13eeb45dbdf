import pytest
from django.db import connection

from rankings.models import Entity, Import, Review
from tests.factories import make_user
from tests.faults.scenes import make_elm, wait_for_live_ranking
from tests.processes.running import wait_for
from tests.processes.servers import pausing_after_insert
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow

FILE = "entity,rating\n" + "Elm,4\nOak,1\n" * 500


def test_a_worker_killed_in_an_import_leaves_nothing_and_another_loads_it_once(production):
    category = make_elm().category
    worker = production.service("long-worker")
    production.service("worker")
    production.service("scheduler")
    staff = Visitor(production.service("web").url, make_user(is_staff=True, is_superuser=True))

    with pausing_after_insert(production.database_url, "rankings_tally") as wait_for_pause:
        staff.import_reviews("colleges", FILE)
        wait_for_pause()
        assert Review.objects.count() == 5
        worker.stop()
    assert Review.objects.count() == 5
    production.service("long-worker")

    record = wait_for(Import.objects.filter(state="loaded").first, "the second attempt")
    wait_for_live_ranking(category)
    assert (record.job.attempts, Review.objects.count()) == (2, 1005)


def test_a_killed_command_leaves_nothing_and_does_not_block_a_rerun(production):
    make_elm()
    (production.folder / "reviews.csv").write_text(FILE)
    command = ["import_reviews", "reviews.csv", "--category=colleges"]
    with pausing_after_insert(production.database_url, "rankings_tally") as wait_for_pause:
        killed = production.start("reviewsite", *command)
        wait_for_pause()
        killed.stop()
    assert Review.objects.count() == 5
    production.command(*command)
    assert Review.objects.count() == 1005


def count_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


def test_a_merge_during_the_copy_waits_and_takes_the_new_reviews_along(production):
    elm = make_elm()
    (production.folder / "reviews.csv").write_text(FILE)
    merge = (
        "from rankings.services.catalogue.merging import merge_entities;"
        "elm, oak = Entity.objects.order_by('name');"
        "merge_entities(keep=elm, duplicates=[oak], by=None)"
    )

    def merged_or_waiting():
        return count_waiting() == 2 or Entity.objects.listed().count() == 1

    with pausing_after_insert(production.database_url, "rankings_review") as wait_for_pause:
        production.start("reviewsite", "import_reviews", "reviews.csv", "--category=colleges")
        wait_for_pause()
        production.start("reviewsite", "shell", "--command", merge)
        wait_for(merged_or_waiting, "the merge to begin")
    wait_for(lambda: (Review.objects.count(), Entity.objects.listed().count()) == (1005, 1), "both")
    assert elm.reviews.count() == 1005


def test_an_entity_that_is_saved_while_an_import_adds_it_waits_its_turn(production):
    make_elm()
    (production.folder / "entities.csv").write_text("id,name\nash,Ash\n")
    sync = (
        "from rankings.services.catalogue.entity_sync import sync_entity;"
        "sync_entity(category=Category.objects.get(), external_id='ash',"
        " values={'name': 'Ash', 'city': 'Ayr'}, by=None)"
    )
    with pausing_after_insert(production.database_url, "rankings_entitychange") as wait_for_pause:
        production.start("reviewsite", "import_entities", "entities.csv", "--category=colleges")
        wait_for_pause()
        production.start("reviewsite", "shell", "--command", sync)
        wait_for(lambda: count_waiting() == 2, "the save to begin")
    wait_for(Entity.objects.filter(external_id="ash", city="Ayr").exists, "the save")
    wait_for(Import.objects.filter(state="loaded").exists, "the import")
