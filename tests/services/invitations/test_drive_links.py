from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rankings.models import Drive, Review
from rankings.queries.moderation.queue import flagged_reviews
from rankings.services.catalogue.merging import merge_entities
from rankings.services.invitations import drive_links
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.writing import delete_own_review
from reviewsite.refusals import Refusal
from tests.drives import invited_write, make_drive
from tests.factories import make_entity, make_user
from tests.services.moderating import counted, newcomers_write, write


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm")


def uses(drive):
    return Drive.objects.get(pk=drive.pk).uses


def test_invited_reviews_neither_start_a_burst_nor_join_one(elm):
    drive = make_drive(elm)
    invited_write(drive, [5] * 10)
    newcomers_write(elm, 9, rating=1)
    assert counted(elm) == [1] * 9 + [5] * 10
    newcomers_write(elm, 1, rating=1)
    invited_write(drive, [5])
    assert counted(elm) == [5] * 11


@pytest.mark.parametrize(("kind", "flagged"), [("shared", 3), ("personal", 0)])
def test_only_a_shared_link_can_be_a_campaign(colleges, elm, kind, flagged):
    refresh_live(colleges)
    invited_write(make_drive(elm), [5, 5, 5])
    Drive.objects.update(kind=kind)
    refresh_live(colleges)
    assert flagged_reviews().count() == flagged


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"state": "asked"}, "not approved yet"),
        ({"state": "declined"}, "was not approved"),
        ({"state": "ended"}, "withdrawn"),
        ({"expires_at": timezone.now() - timedelta(days=9999)}, "expired"),
        ({"uses": 30}, "used up"),
        ({"kind": "personal"}, "no invitation to review Elm"),
    ],
)
def test_a_link_that_does_not_work_says_why(elm, fields, cause):
    with pytest.raises(Refusal, match=cause):
        invited_write(make_drive(elm, **fields), [5])
    assert not Review.objects.exists()


def test_the_last_use_goes_to_one_of_two_who_both_saw_it_free(elm, monkeypatch):
    drive = make_drive(elm, most_uses=1)
    seen = drive_links.find_link(drive.code)
    monkeypatch.setattr(drive_links, "find_link", lambda token: seen)
    with pytest.raises(Refusal, match="used up"):
        invited_write(drive, [5, 4])
    assert counted(elm) == [5]


def test_a_link_is_for_one_entity_and_follows_its_merge(colleges, elm, visitor):
    oak, drive = make_entity(colleges, "Oak"), make_drive(elm)
    with pytest.raises(Refusal, match="no invitation to review Oak"):
        write(visitor, oak, invitation=drive.code)
    merge_entities(keep=oak, duplicates=[elm], by=None)
    assert write(visitor, elm, invitation=drive.code).drive == drive


def test_an_edit_takes_no_use_and_no_label(elm, visitor):
    drive = make_drive(elm)
    write(visitor, elm)
    assert write(visitor, elm, 1, invitation=drive.code).drive is None
    assert uses(drive) == 0


def test_writing_again_takes_no_second_use_and_is_held_after_a_hiding(elm, visitor):
    drive = make_drive(elm, most_uses=1)
    write(visitor, elm, invitation=drive.code)
    delete_own_review(user=visitor, entity=elm)
    again = write(visitor, elm, invitation=drive.code)
    assert (again.drive, again.status, uses(drive)) == (drive, "visible", 1)

    hide_reviews(reviews=Review.objects.all(), reason="spam", by=None)
    delete_own_review(user=visitor, entity=elm)
    assert write(visitor, elm, invitation=drive.code).status == "held"


def test_a_review_without_an_invitation_asks_about_no_drive(elm):
    make_drive(elm)
    user = make_user()
    with CaptureQueriesContext(connection) as queries:
        write(user, elm)
    assert not [query for query in queries if "rankings_drive" in query["sql"]]
