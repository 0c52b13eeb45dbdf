"""Whatever a moderator does, what they see does not depend on who wrote an anonymous review.

Each test plays the same requests in worlds that differ only in that, and compares the pages.
"""

import re
from contextlib import contextmanager
from random import Random

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client

from rankings.caching.results import forget_everything
from rankings.models import Review, Suspension
from rankings.queries.moderation.as_shown import version_of
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.moderation.suspensions import suspend_authors
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.writing import delete_own_review
from reviewsite.accounts.roles import EDITOR
from tests.factories import make_entity, make_user
from tests.roles import make_moderator
from tests.services.moderating import write

QUEUE, ADMIN = "/staff/moderation/", "/admin/rankings/review/"
LISTS = [QUEUE, f"{QUEUE}hidden/", f"{QUEUE}suspended/", ADMIN, "/admin/rankings/staffaction/"]

# Who wrote the two anonymous reviews in question.
WORLDS = [
    ("Stranger", "Newcomer"),
    ("Signer", "Signer"),
    ("Masked", "Masked"),
    ("Colleague", "Owner"),
    ("Suspended", "Signer"),
]


@pytest.fixture
def moderator(db, settings, time_machine):
    """An editor as well, who so sees the jobs that send mail."""
    time_machine.move_to("2026-06-01", tick=False)
    settings.HAS_MAIL_SERVER = True
    user = make_moderator()
    user.groups.add(Group.objects.get(name=EDITOR))
    return user


@contextmanager
def world(user):
    """A signed-in client. What it changes is undone, and the next world gets the same numbers."""
    forget_everything()
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
        client = Client()
        client.force_login(user)
        yield client
        transaction.set_rollback(True)


def seen(response):
    text = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)
    return f"{response.status_code} {response.request['PATH_INFO']}\n{text}"


def every_address(category):
    yield from LISTS
    yield from (f"{ADMIN}?{query}" for query in ("status__exact=hidden", "q=Signer", "q=Masked"))
    yield from ("/admin/", "/admin/rankings/job/", "/admin/rankings/entity/")
    yield from (category.get_absolute_url(), "/")
    for entity in category.entities.order_by("pk"):
        yield from (entity.get_absolute_url(), f"/api/v1/entities/{entity.pk}/reviews/")
    for review in Review.objects.filter(anonymous=True).order_by("pk"):
        yield f"{ADMIN}{review.pk}/change/"


