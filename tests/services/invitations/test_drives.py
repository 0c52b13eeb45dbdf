from datetime import UTC, date, datetime

import pytest

from rankings.models import Drive, Review, Screening, StaffAction
from rankings.queries.invitations.drives import Turnout, with_turnouts
from rankings.services.invitations.drives import approve_link, ask_for_link, end_drive, hide_drive
from rankings.services.moderation.screening import set_status
from rankings.services.people.accounts import delete_account
from rankings.services.representatives.claims import decide_claim, withdraw_claim
from reviewsite.refusals import NotAllowed, Refusal
from tests.drives import invited_write, make_drive
from tests.factories import make_entity, make_representative, make_user
from tests.roles import make_moderator
from tests.services.moderating import counted, notices


@pytest.fixture
def elm(colleges, time_machine):
    time_machine.move_to(datetime(2030, 6, 1, 12, tzinfo=UTC))
    return make_entity(colleges, "Elm", ratings=[1, 2])


@pytest.fixture
def head(elm):
    """A representative, who is a moderator too."""
    return make_representative(elm, make_moderator())


def ask(user, entity, **changes):
    wish = {"purpose": "Poster", "most_uses": 30, "last_day": date(2030, 6, 2)}
    return ask_for_link(user=user, entity=entity, **wish | changes)


def test_a_link_works_from_its_approval_to_the_end_of_its_last_day(
    elm, head, admin_user, time_machine
):
    drive = ask(head, elm)
    assert ask(head, elm) == drive
    with pytest.raises(NotAllowed, match="a colleague"):
        approve_link(drive=drive, by=head)
    approve_link(drive=drive, by=admin_user)
    assert notices(head) == ["link_approved"]
    time_machine.move_to(datetime(2030, 6, 2, 23, 59, tzinfo=UTC))
    invited_write(drive, [5])
    time_machine.move_to(datetime(2030, 6, 3, tzinfo=UTC))
    with pytest.raises(Refusal, match="expired"):
        invited_write(drive, [5])


def test_who_may_ask_and_for_how_much(elm, head):
    with pytest.raises(NotAllowed):
        ask(make_user(), elm)
    for wrong in (9, 5001):
        with pytest.raises(Refusal, match="10 to 5,000 people"):
            ask(head, elm, most_uses=wrong)
    for day in (date(2030, 5, 31), date(2030, 11, 29)):
        with pytest.raises(Refusal, match="today to 180 days"):
            ask(head, elm, last_day=day)
    with pytest.raises(Refusal, match="5 links at a time"):
        [ask(head, elm, most_uses=uses) for uses in range(10, 16)]
    assert Drive.objects.count() == 5


def test_a_link_that_was_ended_cannot_be_approved(elm, head, admin_user):
    end_drive(drive=(drive := ask(head, elm)), by=head)
    with pytest.raises(Refusal, match="meanwhile"):
        approve_link(drive=drive, by=admin_user)


@pytest.mark.parametrize("how", ["revoked", "stepped down", "deleted"])
def test_a_representatives_links_end_with_their_claim(elm, head, admin_user, how):
    invited_write(make_drive(elm, asked_by=head), [5])
    ask(head, elm)
    others = make_drive(elm, asked_by=admin_user)
    if how == "revoked":
        decide_claim(claim=head.claims.get(), status="revoked", reason="Left", by=admin_user)
    elif how == "stepped down":
        withdraw_claim(user=head, entity=elm)
    else:
        delete_account(user=head)
    assert list(Drive.objects.unfinished()) == [others]
    assert counted(elm) == [1, 2, 5]


def test_a_drive_shows_its_mean_and_can_be_hidden_from_its_fifth_review(elm, head):
    drive, moderator = make_drive(elm), make_moderator()
    invited_write(drive, [5] * 4)
    assert with_turnouts([drive]) == [(drive, None)]
    with pytest.raises(Refusal, match="5 or more"):
        hide_drive(drive=drive, reason="fake", by=moderator)

    [secret] = invited_write(drive, [1])
    set_status(Review.objects.filter(pk=secret.pk), "held", hold="resubmitted", for_superusers=True)
    invited_write(drive, [4])
    assert with_turnouts([drive]) == [(drive, Turnout(5, 4.8, 2, 1.5))]

    with pytest.raises(NotAllowed):
        hide_drive(drive=drive, reason="fake", by=head)
    assert hide_drive(drive=drive, reason="fake", by=moderator) == 5
    assert counted(elm) == [1, 2]
    assert Screening.objects.get(review=secret).hold == "resubmitted"
    assert not Drive.objects.running().exists()
    assert StaffAction.objects.filter(action="Hid a drive").count() == 1
