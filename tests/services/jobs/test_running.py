from contextlib import closing
from datetime import timedelta
from threading import Thread
from unittest.mock import Mock

import pytest
from django.db import connection
from django.utils import timezone

from rankings.models import Category, Job
from rankings.services.jobs.running import enqueue, retry_job, run_job
from rankings.services.jobs.sweep import sweep
from reviewsite.celery import app, create_app
from reviewsite.refusals import Refusal


@pytest.fixture
def job(db):
    return enqueue(Job.Kind.PUBLISH)


def run(job, handler):
    run_job(job.pk, {job.kind: handler})
    job.refresh_from_db()


def test_a_message_delivered_twice_runs_the_job_once(job):
    handler = Mock(return_value="Did it.")
    run(job, handler)
    run(job, handler)
    assert (handler.call_count, job.state, job.result) == (1, "done", "Did it.")


def test_a_job_left_running_by_a_dead_worker_is_run_again(job):
    Job.objects.update(state=Job.State.RUNNING, attempts=1)
    run(job, Mock(return_value=""))
    assert (job.state, job.attempts) == ("done", 2)


def test_a_job_that_kills_its_worker_every_time_is_given_up(job):
    Job.objects.update(state=Job.State.RUNNING, attempts=6)
    handler = Mock()
    run(job, handler)
    assert (handler.call_count, job.state) == (0, "failed")


def test_an_error_is_retried_after_a_pause_and_then_kept(job, time_machine):
    time_machine.move_to(timezone.now())
    handler = Mock(side_effect=ValueError("No luck"))
    run(job, handler)
    run(job, handler)
    assert (handler.call_count, job.state) == (1, "queued")
    for _ in range(8):
        time_machine.shift(timedelta(hours=2))
        run(job, handler)
    assert (handler.call_count, job.state, job.error) == (6, "failed", "ValueError: No luck")


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_missing_row_is_an_error_unless_the_job_went_with_it(job, caplog, is_deleted):
    def find_nothing(job):
        if is_deleted:
            Job.objects.all().delete()
        raise Category.DoesNotExist

    run_job(job.pk, {job.kind: find_nothing})
    assert ("failed" in caplog.text) != is_deleted


def test_a_refusal_is_final_until_staff_retry_it(job):
    run(job, Mock(side_effect=Refusal("Not like that.")))
    assert (job.state, job.error) == ("failed", "Not like that.")
    retry_job(job)
    run(job, Mock(return_value=""))
    assert (job.state, job.error) == ("done", "")


def test_a_broken_queue_does_not_fail_the_caller(
    db, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(app, "send_task", send := Mock(side_effect=ConnectionError))
    with django_capture_on_commit_callbacks(execute=True):
        enqueue(Job.Kind.PUBLISH)
    assert (send.call_count, Job.objects.get().state) == (1, "queued")


def test_no_worker_waits_for_a_jobs_lock_and_its_holder_wakes_the_next(
    transactional_db, monkeypatch
):
    first, second, _third = Job.objects.bulk_create(Job(kind="mail") for _ in range(3))
    monkeypatch.setattr("rankings.services.jobs.running.wake", wake := Mock())

    def other_worker():
        with closing(connection):
            run(second, Mock(return_value=""))

    def send(_):
        (thread := Thread(target=other_worker)).start()
        thread.join(5)
        return "It waited." if thread.is_alive() else "It was free."

    run(first, send)
    assert (first.result, second.state, second.attempts) == ("It was free.", "queued", 0)
    wake.assert_called_once_with(second)


def test_a_batch_of_mail_puts_one_message_in_the_queue(
    db, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr("rankings.services.jobs.running.wake", wake := Mock())
    with django_capture_on_commit_callbacks(execute=True):
        first, *_ = [enqueue(Job.Kind.MAIL) for _ in range(3)]
    wake.assert_called_once_with(first)


def test_the_sweep_finds_a_lost_refresh_behind_any_amount_of_mail(colleges, monkeypatch):
    Job.objects.all().delete()
    Job.objects.bulk_create(Job(kind="mail") for _ in range(600))
    Job.objects.create(kind="refresh", category=colleges)
    monkeypatch.setattr(app, "send_task", send := Mock())
    sweep()
    woken = [Job.objects.get(pk=call.args[1][0]).kind for call in send.call_args_list]
    assert sorted(woken) == ["mail", "refresh"]


def test_the_scheduler_keeps_a_clock_that_never_goes_back(settings):
    settings.TIME_ZONE = "America/Chicago"
    assert create_app(set_as_current=False).now().utcoffset() == timedelta(0)
