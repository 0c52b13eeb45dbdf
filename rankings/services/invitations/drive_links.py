"""Redeeming an invitation."""

from django.db.models import F
from django.utils.translation import gettext as _

from rankings.models import Drive, Entity, Letter
from rankings.queries.invitations.drive_links import DriveLink, find_link, has_used
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


def redeem(token: str, *, user: User, entity: Entity) -> Drive:
    """Call it in the transaction that adds the review, so that neither is saved alone.

    A person takes one use of a drive, however often they delete their review and write again.
    """
    link = find_link(token)
    if link is None or link.drive.entity_id != entity.pk:
        raise _refusal(_("This is no invitation to review %(name)s.") % {"name": entity})
    if obstacle := link.obstacle(user):
        raise _refusal(obstacle)
    if not has_used(user, link.drive):
        if not _take_use(link):
            raise _refusal(link.used_up)
        link.drive.used_by.add(user)
    return link.drive


def _take_use(link: DriveLink) -> bool:
    # Two people may race for the last use; only the one who changes the row has it.
    if link.letter_id:
        unused = Letter.objects.filter(pk=link.letter_id, is_used=False)
        return unused.drop_addresses(is_used=True) > 0
    unspent = Drive.objects.running().filter(pk=link.drive.pk, uses__lt=F("most_uses"))
    return unspent.update(uses=F("uses") + 1) > 0


def _refusal(cause: str) -> Refusal:
    advice = _("Your review is not saved yet. You can post it without an invitation.")
    return Refusal(f"{cause} {advice}", field="invitation")
