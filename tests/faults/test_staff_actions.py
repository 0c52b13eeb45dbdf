import time

import pytest
from django.db import transaction

from rankings.long_actions.catalogue import DeleteEntities
from rankings.models import Review
from tests.factories import make_user
from tests.faults.rush import REVIEWERS, WORDS, Rush
from tests.faults.scenes import make_elm

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", ["embedded", "production"])
def test_a_long_staff_action_holds_up_only_its_own_writers(request, kind):
    site = request.getfixturevalue(kind)
    elm, other = make_elm(), make_elm("schools")
    oak = elm.category.entities.get(name="Oak")
    owner = make_user(is_staff=True, is_superuser=True)
    server = site.serve() if kind == "embedded" else site.service("web")
    rush = Rush(server.url, held=elm, other=other)

    with transaction.atomic():  # As its job does it, but for as long as a million reviews take.
        DeleteEntities(by=owner, ids=[oak.pk]).perform()
        with rush.going_on():
            time.sleep(4)

    served = {"health": 200, "ranking": 200, "entity": 200}
    if kind == "production":
        served["elsewhere"] = 302
    for who, status in served.items():
        assert rush.statuses(who) == {status}
        # A test beside this one can stall the machine once. benchmarks/ measures the worst time.
        _slowest, *others = rush.times(who)
        assert len(others) >= 4
        assert others[0] < 1
    refused = [answer for answer, _ in rush.answers["waiting"]]
    assert len(refused) >= REVIEWERS
    assert {(each.status_code, each.headers["Retry-After"]) for each in refused} == {(503, "10")}
    assert all(WORDS in each.text for each in refused)
    assert rush.times("waiting")[0] < 5
    assert not Review.objects.filter(text=WORDS).exists()

    assert rush.reviewers[0].send(rush.forms[0], rating=2, text=WORDS).status_code == 302
    assert "ERROR" not in site.output
