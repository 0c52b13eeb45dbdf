"""Suspending, reinstating and deleting accounts."""

from django.db import transaction
from django.utils.translation import gettext as _

from rankings.models import Notice, Report, Review
from rankings.models.review import ReviewQuerySet
from rankings.services.audit import log_action
from rankings.services.changes import stop_writers
from rankings.services.deletion import delete_reviews
from rankings.services.mail import drop_mail
from rankings.services.moderation import close_reports, reason_label
from rankings.services.notices import send_notices
from rankings.services.screening import begin_batches, set_status
from rankings.services.tokens import revoke_all_tokens
from rankings.services.votes import withdraw_votes
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed


@transaction.atomic
def suspend_account(*, user: User, reason: str, by: User) -> bool:
    """Stop it signing in, and hide its reviews. False if it was suspended already."""
    label = reason_label(reason)
    if not _may_suspend(user, by):
        raise NotAllowed("Only a superuser can suspend staff, and nobody can suspend themselves.")
    stop_writers()
    active = User.objects.filter(pk=user.pk, is_active=True)
    if not active.update(is_active=False, suspension_reason=reason):
        return False
    for batch in begin_batches(_reviews_of(user).exclude(status=Review.Status.HIDDEN)):
        set_status(batch, Review.Status.HIDDEN, with_account=True)
        close_reports(batch, Report.Outcome.HIDDEN)
    revoke_all_tokens(user)
    send_notices([Notice(user=user, kind=Notice.Kind.SUSPENDED, reason=reason)])
    log_action(by=by, action="Suspended an account", target=user, reason=label)
    return True


@transaction.atomic
def suspend_authors(*, reviews: ReviewQuerySet, reason: str, by: User) -> int:
    """Suspend whoever wrote these, without learning who they are. Returns how many."""
    reason_label(reason)
    authors = User.objects.filter(pk__in=reviews.order_by().values("user")).order_by("pk")
    return sum(
        suspend_account(user=user, reason=reason, by=by)
        for user in authors
        if _may_suspend(user, by)
    )


@transaction.atomic
def reinstate_account(*, user: User, by: User) -> bool:
    """Put its reviews back as they were. False if it was not suspended."""
    if not _may_suspend(user, by):
        raise NotAllowed("Only a superuser can reinstate staff.")
    stop_writers()
    suspended = User.objects.filter(pk=user.pk, is_active=False)
    if not suspended.update(is_active=True, suspension_reason=""):
        return False
    hidden = _reviews_of(user).filter(screening__with_account=True)
    for batch in begin_batches(hidden.filter(screening__hold="")):
        set_status(batch, Review.Status.VISIBLE, with_account=False)
    for batch in begin_batches(hidden):
        set_status(batch, Review.Status.HELD, with_account=False)
    send_notices([Notice(user=user, kind=Notice.Kind.REINSTATED)])
    log_action(by=by, action="Reinstated an account", target=user)
    return True


@transaction.atomic
def delete_account(*, user: User, by: User | None = None) -> None:
    """Delete it with all that its person wrote. `by` is the staff member, if it was one."""
    stop_writers()
    owners = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not owners.exclude(pk=user.pk).exists():
        raise NotAllowed(_("This is the site's only superuser. Make another one first."))
    if by:
        log_action(by=by, action="Deleted an account", target=user)
    delete_reviews(_reviews_of(user))
    withdraw_votes(user)
    drop_mail([user.email, *user.emailaddress_set.values_list("email", flat=True)])
    User.objects.filter(pk=user.pk).delete()


def _may_suspend(user: User, by: User) -> bool:
    return user.pk != by.pk and (by.is_superuser or not user.is_staff)


def _reviews_of(user: User) -> ReviewQuerySet:
    return Review.objects.filter(user=user)
