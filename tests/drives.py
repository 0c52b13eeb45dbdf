"""Drives, and reviews that come through them."""

from datetime import timedelta

from django.utils import timezone

from rankings.models import Drive
from tests.factories import make_user
from tests.services.moderating import write


def make_drive(entity, **fields):
    """A shared link that has been approved."""
    defaults = {
        "kind": Drive.Kind.SHARED,
        "state": Drive.State.OPEN,
        "purpose": "Spring newsletter",
        "most_uses": 30,
        "expires_at": timezone.now() + timedelta(days=30),
    }
    return Drive.objects.create(entity=entity, **defaults | fields)


def invited_write(drive, ratings, **content):
    """A new account for each rating, through a shared link."""
    return [
        write(
            make_user(date_joined=timezone.now()),
            drive.entity,
            rating,
            invitation=drive.code,
            **content,
        )
        for rating in ratings
    ]
