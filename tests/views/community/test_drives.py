from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image

from rankings.models import Drive
from rankings.services.publishing.live import refresh_live
from tests.drives import invited_write, make_drive
from tests.factories import make_entity, make_representative, make_user
from tests.services.moderating import write


@pytest.fixture
def drive(member, visitor, colleges):
    """As its representative asks for it."""
    elm = make_entity(colleges, "Elm", ratings=[1, 2])
    make_representative(elm, visitor)
    day = timezone.localdate() + timedelta(days=3)
    member.post(f"/drives/of/{elm.pk}/", {"purpose": "Poster", "most_uses": 30, "last_day": day})
    return Drive.objects.get()


def test_a_link_is_approved_used_weighed_and_ended(member, admin_client, drive):
    def queue():
        refresh_live(drive.entity.category)
        return admin_client.get("/staff/moderation/").text

    page = f"/drives/{drive.pk}/"
    assert "Do not share it yet" in member.get(page).text
    assert "Poster" in queue()
    admin_client.post(f"/staff/moderation/drives/{drive.pk}/", {"action": "approve"})
    assert f"http://testserver/invited/{drive.code}/" in member.get(page).text
    assert Image.open(BytesIO(member.get(f"{page}code.png").content)).width > 1000

    invited_write(drive, [5] * 4)
    assert "It has brought" not in member.get(page).text
    assert "came through" not in queue()
    invited_write(drive, [4])
    assert ("5 of them came through" in queue(), "unrelated" in queue()) == (True, False)
    assert "It has brought 5 reviews" in member.get(page).text
    text = admin_client.get("/staff/moderation/drives/").text
    assert "5 reviews average <b>4.80</b>" in text
    assert "2 reviews there average <b>1.50</b>" in text

    write(make_user(date_joined=timezone.now()), drive.entity, 1)
    assert "The rest may be unrelated" in queue()

    ended = member.post(page, {"action": "end"}, follow=True).text
    assert ("/invited/" in ended, "It has brought 5 reviews" in ended) == (False, True)
    labelled = member.get(f"/api/v1/entities/{drive.entity_id}/reviews/?label=invited").json()
    assert [review["label"] for review in labelled["results"]] == ["invited"] * 5


def test_a_representative_ends_a_colleagues_link_but_not_one_from_staff(member, admin_user, drive):
    for asker, may in ((make_representative(drive.entity), True), (admin_user, False)):
        link = make_drive(drive.entity, asked_by=asker)
        assert ("End this link" in member.get(f"/drives/{link.pk}/").text) == may
        answer = member.post(f"/drives/{link.pk}/", {"action": "end"}, follow=True)
        link.refresh_from_db()
        assert (link.is_unfinished, "yours to end" in answer.text) == (not may, not may)


def test_declining_takes_a_reason_which_the_asker_reads(member, admin_client, drive):
    address = f"/staff/moderation/drives/{drive.pk}/"
    assert "Give a reason" in admin_client.post(address, {"action": "decline"}, follow=True).text
    admin_client.post(address, {"action": "decline", "reason": "Far too many"})
    for page in (f"/drives/{drive.pk}/", "/accounts/notices/"):
        assert "Far too many" in member.get(page).text