def act_at_random(client, random, reviews):
    """Any button of the queue or the admin, on any rows, whether or not a page offers it."""
    action = random.choice(["suspend"] * 3 + ["lift", "restore"] * 2 + ["hide", "approve"])
    if action == "lift":
        listed = re.findall(r'id="suspension-(\d+)"', client.get(LISTS[2]).text)
        rows, shown = random.sample(listed, min(len(listed), random.randint(1, 2))), ""
    else:
        chosen = random.sample(reviews, random.randint(1, 3))
        rows, shown = [review.pk for review in chosen], " ".join(map(version_of, chosen))
    form = {"action": action, "shown": shown, "reason": "spam" * (action != "approve")}
    if action in ("lift", "approve") or random.random() < 0.5:
        return client.post(random.choice(LISTS[:3]), {**form, "selected": rows}, follow=True)
    return client.post(ADMIN, {**form, "_selected_action": rows, "post": "yes"}, follow=True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_no_sequence_of_decisions_tells_the_worlds_apart(seed, colleges, moderator, admin_user):
    names = ["Stranger", "Newcomer", "Signer", "Masked", "Suspended", "Reader"]
    people = {name: make_user(name) for name in names}
    people |= {"Colleague": make_moderator("Colleague"), "Owner": admin_user}
    elm, oak, ash, fir = (make_entity(colleges, ratings=[3]) for _ in range(4))
    secrets = [write(people["Stranger"], entity, 1, anonymous=True) for entity in (elm, oak)]
    others = [write(people[name], ash) for name in ("Suspended", "Signer", "Colleague")]
    others += [write(people["Signer"], fir), write(people["Masked"], fir, anonymous=True)]
    for review in secrets + others:
        report_review(user=people["Reader"], review=review, reason="fake")
    suspend_authors(reviews=people["Suspended"].reviews.all(), reason="abuse", by=moderator)

    def play(authors):
        random = Random(seed)
        with world(moderator) as client:
            for review, author in zip(secrets, authors, strict=True):
                Review.objects.filter(pk=review.pk).update(user=people[author])
            for _ in range(12 * seed):
                yield seen(act_at_random(client, random, secrets + others))
                yield seen(client.get(random.choice(LISTS)))
            refresh_live(colleges)
            yield from (seen(client.get(address)) for address in every_address(colleges))

    first, *rest = (list(play(authors)) for authors in WORLDS)
    for words in ("Suspended the author", "The anonymous author of", "Lifted", "Restored 1"):
        assert any(words in page for page in first), words
    for pages in rest:
        for page, expected in zip(pages, first, strict=True):
            assert page == expected


def test_what_a_superuser_decides_about_the_rest_is_in_no_list_of_a_moderators(
    colleges, moderator, admin_client, visitor
):
    secret, other = (write(visitor, make_entity(colleges), anonymous=True) for _ in range(2))
    signed = write(visitor, make_entity(colleges))
    suspend_authors(reviews=Review.objects.filter(pk=secret.pk), reason="spam", by=moderator)
    with world(moderator) as client:
        for review in (other, signed):
            delete_own_review(user=visitor, entity=review.entity)
        as_if_deleted = [seen(client.get(address)) for address in LISTS]

    with world(moderator) as client:
        form = {"action": "hide_referred", "selected": other.pk, "shown": version_of(other)}
        admin_client.post(f"{QUEUE}superusers/", {**form, "reason": "spam"})
        account = f"/admin/accounts/user/{visitor.pk}/do"
        admin_client.post(f"{account}/suspend/", {"post": "yes", "reason": "spam"})
        admin_client.get(f"{account}/download/")
        assert not Review.objects.visible()
        assert [seen(client.get(address)) for address in LISTS] == as_if_deleted

        form = {"action": "restore", "selected": other.pk, "shown": version_of(other)}
        assert "Restored 0 reviews." in client.post(QUEUE, form, follow=True).text
        form = {"action": "lift", "selected": Suspension.objects.get(is_named=True).pk}
        assert "Lifted 0 suspensions." in client.post(QUEUE, form, follow=True).text


@pytest.mark.parametrize("was_anonymous", [False, True])
@pytest.mark.parametrize("way", ["posted again", "edited", "posted again, then edited"])
def test_a_second_try_that_gains_or_loses_its_name_is_as_if_never_written(
    colleges, moderator, admin_client, admin_user, visitor, was_anonymous, way
):
    elm = make_entity(colleges)
    write(visitor, elm, anonymous=was_anonymous)
    hide_reviews(reviews=Review.objects.all(), reason="spam", by=moderator)
    with world(moderator) as client:
        delete_own_review(user=visitor, entity=elm)
        as_if_deleted = [seen(client.get(address)) for address in LISTS]

    with world(moderator) as client:
        if "again" in way:
            delete_own_review(user=visitor, entity=elm)
        if "then" in way:
            write(visitor, elm, anonymous=was_anonymous)
        again = write(visitor, elm, anonymous=not was_anonymous)
        assert again.status == "held"
        assert [seen(client.get(address)) for address in LISTS] == as_if_deleted

        assert "waits for you" in admin_user.notices.get().text
        assert list(admin_client.get(f"{QUEUE}superusers/").context["page"]) == [again]
        form = {"action": "approve_referred", "selected": again.pk, "shown": version_of(again)}
        admin_client.post(f"{QUEUE}superusers/", form)
        assert list(client.get(ADMIN).context["cl"].result_list) == [Review.objects.visible().get()]
        assert seen(client.get(LISTS[-1])) == as_if_deleted[-1]
