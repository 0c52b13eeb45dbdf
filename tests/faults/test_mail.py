import socket
from datetime import timedelta

import pytest

from rankings.models import Job
from tests.factories import make_user
from tests.faults.scenes import make_elm
from tests.processes.running import wait_for
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", ["embedded", "production"])
def test_a_mail_server_that_never_answers_holds_up_no_refresh(request, kind):
    site, elm = request.getfixturevalue(kind), make_elm()
    mail = {"to": "robin@example.com", "subject": "Hello", "body": "A link"}
    Job.objects.bulk_create(Job(kind="mail", arguments=mail) for _ in range(1000))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        site.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        if kind == "embedded":
            url = site.serve().url
        else:
            url = [site.service(name) for name in ["worker", "scheduler", "web"]][-1].url
        wait_for(Job.objects.filter(kind="mail", state="running").exists, "the first mail")

        assert Visitor(url, make_user()).review(elm, 4).status_code == 302
        refresh = wait_for(Job.objects.filter(kind="refresh", state="done").first, "the refresh")

    # One mail alone waits 10 s.
    assert refresh.finished_at - refresh.queued_at < timedelta(seconds=5)
    assert elm.category.editions.live().get().reviews == 6
