"""What holds for the whole panel."""

import re
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.models import Job
from rankings.services.publishing.editions import publish_year
from rankings.services.reviews.writing import save_review
from reviewsite.accounts.roles import EDITOR, MODERATOR
from tests.factories import make_entity, make_user
from tests.lists import make_list

ACTIONS = {
    "category": {"publish": EDITOR, "delete_selected": None},
    "edition": {"correct": EDITOR, "withdraw": EDITOR},
    "job": {"retry": EDITOR},
    "entity": {"lock": "both", "close": "both", "merge": "both", "delete_selected": None},
    "review": {"hide": MODERATOR, "suspend": MODERATOR, "delete_selected": None},
}


def fill(category, name="Elm", year=2020):
    entity = make_entity(category, name, ratings=[4])
    ranked_list = make_list(category, {"reviews": 100}, name=name, reason=f"Of {year}.")
    publish_year(category=category, ranked_list=ranked_list, year=year)
    return {
        "category": category,
        "entity": entity,
        "review": save_review(user=make_user(), entity=entity, rating=2, title=name, text=name)[0],
        "edition": publish_year(category=category, year=year),
        "job": Job.objects.create(kind="yearly", category=category, state="failed", error=name),
    }


@pytest.mark.parametrize("role", [MODERATOR, EDITOR])
def test_each_role_has_its_own_actions_and_no_others(client_of, colleges, role):
    client, rows = client_of(role), fill(colleges)
    for model, actions in ACTIONS.items():
        for action, holder in actions.items():
            response = client.get(f"/admin/rankings/{model}/{rows[model].pk}/do/{action}/")
            assert (response.status_code != 403) == (holder in (role, "both")), (model, action)


def test_an_action_that_was_not_offered_does_nothing(act, client_of, colleges):
    edition = fill(colleges)["edition"]
    act("publish", [colleges], client=client_of(MODERATOR), years=[2021])
    assert list(colleges.editions.published()) == [edition]


def test_every_link_leads_to_a_page_that_keeps_text_as_text(admin_client, colleges):
    fill(colleges, "<b>Elm</b>")
    seen, waiting = set(), {"/admin/"}
    while waiting:
        seen.add(address := waiting.pop())
        page = admin_client.get(address, follow=True)
        assert page.status_code == 200, address
        assert not re.search(r"<b>Elm|<style|\sstyle=", page.text), address
        waiting |= set(re.findall(r'href="(/admin/rankings/[^"?]*)["?]', page.text)) - seen
    assert len(seen) > 30


@pytest.mark.parametrize("value", ["9" * 30, "\0", "x", ""])
def test_a_mistyped_address_is_no_server_error(admin_client, colleges, value):
    fill(colleges)
    for address in [
        *(f"review/?{name}=" for name in ("q", "p", "entity", "year", "status__exact")),
        *(f"entity/?{name}=" for name in ("q", "state", "category__id__exact")),
        *("edition/?year=", "edition/?ranked_list__id__exact=", "rankedlist/add/?category="),
        *("job/?kind__exact=", "methodology/add/?category="),
    ]:
        assert admin_client.get(f"/admin/rankings/{address}{quote(value)}").status_code < 500


@pytest.mark.parametrize(
    "model", ["entity", "review", "edition", "methodology", "job", "rankedlist", "recipe"]
)
def test_a_longer_list_takes_no_more_queries(admin_client, colleges, model):
    counts = []
    for year in (2020, 2021, 2022):
        fill(colleges, year=year)
        if model in ("rankedlist", "job"):
            make_list(colleges, {"reviews": 100}, f"of-{year}")
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(f"/admin/rankings/{model}/").status_code == 200
        counts.append(len(queries))
    assert counts[2] <= counts[1]
