"""Drives, and reviews that come through them."""

from datetime import timedelta

from django.utils import timezone

from rankings.models import Drive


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
