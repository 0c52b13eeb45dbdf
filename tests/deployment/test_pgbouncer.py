from contextlib import closing

import pytest
from django.db import connection

from rankings.models import Edition, Import
from rankings.services.locks import is_held
from tests.factories import make_user
from tests.faults.scenes import end_the_year, make_elm, wait_for_live_ranking
from tests.processes.running import wait_for
from tests.processes.servers import PgBouncer, pausing_after_insert
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow


def pooled_url(pooler):
    return pooler.url(connection.settings_dict["NAME"])


def test_the_site_works_through_session_pooling_and_a_lock_dies_with_its_worker(
    production, postgresql, monkeypatch
):
    elm, direct = make_elm(), production.database_url
    lock = f"job-yearly-{elm.category_id}"
    with closing(PgBouncer(postgresql, mode="session")) as pooler, monkeypatch.context() as patch:
        patch.setitem(production.environment, "DATABASE_URL", pooled_url(pooler))
        end_the_year()
        with pausing_after_insert(direct, "rankings_standing") as wait_for_pause:
            names = ["long-worker", "worker", "scheduler", "web"]
            doomed, *_, web = map(production.service, names)
            wait_for_pause()
            wait_for(lambda: is_held(lock), "the publication")
            doomed.stop()
        wait_for(lambda: not is_held(lock), "the dead worker's lock to go")
        production.service("long-worker")

        staff = Visitor(web.url, make_user(is_staff=True, is_superuser=True))
        for rating in [1, 2, 3, 4, 5] * 6:  # Often enough for every thread to use its connection.
            assert staff.review(elm, rating).status_code == 302
        staff.import_reviews("colleges", "entity,rating\nOak,1\n")
        wait_for(Import.objects.filter(state="loaded").exists, "the import")
        wait_for(Edition.objects.published().exists, "the second attempt to publish")
        wait_for_live_ranking(elm.category)

        assert production.command("verify").startswith("No differences.")
        assert "Traceback" not in production.output


def test_transaction_pooling_is_refused_in_one_line(production, postgresql):
    with closing(PgBouncer(postgresql, mode="transaction")) as pooler:
        production.command("migrate", DATABASE_URL=pooled_url(pooler))
        result = production.run(*production.command_of("web", 0), DATABASE_URL=pooled_url(pooler))
    assert result.returncode == 1
    assert "pool_mode = session" in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr


def test_the_server_is_asked_to_notice_a_machine_that_has_gone(production):
    show = (
        "from django.db import connection;"
        "print(*connection.cursor().execute('SHOW tcp_keepalives_idle').fetchone())"
    )
    assert production.command("shell", "--no-imports", "--command", show) == "30\n"
