"""Imposing and lifting one suspension. Callers are in a transaction, after `stop_writers`.

Nothing that a moderator can see may depend on who wrote an anonymous review. So such a review is
touched only by its own suspension, and each step sends one notice, whatever the account's state.
"""

from django.db.models import Exists, OuterRef

from rankings.models import Notice, Report, Review, Suspension
from rankings.models.review import ReviewQuerySet
from rankings.services.moderation.decisions import close_reports, show
from rankings.services.moderation.notices import send_notices
from rankings.services.moderation.replies import (
    hide_replies_with_account,
    show_replies_with_account,
)
from rankings.services.moderation.screening import begin_batches, set_status
from rankings.services.people.tokens import revoke_all_tokens
from reviewsite.accounts.models import User


def impose(suspension: Suspension) -> None:
    """Save it, unless the same one exists, and hide what it covers."""
    user = suspension.user
    same = user.suspensions.filter(
        is_named=suspension.is_named, for_superusers=suspension.for_superusers
    )
    if not (same if suspension.is_named else same.filter(review=suspension.review)).exists():
        suspension.save()
        others = user.reviews.filter(referrals=None).exclude(pk__in=covered(suspension))
        suspension.referred.set(others.exclude(status=Review.Status.HIDDEN).only("pk"))
        if suspension.locks_account:
            revoke_all_tokens(user)
            update_lock(user)
        _announce(suspension)
    secrecy = {"for_superusers": True} if suspension.for_superusers else {}
    for batch in begin_batches(covered(suspension).exclude(status=Review.Status.HIDDEN)):
        set_status(batch, Review.Status.HIDDEN, with_account=True, **secrecy)
        close_reports(batch, Report.Outcome.HIDDEN)
    if suspension.is_named:  # Replies that went with an anonymous review would name its author.
        hide_replies_with_account(user)


def lift(suspension: Suspension) -> None:
    """Delete it, and put back as they were the reviews that no other suspension covers."""
    user = suspension.user
    # A superuser's may also have hidden anonymous reviews: the first release's suspensions did.
    is_whole = suspension.is_named and suspension.for_superusers
    hidden = (user.reviews.all() if is_whole else covered(suspension)).filter(
        screening__with_account=True
    )
    rest = user.suspensions.exclude(pk=suspension.pk)
    if heir := rest.first():  # The account's other reviews still wait for a superuser.
        Suspension.referred.through.objects.filter(suspension=suspension).update(suspension=heir)
    if rest.filter(is_named=True).exists():
        hidden = hidden.filter(anonymous=True)
    elif suspension.is_named:
        show_replies_with_account(user)
    hidden = hidden.exclude(suspensions__in=rest.filter(is_named=False))
    suspension.delete()
    for batch in begin_batches(hidden.filter(screening__hold="")):
        show(batch)
    for batch in begin_batches(hidden):
        set_status(batch, Review.Status.HELD, with_account=False)


def update_lock(user: User) -> bool:
    """Let the account sign in, or not, as its suspensions say. Returns whether that changed."""
    is_free = ~Exists(Suspension.objects.filter(user=OuterRef("pk"), locks_account=True))
    return bool(
        User.objects.filter(pk=user.pk).exclude(is_active=is_free).update(is_active=is_free)
    )


def covered(suspension: Suspension) -> ReviewQuerySet:
    if suspension.is_named:
        return Review.objects.filter(user=suspension.user, anonymous=False)
    return Review.objects.filter(pk__in=[suspension.review_id])


def _announce(suspension: Suspension) -> None:
    notice = Notice(user=suspension.user, kind=Notice.Kind.SUSPENDED, reason=suspension.reason)
    if suspension.review and not suspension.locks_account:
        entity = suspension.review.entity
        notice.kind, notice.entity, notice.name = Notice.Kind.HIDDEN, entity, entity.name
    send_notices([notice])
