"""An entity's representatives post, edit and remove its one reply to a review.

Each takes a turn among the category's writers, and marks no ranking stale.
"""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from rankings.models import Notice, Reply, Report, Review
from rankings.models.reply import ReplyQuerySet, fingerprint
from rankings.queries.representatives.representatives import represents
from rankings.services.moderation.notices import tell_authors, tell_reporters
from rankings.services.people.holding import begin_posting
from rankings.services.people.who_may_post import check_may_post
from rankings.services.validation import refuse_invalid
from rankings.services.write_lock import wait_for_writers
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import Conflict, NotAllowed, Refusal


def check_may_reply(user: User, review: Review) -> None:
    if not represents(user, review.entity):
        raise NotAllowed(
            _("Only a representative of %(name)s can reply to these reviews.")
            % {"name": review.entity}
        )
    if not review.is_listed:
        raise NotAllowed(_("An imported rating without words is not shown, so it takes no reply."))


def save_reply(
    *, user: User, review: Review, text: str, version: int | None = None, answered: str = ""
) -> tuple[Reply, bool]:
    """Post the reply, or edit it. Also says whether it is new.

    `version` is that of the reply which the person saw, or 0 for none. Without it, they can replace
    only their own words. `answered` is the `fingerprint` of the review as they read it.
    """
    check_may_post(user)
    text = normalize_newlines(text).strip()
    if not text:
        raise Refusal(_("Write the reply first."), field="text")
    spend(Limit.REPLY, user.pk)
    with transaction.atomic():
        begin_posting(user)
        review = _take_turn(user, review)
        reply = review.reply if hasattr(review, "reply") else Reply(review=review)
        if reply.text == text:
            return reply, False
        _check_seen(reply, user, version)
        is_new, is_first = not reply.text, reply.pk is None
        if is_new:
            reply.written_at = timezone.now()
        reply.edited_at = None if is_new else timezone.now()
        reply.user, reply.text, reply.answered = user, text, answered or fingerprint(review)
        reply.version += 1
        if reply.status == Reply.Status.HIDDEN:
            reply.status, reply.with_account = Reply.Status.HELD, False
        refuse_invalid(reply)
        reply.save()
        if is_first:
            tell_authors(Review.objects.filter(pk=review.pk), Notice.Kind.REPLIED)
    return reply, is_new


@transaction.atomic
def remove_reply(*, user: User, review: Review, version: int | None = None) -> bool:
    """Says whether there was one. With a `version`, it removes no other."""
    replies = Reply.objects.posted().filter(review=_take_turn(user, review))
    if version is not None and (reply := replies.first()):
        _check_seen(reply, user, version)
    return erase_replies(replies) > 0


def erase_replies(replies: ReplyQuerySet) -> int:
    """The caller has its turn among the writers. Returns how many."""
    reports = Report.objects.of(replies)
    tell_reporters(reports.open(), Notice.Kind.REPORT_MOOT)
    reports.delete()
    return replies.update(text="", user=None, version=F("version") + 1)


def _take_turn(user: User, review: Review) -> Review:
    """The review as it is now: a merge, a decision or a revocation may have had its turn first."""
    wait_for_writers(review.entity.category)
    shown = Review.objects.visible().select_related("entity", "reply")
    if not (current := shown.filter(pk=review.pk).first()):
        raise NotAllowed(_("This review is no longer shown."))
    check_may_reply(user, current)
    return current


def _check_seen(reply: Reply, user: User, version: int | None) -> None:
    is_seen = reply.user_id == user.pk if version is None else version == reply.version
    if reply.text and not is_seen:
        raise Conflict(
            _("The review has a reply that you may not have read, so nothing was changed."),
            field="version",
        )
