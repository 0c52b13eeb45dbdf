"""Imposing suspensions, and lifting one. Callers have begun with `hold_to_suspend`.

Nothing that a moderator can see may depend on who wrote an anonymous review. So such a review is
touched only by its own suspension, and each step sends one notice, whatever the account's state.
"""

from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q

from rankings.models import Notice, Report, Review, Suspension
from rankings.models.review import ReviewQuerySet
from rankings.services.batches import step_by_step
from rankings.services.bulk import insert_rows
from rankings.services.moderation.decisions import close_reports, show
from rankings.services.moderation.notices import send_notices
from rankings.services.moderation.replies import (
    hide_replies_with_accounts,
    show_replies_with_account,
)
from rankings.services.moderation.screening import begin_batches, set_status
from rankings.services.people.tokens import revoke_all_tokens
from reviewsite.accounts.models import User


def impose(suspensions: Collection[Suspension]) -> None:
    """Save those that do not exist yet, and hide what all of them cover."""
    new = Suspension.objects.bulk_create(_new_among(suspensions))
    _refer_other_reviews(new)
    locked = {each.user_id for each in new if each.locks_account}
    revoke_all_tokens(*locked)
    update_locks(locked)
    send_notices(map(_announcement, new))
    for secrecy in ({"for_superusers": True}, {}):
        reviews = covered(each for each in suspensions if each.for_superusers == bool(secrecy))
        batches = begin_batches(reviews.exclude(status=Review.Status.HIDDEN))
        for batch in step_by_step(batches, "Hiding reviews"):
            set_status(batch, Review.Status.HIDDEN, with_account=True, **secrecy)
            close_reports(batch, Report.Outcome.HIDDEN)
    # Replies that went with an anonymous review would name its author.
    if named := named_in(suspensions):
        hide_replies_with_accounts(named)


def lift(suspension: Suspension) -> None:
    """Delete it, and put back as they were the reviews that no other suspension covers."""
    user = suspension.user
    # A superuser's may also have hidden anonymous reviews: the first release's suspensions did.
    is_whole = suspension.is_named and suspension.for_superusers
    hidden = (user.reviews.all() if is_whole else covered([suspension])).filter(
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
    for batch in step_by_step(begin_batches(hidden.filter(screening__hold="")), "Showing reviews"):
        show(batch)
    for batch in begin_batches(hidden):
        set_status(batch, Review.Status.HELD, with_account=False)


def update_locks(user_ids: Collection[int]) -> bool:
    """Let the accounts sign in, or not, as their suspensions say. Returns whether any changed."""
    is_free = ~Exists(Suspension.objects.filter(user=OuterRef("pk"), locks_account=True))
    accounts = User.objects.filter(pk__in=user_ids)
    return bool(accounts.exclude(is_active=is_free).update(is_active=is_free))


def covered(suspensions: Iterable[Suspension]) -> ReviewQuerySet:
    suspensions = list(suspensions)
    anonymous = [each.review_id for each in suspensions if not each.is_named]
    signed = Q(user__in=named_in(suspensions), anonymous=False)
    return Review.objects.filter(signed | Q(pk__in=anonymous))


def named_in(suspensions: Iterable[Suspension]) -> set[int]:
    """The ids of the accounts that these suspend by name."""
    return {each.user_id for each in suspensions if each.is_named}


def _new_among(suspensions: Collection[Suspension]) -> list[Suspension]:
    def decision(each: Suspension) -> tuple[object, ...]:
        return each.user_id, each.for_superusers, each.is_named, each.is_named or each.review_id

    stored = Suspension.objects.filter(user__in={each.user_id for each in suspensions})
    first = {decision(each): each for each in stored}
    return [each for each in suspensions if first.setdefault(decision(each), each) is each]


def _refer_other_reviews(new: list[Suspension]) -> None:
    """Each account's first suspension leaves to superusers what it does not hide itself."""
    first = {each.user_id: each for each in reversed(new)}
    others = (
        Review.objects.filter(user__in=first, referrals=None)
        .exclude(pk__in=covered(first.values()))
        .exclude(status=Review.Status.HIDDEN)
    )
    rows = [(first[user].pk, pk) for user, pk in others.values_list("user", "pk")]
    insert_rows(Suspension.referred.through._meta.db_table, ["suspension_id", "review_id"], rows)


def _announcement(suspension: Suspension) -> Notice:
    kind, reason = Notice.Kind.SUSPENDED, suspension.reason
    notice = Notice(user_id=suspension.user_id, kind=kind, reason=reason)
    if not suspension.locks_account and suspension.review:
        entity = suspension.review.entity
        notice.kind, notice.entity, notice.name = Notice.Kind.HIDDEN, entity, entity.name
    return notice
