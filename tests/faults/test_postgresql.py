import pytest
from django.db import connection

from rankings.models import Edition, Review
from tests.factories import make_user
from tests.faults.scenes import end_the_year, make_elm, wait_for_live_ranking
from tests.processes.running import wait_for
from tests.processes.servers import pausing_after_insert
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow


def test_a_restart_gives_an_error_page_and_then_everything_goes_on(production, postgresql):
    elm, user = make_elm(), make_user()
    services = [production.service(name) for name in ["worker", "long-worker", "scheduler", "web"]]
    visitor, stranger = Visitor(services[-1].url, user), Visitor(services[-1].url)
    form = visitor.review_form(elm)

    with pausing_after_insert(production.database_url, "rankings_standing") as wait_for_pause:
        end_the_year()
        wait_for_pause()  # So the restart also cuts off a publication.
        connection.close()
        with postgresql.stopped():
            pages = ["/", "/rankings/colleges/", "/admin/", "/accounts/login/"]
            refused = [visitor.send(form, rating=1), *map(visitor.get, pages), stranger.get("/")]
            assert {response.status_code for response in refused} == {503}
            assert all("try again" in response.text.lower() for response in refused)
            assert stranger.get("/healthz").status_code == 503

    assert stranger.get("/healthz").status_code == 200
    assert visitor.send(form, rating=2).status_code == 302
    assert Review.objects.get(user=user).rating == 2
    wait_for(Edition.objects.published().exists, "the publication to be tried again")
    wait_for_live_ranking(elm.category)
    assert Edition.objects.on_record().count() == 1
    assert all(service.is_running for service in services)
