import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests
from django.db import connection

from rankings.models import Edition, Job, Review
from tests.factories import make_entity, make_user
from tests.faults.scenes import end_the_year, make_elm, wait_for_live_ranking
from tests.processes.running import wait_for
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow


def stored():
    return set(Review.objects.exclude(user=None).values_list("user", "entity"))


def test_every_confirmed_review_outlives_a_kill(embedded):
    category = make_elm().category
    entities = [make_entity(category) for _ in range(60)]
    server, confirmed = embedded.serve(), set()

    def write(visitor):
        with suppress(requests.RequestException):
            for entity in entities:
                assert visitor.review(entity, 4).status_code == 302
                confirmed.add((visitor.user.pk, entity.pk))

    with ThreadPoolExecutor(8) as pool:
        writers = pool.map(write, [Visitor(server.url, make_user()) for _ in range(8)])
        connection.close()  # So that the next start is what recovers the file.
        wait_for(lambda: len(confirmed) >= 40, "some reviews")
        server.stop()
        list(writers)
    restarted = embedded.serve()

    assert confirmed <= stored()
    wait_for_live_ranking(category)
    assert "Traceback" not in restarted.output


@pytest.mark.parametrize("kind", ["embedded", "production"])
def test_a_job_that_died_with_the_site_is_finished_at_the_next_start(request, kind):
    site = request.getfixturevalue(kind)
    category = make_elm().category
    end_the_year()
    job = Job.objects.create(kind="yearly", category=category, state="running", attempts=1)
    server = site.serve()
    wait_for(Job.objects.filter(pk=job.pk, state="done").exists, "the job")
    assert Edition.objects.on_record().count() == 1
    wait_for_live_ranking(category)
    assert "ERROR" not in server.output


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "site-0" / "data"
    disk.mkdir(parents=True)
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]).returncode:
        pytest.skip("This test needs the right to mount a small file system.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_refuses_reviews_and_loses_none(small_disk, embedded):
    assert embedded.data == small_disk
    category = make_elm().category
    entities = iter([make_entity(category) for _ in range(150)])
    server, confirmed = embedded.serve(), set()
    visitor = Visitor(server.url, make_user())

    def write():
        entity = next(entities)
        response = visitor.review(entity, 4, text="Long. " * 3000)
        if response.status_code == 302:
            confirmed.add((visitor.user.pk, entity.pk))
        return response

    assert write().status_code == 302
    logged_before = server.output
    with (small_disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
        while True:
            ballast.write(bytes(65536))
    while (response := write()).status_code == 302:  # The write log has some room of its own.
        pass
    assert (response.status_code, "try again" in response.text.lower()) == (503, True)
    assert visitor.get("/rankings/colleges/live/").status_code == 200

    time.sleep(3)  # Three more sweeps fall due.
    logged = server.output.removeprefix(logged_before)
    assert logged.count("The disk is full") == 1
    assert len(logged.splitlines()) <= 2  # And one for the request that was refused.

    (small_disk / "ballast").unlink()
    assert write().status_code == 302
    wait_for_live_ranking(category)
    server.stop()
    connection.close()
    restarted = embedded.serve()

    assert Visitor(restarted.url).get("/").status_code == 200
    assert confirmed <= stored()
    assert "Traceback" not in restarted.output
