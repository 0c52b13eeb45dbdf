"""A person claims an entity, and staff approve, decline or revoke that."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models import CategoryState, Claim, Entity, Notice
from rankings.services.catalogue.rereading import reread
from rankings.services.invitations.drives import end_links_asked_by
from rankings.services.moderation.notices import tell_person
from rankings.services.moderation.replies import hold_replies_of
from rankings.services.people.who_may_post import check_may_post
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.reviews.votes import withdraw_votes
from rankings.services.row_locks import lock_together
from rankings.services.site.staff_log import log_action
from rankings.services.validation import refuse_invalid, require_reason
from rankings.services.write_lock import begin_page_change, wait_for_writers
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed, Refusal

# For each decision: what the claim must be, what its person is told, and the log's verb.
_DECISIONS = {
    Claim.Status.APPROVED: (Claim.Status.WAITING, Notice.Kind.CLAIM_APPROVED, "Approved"),
    Claim.Status.DECLINED: (Claim.Status.WAITING, Notice.Kind.CLAIM_DECLINED, "Declined"),
    Claim.Status.REVOKED: (Claim.Status.APPROVED, Notice.Kind.CLAIM_REVOKED, "Revoked"),
}


def claim_entity(*, user: User, entity: Entity, statement: str) -> Claim:
    """A repeat returns the open claim. A refusal leaves no trace, which would tell of a review."""
    check_may_post(user)
    spend(Limit.CLAIM, user.pk)
    with transaction.atomic():
        # A review or a vote of theirs is then saved already, or will see the claim.
        lock_together(
            User.objects.filter(pk=user.pk), CategoryState.objects.filter(pk=entity.category_id)
        )
        entity = reread(entity)
        if earlier := user.claims.open().filter(entity=entity).first():
            return earlier
        if user.reviews.filter(entity=entity).exists():
            raise NotAllowed(_("Delete your review of %(name)s first.") % {"name": entity})
        claim = Claim(entity=entity, user=user, statement=statement.strip())
        refuse_invalid(claim)
        claim.save()
        withdraw_votes(user, entity=entity)
    return claim


@transaction.atomic
def withdraw_claim(*, user: User, entity: Entity) -> bool:
    """Take back a claim that waits, or step down. Says whether there was one."""
    wait_for_writers(entity.category)
    claim = user.claims.open().filter(entity=reread(entity)).first()
    if claim:
        _set_status(claim, Claim.Status.WITHDRAWN)
    return claim is not None


@transaction.atomic
def decide_claim(*, claim: Claim, status: Claim.Status, reason: str = "", by: User) -> None:
    """Approve, decline or revoke it. Its person reads the reason."""
    required, kind, verb = _DECISIONS[status]
    if claim.user_id == by.pk:
        raise NotAllowed("This is your own claim, so a colleague must decide it.")
    if status != Claim.Status.APPROVED:
        require_reason(reason)
    wait_for_writers(claim.entity.category)
    current = Claim.objects.filter(pk=claim.pk, status=required).first()
    if current is None:
        raise Refusal("This claim has been decided or withdrawn meanwhile.")
    check_impartial(by, [current.entity_id])
    _set_status(current, status, reason.strip())
    if status == Claim.Status.REVOKED:
        hold_replies_of(current)
    tell_person(current.user_id, kind, current.entity, note=current.reason)
    log_action(by=by, action=f"{verb} a claim", target=current, reason=current.reason)


def _set_status(claim: Claim, status: Claim.Status, reason: str = "") -> None:
    if Claim.Status.APPROVED in (claim.status, status):
        begin_page_change(claim.entity.category_id)  # Its page says whether it is claimed.
    if claim.status == Claim.Status.APPROVED:
        end_links_asked_by(claim.user_id, [claim.entity_id])
    claim.status, claim.reason, claim.decided_at = status, reason, timezone.now()
    refuse_invalid(claim)
    claim.save(update_fields=["status", "reason", "decided_at"])
