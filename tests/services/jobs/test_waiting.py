"""On SQLite, a long change has the whole database for longer than a connection will wait."""

import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from rankings import tasks
from rankings.models import Category, Heartbeat, Job
from rankings.queries.jobs.problems import current_problems
from tests.holding import elsewhere, uncommitted

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Others have no time limit.")


def test_jobs_sweeps_and_commands_outlast_it(
    transactional_db, colleges, command, mailoutbox, monkeypatch, caplog
):
    job = Job.objects.create(
        kind="mail", arguments={"to": "a@b.example", "subject": "", "body": ""}
    )
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.01)
    with ExitStack() as long_change:
        long_change.enter_context(uncommitted(lambda: None))
        with (
            elsewhere(lambda: tasks.run(job.pk)),
            elsewhere(tasks.sweep),
            elsewhere(lambda: command("set_category", "--category=schools", "--year-starts=1")),
            long_change,
        ):
            time.sleep(0.3)
    job.refresh_from_db()
    assert (job.state, job.attempts, len(mailoutbox)) == ("done", 1, 1)
    assert (Heartbeat.objects.count(), Category.objects.count()) == (1, 2)
    assert "ERROR" not in caplog.text


@pytest.mark.parametrize(
    ("kind", "state", "jobs"),
    [("staff", "running", "ok"), ("staff", "queued", "stalled"), ("mail", "running", "stalled")],
)
def test_a_sweep_that_waits_for_it_is_no_alarm(db, client, time_machine, kind, state, jobs):
    tasks.sweep()
    Job.objects.create(kind=kind, state=state)
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert client.get("/healthz").json()["jobs"] == jobs
    assert len(current_problems()) == (jobs == "stalled")
