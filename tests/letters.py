"""Personal invitations, and the mails that carry them."""

import re
from datetime import timedelta
from email import message_from_bytes, policy

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from rankings.models import Job
from rankings.models.drive import new_drive_code
from rankings.services.invitations.mailings import start_mailing
from rankings.services.jobs.sweep import sweep
from tests.factories import make_user, run_jobs

CLASS = [f"pupil{number}@school.example" for number in range(20)]


def invite(entity, addresses=CLASS, **fields):
    """For 20 days, so the reminder is due after 7."""
    defaults = {
        "last_day": timezone.localdate() + timedelta(days=20),
        "purpose": "Year 9",
        "code": new_drive_code(),
    }
    by = fields.pop("by", None) or make_user()
    return start_mailing(by=by, entity=entity, addresses=addresses, **defaults | fields)


def work():
    """What the scheduler and a worker would do now."""
    sweep()
    while Job.objects.due().exists():
        run_jobs()


def received(server):
    """The mails since the last call."""
    mails = [message_from_bytes(mail.encode(), policy=policy.default) for mail in server.mails]
    server.mails.clear()
    return mails


def token_in(text):
    return re.search(r"/invited/([\w-]+)/", text)[1]


def everything_stored():
    """Every row of every table, and what the sessions hold, as text."""
    rows = [session.get_decoded() for session in Session.objects.all()]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return str(rows)
