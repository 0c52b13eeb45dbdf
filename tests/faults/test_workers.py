import pytest
from celery import Celery
from django.db import connection

from rankings.models import Edition, Job
from tests.clock import current_year
from tests.factories import add_reviews
from tests.faults.scenes import end_the_year, make_elm, wait_for_live_ranking
from tests.processes.running import PATIENCE, wait_for
from tests.processes.servers import pausing_after_insert

pytestmark = pytest.mark.slow


def test_a_worker_killed_in_a_publication_leaves_nothing_and_another_finishes(production):
    category = make_elm().category
    end_the_year()
    with pausing_after_insert(production.database_url, "rankings_standing") as wait_for_pause:
        worker = production.service("long-worker")
        production.service("worker")
        production.service("scheduler")
        wait_for_pause()
        assert not Edition.objects.on_record().exists()
        worker.stop()
    production.service("long-worker")

    job = wait_for(Job.objects.filter(kind="yearly", state="done").first, "the second attempt")
    assert (job.attempts, job.result) == (2, f"Published {current_year() - 1}.")
    edition = Edition.objects.on_record().get()
    assert (edition.revision, edition.standings.count(), edition.reviews) == (1, 2, 5)
    wait_for_live_ranking(category)


def test_two_schedulers_four_workers_and_repeated_messages_publish_once(
    production, redis, monkeypatch
):
    elms = [make_elm(slug) for slug in ("colleges", "schools", "neighborhoods")]
    end_the_year()
    for name in ["scheduler", "scheduler", "worker", "worker"]:
        production.service(name)
    wait_for(lambda: redis.client.llen("long") >= 24, "the yearly jobs to be queued many times")
    production.service("long-worker")
    production.service("long-worker")

    sender = Celery(broker=redis.url, set_as_current=False, fixups=[])

    def wake_twice(job):
        for _ in range(2):
            sender.send_task("rankings.tasks.run", [job.pk], queue=job.queue)

    monkeypatch.setattr("rankings.services.jobs.running.wake", wake_twice)
    live, seen = elms[0].category.editions.live(), []

    def review_and_look():
        add_reviews(elms[0], [4], year=current_year())
        seen.append(live.get().reviews)
        return len(set(seen)) >= 8 and not redis.client.llen("long")

    wait_for(review_and_look, "eight live rankings, and the repeated messages to be taken")

    assert seen == sorted(seen)
    for elm in elms:
        wait_for_live_ranking(elm.category)
        assert elm.category.editions.on_record().get().reviews == 5
    assert not Job.objects.exclude(error="").exists()


def test_a_review_and_a_change_of_c_during_a_publication_leave_it_whole(production):
    elm, last_year = make_elm(), current_year() - 1
    change = ["set_methodology", "--category=colleges", "--prior-weight=2", "--reason=A trial."]
    end_the_year()
    with pausing_after_insert(production.database_url, "rankings_standing") as wait_for_pause:
        for name in ["long-worker", "worker", "scheduler"]:
            production.service(name)
        wait_for_pause()
        add_reviews(elm, [1], year=last_year)  # It returns, so reviews are not held up.
        late = production.start(
            "reviewsite", *change, f"--from-year={last_year}", PGAPPNAME="change"
        )
        timely = production.start("reviewsite", *change, PGAPPNAME="change")
        wait_for(lambda: _commands_waiting() >= 2, "both changes to wait for the publication")

    assert (late.popen.wait(PATIENCE), timely.popen.wait(PATIENCE)) == (1, 0)
    assert "frozen" in late.output
    edition = Edition.objects.on_record().get()
    assert (edition.prior_weight, edition.methodology.prior_weight, edition.reviews) == (10, 10, 5)
    # m = (5 + 2.5 + 18 × 3) / 20 = 3.075, and Elm has three fives.
    assert edition.standings.get(entity=elm).score == pytest.approx((30.75 + 15) / 13)
    wait_for_live_ranking(elm.category)
    assert elm.category.editions.live().get().prior_weight == 2


def _commands_waiting():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT COUNT(*) FROM pg_stat_activity"
            " WHERE application_name = 'change' AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()[0]
