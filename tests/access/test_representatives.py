"""No representative can edit, hide, delay or reweigh a review, through any address."""

import pytest
from django.contrib.auth.models import Permission
from django.db import connection, reset_queries, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rankings import models
from rankings.queries.moderation.as_shown import current_versions
from rankings.services.moderation.screening import hold
from tests.access import world
from tests.access.rules import RULES
from tests.api.calls import caller
from tests.factories import add_reviews, make_representative, make_user
from tests.roles import make_moderator

_DECISIONS = ("approve", "approve_flagged", "hide", "hide_referred", "restore", "suspend", "lift")
_ACTIONS = {
    "review": ("hide", "restore", "suspend", "delete_selected"),
    "entity": ("lock", "close", "merge", "delete_selected"),
}
_BODIES = ({}, {"rating": 1}, {"text": "Ours."}, {"reason": "spam"}, {"closed_since": 2020})
_WATCHED = (
    *("Review", "Answer", "Tally", "Vote", "Flag", "Screening", "Suspension"),
    *("Methodology", "Recipe", "Question", "FactValue", "Import"),
)


def state():
    """Everything that decides what a review says, whether it is shown, and what it weighs."""
    entities = models.Entity.objects.values_list("pk", "locked", "closed_since", "merged_into")
    editions = models.Edition.objects.values_list("pk", "withdrawn_at")
    tables = [getattr(models, name).objects.values_list() for name in _WATCHED]
    return [set(map(repr, rows)) for rows in (entities, editions, *tables)]


def attempts(ids):
    """Every address, and every action of the admin, with what its form or body could hold."""
    reviews, entities = models.Review.objects.all(), [ids["entity"], ids["hidden_at"]]
    form = {
        "selected": [review.pk for review in reviews],
        "shown": " ".join(current_versions(reviews).values()),
        **{"reason": "spam", "post": "yes", "rating": 1, "text": "Ours.", "helpful": "yes"},
        **{"name": "Elm", "locked": "on", "year": 2020, "keep": ids["entity"], "prior_weight": 99},
    }
    for address in (rule.format(**ids) for rule in RULES):
        if address.startswith("/api/"):
            for method in ("post", "put", "patch", "delete"):
                yield from ((method, address, body) for body in _BODIES)
        elif address.startswith("/staff/moderation/"):
            yield from (("post", address, form | {"action": action}) for action in _DECISIONS)
        else:
            yield "post", address, form
    for model, chosen in (("review", form["selected"]), ("entity", entities)):
        for action in _ACTIONS[model]:
            data = form | {"action": action, "_selected_action": chosen}
            yield "post", f"/admin/rankings/{model}/", data


def writes(statement):
    return not statement["sql"].startswith(("SELECT", "SAVEPOINT", "RELEASE"))


def effective(user, attempted):
    """The addresses at which something changed."""
    page, api, before, found = Client(), caller(user, for_staff=user.is_staff), state(), set()
    page.force_login(user)
    cookies, no_such_method = page.cookies.output(header="", attrs=["none"], sep=";"), set()
    for method, address, data in attempted:
        reset_queries()
        if (method, address) in no_such_method:
            continue
        with transaction.atomic(), CaptureQueriesContext(connection) as statements:
            if address.startswith("/api/"):
                response = getattr(api, method)(address, data, format="json")
            else:
                response = page.post(address, data, headers={"Cookie": cookies})
            if response.status_code == 405:
                no_such_method.add((method, address))
            elif any(map(writes, statements)) and state() != before:
                found.add(address)
            transaction.set_rollback(True)
    assert (
        page.get("/accounts/", headers={"Cookie": cookies}).status_code == 200
    )  # Still signed in.
    return found


@pytest.fixture
def ids(colleges):
    ids = world.build(colleges)[1]
    hold(models.Review.objects.filter(entity=ids["entity"], rating=4), models.Screening.Hold.BURST)
    add_reviews(models.Entity.objects.get(pk=ids["entity"]), [1] * 5, drive_id=ids["drive"])
    return ids


def test_not_even_a_representative_with_every_permission_changes_anything(ids):
    head = make_user(is_staff=True)
    head.user_permissions.set(Permission.objects.all())
    for entity in models.Entity.objects.all():
        make_representative(entity, head)
    assert effective(head, attempts(ids)) == set()


def test_the_same_attempts_work_for_a_moderator_without_a_claim(ids):
    addresses = {
        *("/staff/moderation/", "/admin/rankings/review/", "/admin/rankings/entity/"),
        *(f"/reviews/write/{ids['hidden_at']}/", f"/reviews/vote/{ids['review']}/"),
        *(f"/api/v1/entities/{ids['entity']}/my-review/", f"/api/v1/reviews/{ids['review']}/vote/"),
        *("/api/v1/categories/colleges/entities/elm/", f"/staff/moderation/drives/{ids['drive']}/"),
    }
    some = [attempt for attempt in attempts(ids) if attempt[1] in addresses]
    assert effective(make_moderator(), some) == addresses


def test_a_representative_who_moderates_sees_no_more_of_its_reviews_than_the_public(ids, client):
    client.force_login(make_moderator())
    addresses = [
        *("/staff/moderation/", "/staff/moderation/hidden/", "/admin/rankings/review/"),
        f"/admin/rankings/review/{ids['review']}/change/",
        f"/staff/moderation/bursts/{ids['entity']}/",
    ]

    def telling():
        pages = [client.get(address).text for address in addresses]
        return ["Words that" in page or "from new accounts" in page for page in pages]

    assert all(telling())
    head = make_moderator()
    for entity in models.Entity.objects.all():
        make_representative(entity, head)
    client.force_login(head)
    assert not any(telling())
