"""Asking for a shared link, deciding that, and ending or hiding a drive of either kind."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models import Drive, Entity, Notice
from rankings.models.drive import FEWEST_REVEALED, LONGEST_DAYS, SHARED_USES, expiry_after
from rankings.queries.invitations.drives import may_end, may_share, shared_links
from rankings.queries.moderation.queue import reviews_seen_by
from rankings.services.catalogue.rereading import reread
from rankings.services.invitations.mailings import drop_finished_letters
from rankings.services.moderation.decisions import hide_reviews, reason_label
from rankings.services.moderation.notices import tell_person
from rankings.services.people.who_may_post import check_may_post
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.site.staff_log import log_action
from rankings.services.validation import refuse_invalid, require_reason
from rankings.services.write_lock import wait_for_writers
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed, Refusal

_MOST_AT_ONCE = 5


def ask_for_link(
    *, user: User, entity: Entity, purpose: str, most_uses: int, last_day: date
) -> Drive:
    """A repeat returns the same link."""
    check_may_post(user)
    _check_bounds(most_uses, last_day)
    spend(Limit.DRIVE, user.pk)
    wish = {
        "purpose": purpose.strip(),
        "most_uses": most_uses,
        "expires_at": expiry_after(last_day),
        "asked_by": user,
    }
    with transaction.atomic():
        wait_for_writers(entity.category)  # A merge or a revocation is done by now.
        entity = reread(entity)
        if not may_share(user, entity):
            raise NotAllowed(_("You do not represent %(name)s.") % {"name": entity})
        if entity.locked:
            raise NotAllowed(_("%(name)s is not taking reviews at the moment.") % {"name": entity})
        current = shared_links().unfinished().filter(entity=entity)
        if earlier := current.filter(**wish).first():
            return earlier
        if current.count() >= _MOST_AT_ONCE:
            raise Refusal(_("There can be %d links at a time. End one first.") % _MOST_AT_ONCE)
        drive = Drive(entity=entity, kind=Drive.Kind.SHARED, **wish)
        refuse_invalid(drive)
        drive.save()
        if user.is_staff:
            log_action(by=user, action="Asked for a shared link", target=drive)
    return drive


@transaction.atomic
def approve_link(*, drive: Drive, by: User) -> None:
    drive = _waiting(drive, by)
    _set_state(drive, Drive.State.OPEN)
    _record(drive, Notice.Kind.LINK_APPROVED, action="Approved a shared link", by=by)


@transaction.atomic
def decline_link(*, drive: Drive, reason: str, by: User) -> None:
    require_reason(reason)
    drive = _waiting(drive, by)
    _set_state(drive, Drive.State.DECLINED, reason)
    _record(drive, Notice.Kind.LINK_DECLINED, action="Declined a shared link", by=by)


@transaction.atomic
def end_drive(*, drive: Drive, by: User, reason: str = "") -> None:
    """Its links stop working, and its reviews stay. One that is over already is left as it is."""
    wait_for_writers(drive.entity.category)
    if not (current := Drive.objects.unfinished().filter(pk=drive.pk).first()):
        return
    if not may_end(by, current):
        raise NotAllowed(
            _("You have claimed %(name)s, so only representatives’ links are yours to end.")
            % {"name": current.entity}
        )
    _set_state(current, Drive.State.ENDED, reason)
    drop_finished_letters()
    if by.is_staff:
        _record(current, Notice.Kind.DRIVE_ENDED, action="Ended a drive", by=by)


def end_links_asked_by(user_id: int, entity_ids: Iterable[int]) -> None:
    """When they cease to represent these. The caller has waited for the writers."""
    links = shared_links().unfinished().filter(asked_by=user_id, entity__in=entity_ids)
    links.update(
        state=Drive.State.ENDED, reason=_("Whoever asked for it is no longer a representative.")
    )


@transaction.atomic
def hide_drive(*, drive: Drive, reason: str, by: User) -> int:
    """End it, and hide all of its reviews that this moderator may see. Returns how many.

    It judges where they came from, so those written or edited since the page was read go too.
    """
    label = reason_label(reason)
    wait_for_writers(drive.entity.category)
    current = Drive.objects.filter(pk=drive.pk).revealed().first()
    if current is None:  # The list of hidden reviews would show which were its own.
        raise Refusal(f"A drive can be hidden only with {FEWEST_REVEALED} or more visible reviews.")
    check_impartial(by, [current.entity_id])
    end_drive(drive=current, by=by, reason=label)
    log_action(by=by, action="Hid a drive", target=current, reason=label)
    return hide_reviews(reviews=reviews_seen_by(by).filter(drive=current), reason=reason, by=by)


def _check_bounds(most_uses: int, last_day: date) -> None:
    if most_uses not in SHARED_USES:
        bounds = {"fewest": SHARED_USES[0], "most": f"{SHARED_USES[-1]:,}"}
        raise Refusal(_("A link is for %(fewest)s to %(most)s people.") % bounds, field="most_uses")
    if not 0 <= (last_day - timezone.localdate()).days <= LONGEST_DAYS:
        raise Refusal(
            _("Choose a last day from today to %d days ahead.") % LONGEST_DAYS, field="last_day"
        )


def _waiting(drive: Drive, by: User) -> Drive:
    wait_for_writers(drive.entity.category)
    current = Drive.objects.waiting().filter(pk=drive.pk).first()
    if current is None:
        raise Refusal("This link has been decided or ended meanwhile, or has expired.")
    check_impartial(by, [current.entity_id])
    return current


def _set_state(drive: Drive, state: Drive.State, reason: str = "") -> None:
    drive.state, drive.reason = state, reason.strip()
    refuse_invalid(drive)
    drive.save(update_fields=["state", "reason"])


def _record(drive: Drive, kind: Notice.Kind, *, action: str, by: User) -> None:
    log_action(by=by, action=action, target=drive, reason=drive.reason)
    if drive.asked_by_id and drive.asked_by_id != by.pk:
        tell_person(drive.asked_by_id, kind, drive.entity, note=drive.reason)
