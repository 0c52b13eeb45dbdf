"""What the token in an invitation's link stands for, and whether it can still be used."""

import re
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from rankings.models import Drive, Letter
from rankings.models.token import digest_of
from reviewsite.accounts.models import User

TOKEN = re.compile(r"[A-Za-z0-9_-]{1,100}")


@dataclass(frozen=True)
class DriveLink:
    token: str
    drive: Drive
    is_used_up: bool
    letter_id: int | None = None  # Of a personal link.

    def obstacle(self, user: User | AnonymousUser) -> str:
        """Why this person cannot review through it. Empty if they can."""
        drive = self.drive
        if drive.state == Drive.State.DECLINED:
            return _("This invitation was not approved.")
        if drive.state == Drive.State.ENDED:
            return _("This invitation has been withdrawn.")
        if drive.has_expired:
            return _("This invitation has expired.")
        if drive.state == Drive.State.ASKED:
            return _("This invitation is not approved yet.")
        if self.is_used_up and not has_used(user, drive):
            return self.used_up
        return ""

    @property
    def used_up(self) -> str:
        if self.letter_id:
            return _("This personal link has been used already.")
        return _("This invitation has been used up.")


def find_link(token: str) -> DriveLink | None:
    if not TOKEN.fullmatch(token):
        return None
    if drive := Drive.objects.filter(kind=Drive.Kind.SHARED, code=token.lower()).first():
        return DriveLink(token, drive, drive.is_used_up)
    letters = Letter.objects.filter(tokens__digest=digest_of(token))
    if letter := letters.select_related("drive").first():
        return DriveLink(token, letter.drive, letter.is_used, letter.pk)
    return None


def has_used(user: User | AnonymousUser, drive: Drive) -> bool:
    return user.is_authenticated and drive.used_by.contains(user)
