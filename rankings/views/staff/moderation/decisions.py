"""What each button in the queue does. Each says afterwards what it did."""

from collections.abc import Callable
from functools import partial

from django.core.exceptions import PermissionDenied

from rankings.forms.moderation import NO_BUTTON, DecisionForm
from rankings.long_actions.base import LongAction
from rankings.long_actions.moderation import (
    HideReviews,
    LiftSuspensions,
    RestoreReviews,
    SuspendAuthors,
    SuspendRepliers,
)
from rankings.long_actions.running import start
from rankings.models import Job, Reply, Review, Suggestion
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.queue import burst_reviews, campaign_reviews, reviews_seen_by
from rankings.queries.moderation.replies import replies_seen_by
from rankings.services.catalogue.suggestions import accept_suggestions, decline_suggestions
from rankings.services.moderation.as_shown import decide_as_shown
from rankings.services.moderation.decisions import (
    approve_flagged,
    dismiss_reports,
    restore_reviews,
)
from rankings.services.moderation.referrals import approve_referred, hide_referred
from rankings.services.moderation.replies import (
    dismiss_reply_reports,
    hide_replies,
    restore_replies,
)
from rankings.wording.phrases import counted
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

_PERMISSIONS = {
    "approve": "rankings.moderate_review",
    "approve_flagged": "rankings.moderate_review",
    "hide": "rankings.moderate_review",
    "restore": "rankings.moderate_review",
    "suspend": "accounts.suspend_user",
    "lift": "accounts.suspend_user",
    "approve_referred": "rankings.moderate_review",
    "hide_referred": "rankings.moderate_review",
    "accept": "rankings.add_entity",
    "decline": "rankings.moderate_review",
}
_LONG_ACTIONS: dict[str, type[LongAction]] = {
    "hide": HideReviews,
    "restore": RestoreReviews,
    "suspend": SuspendAuthors,
}


def decide(form: DecisionForm, by: User, *, back: str) -> str | Job:
    if not form.is_valid():
        raise Refusal(str(next(iter(form.errors.values()))[0]))
    answers = form.cleaned_data
    action, selected = answers["action"], answers["selected"]
    if action not in _PERMISSIONS:
        raise Refusal(NO_BUTTON)
    if not by.has_perm(_PERMISSIONS[action]):
        raise PermissionDenied
    match action:
        case "lift":
            return start(LiftSuspensions(by=by, ids=selected), back=back)
        case "accept":
            chosen = Suggestion.objects.filter(pk__in=selected)
            return f"Added {counted(accept_suggestions(suggestions=chosen, by=by), 'suggestion')}."
        case "decline":
            chosen = Suggestion.objects.filter(pk__in=selected)
            count = decline_suggestions(suggestions=chosen, by=by)
            return f"Declined {counted(count, 'suggestion')}."
    reason, shown = answers["reason"], answers["shown"].split()
    if answers["of_replies"]:
        if action == "suspend":
            return start(
                SuspendRepliers(by=by, ids=selected, reason=reason, shown=shown), back=back
            )
        replies = replies_seen_by(by).filter(pk__in=selected)
        on_replies = partial(_decide_replies, action=action, reason=reason, by=by)
        return decide_as_shown(replies, shown, on_replies)
    reviews = reviews_seen_by(by).filter(pk__in=selected)
    if answers["last"]:  # A whole group is selected by its entity. Reviews that came since wait.
        group = campaign_reviews if answers["is_campaign"] else burst_reviews
        reviews = group(selected[0]).filter(pk__lte=answers["last"])
    if kind := _LONG_ACTIONS.get(action):
        ids = set(reviews.values_list("pk", flat=True))
        why = {} if action == "restore" else {"reason": reason}
        return start(kind(by=by, ids=ids, shown=shown, **why), back=back)
    act = partial(_decide_reviews, action=action, reason=reason, by=by)
    return decide_as_shown(reviews, shown, act)


def _decide_reviews(reviews: ReviewQuerySet, *, action: str, reason: str, by: User) -> str:
    """`reviews` are only those that are still as the page showed them."""
    match action:
        case "approve":
            return _approve(reviews, by)
        case "approve_flagged":
            # Apart from "approve": whoever judges a report has not seen the campaign, and the
            # reverse.
            count = approve_flagged(reviews=reviews, by=by)
            return f"Approved {counted(count, 'review')}." if count else "That was decided already."
        case "approve_referred":
            return f"Approved {counted(approve_referred(reviews=reviews, by=by), 'review')}."
        case "hide_referred":
            return f"Hid {counted(hide_referred(reviews=reviews, reason=reason, by=by), 'review')}."
    raise ValueError(f"{action} is no decision about reviews.")


def _decide_replies(replies: ReplyQuerySet, *, action: str, reason: str, by: User) -> str:
    count = partial(counted, singular="reply", plural="replies")
    match action:
        case "approve":
            released = restore_replies(replies=replies.filter(status=Reply.Status.HELD), by=by)
            return _approved(released, dismiss_reply_reports(replies=replies, by=by), count)
        case "hide":
            return f"Hid {count(hide_replies(replies=replies, reason=reason, by=by))}."
        case "restore":
            return f"Restored {count(restore_replies(replies=replies, by=by))}."
    raise Refusal(NO_BUTTON)


def _approve(reviews: ReviewQuerySet, by: User) -> str:
    # Only held ones are released: a colleague may have hidden one since this page was loaded.
    released = restore_reviews(reviews=reviews.filter(status=Review.Status.HELD), by=by)
    kept = dismiss_reports(reviews=reviews, by=by)
    return _approved(released, kept, partial(counted, singular="review"))


def _approved(released: int, kept: int, count: Callable[[int], str]) -> str:
    done = [f"Released {count(released)}."] if released else []
    if kept:
        done.append(f"Dismissed the reports of {count(kept)}.")
    return " ".join(done) or "That was decided already."
