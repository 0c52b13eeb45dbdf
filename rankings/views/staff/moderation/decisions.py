"""What each button in the queue does. Each says afterwards what it did."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.core.exceptions import PermissionDenied

from rankings.forms.moderation import DecisionForm
from rankings.models import Review, Suggestion, Suspension
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.queue import burst_reviews, campaign_reviews, reviews_seen_by
from rankings.services.catalogue.suggestions import accept_suggestions, decline_suggestions
from rankings.services.moderation.as_shown import decide_as_shown
from rankings.services.moderation.decisions import (
    approve_flagged,
    dismiss_reports,
    hide_reviews,
    restore_reviews,
)
from rankings.services.moderation.referrals import approve_referred, hide_referred
from rankings.services.moderation.suspensions import lift_suspensions, suspend_authors
from rankings.wording.moderation import suspended_authors
from rankings.wording.phrases import counted
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


@dataclass(frozen=True)
class Decision:
    by: User
    selected: list[int]
    reason: str
    last: int | None
    is_campaign: bool
    shown: str

    @property
    def reviews(self) -> ReviewQuerySet:
        if self.last:  # A whole group is selected by its entity. Reviews that came since wait.
            group = campaign_reviews if self.is_campaign else burst_reviews
            return group(self.selected[0]).filter(pk__lte=self.last)
        return reviews_seen_by(self.by).filter(pk__in=self.selected)


def decide(form: DecisionForm, by: User) -> str:
    if not form.is_valid():
        raise Refusal(str(next(iter(form.errors.values()))[0]))
    answers = dict(form.cleaned_data)
    if (name := answers.pop("action")) not in _ACTIONS:
        raise Refusal("Nothing was decided. Use one of the buttons.")
    act, permission = _ACTIONS[name]
    if not by.has_perm(permission):
        raise PermissionDenied
    return act(Decision(by=by, **answers))


def _as_shown(act: Callable[[Decision, ReviewQuerySet], str]) -> Callable[[Decision], str]:
    """Give a decision about reviews only those that are still as the page showed them."""
    return lambda decision: decide_as_shown(
        decision.reviews, decision.shown.split(), partial(act, decision)
    )


@_as_shown
def _approve(decision: Decision, reviews: ReviewQuerySet) -> str:
    # Only held ones are released: a colleague may have hidden one since this page was loaded.
    held = reviews.filter(status=Review.Status.HELD)
    released = restore_reviews(reviews=held, by=decision.by)
    kept = dismiss_reports(reviews=reviews, by=decision.by)
    done = [f"Released {counted(released, 'review')}."] if released else []
    if kept:
        done.append(f"Dismissed the reports of {counted(kept, 'review')}.")
    return " ".join(done) or "That was decided already."


@_as_shown
def _approve_flagged(decision: Decision, reviews: ReviewQuerySet) -> str:
    # Apart from `_approve`: whoever judges a report has not seen the campaign, and the reverse.
    count = approve_flagged(reviews=reviews, by=decision.by)
    return f"Approved {counted(count, 'review')}." if count else "That was decided already."


@_as_shown
def _hide(decision: Decision, reviews: ReviewQuerySet) -> str:
    count = hide_reviews(reviews=reviews, reason=decision.reason, by=decision.by)
    return f"Hid {counted(count, 'review')}."


@_as_shown
def _restore(decision: Decision, reviews: ReviewQuerySet) -> str:
    count = restore_reviews(reviews=reviews, by=decision.by)
    return f"Restored {counted(count, 'review')}."


@_as_shown
def _suspend(decision: Decision, reviews: ReviewQuerySet) -> str:
    chosen = reviews.count()
    count = suspend_authors(reviews=reviews, reason=decision.reason, by=decision.by)
    return suspended_authors(count, of=chosen)


def _lift(decision: Decision) -> str:
    chosen = Suspension.objects.filter(pk__in=decision.selected)
    return f"Lifted {counted(lift_suspensions(suspensions=chosen, by=decision.by), 'suspension')}."


@_as_shown
def _approve_referred(decision: Decision, reviews: ReviewQuerySet) -> str:
    return f"Approved {counted(approve_referred(reviews=reviews, by=decision.by), 'review')}."


@_as_shown
def _hide_referred(decision: Decision, reviews: ReviewQuerySet) -> str:
    count = hide_referred(reviews=reviews, reason=decision.reason, by=decision.by)
    return f"Hid {counted(count, 'review')}."


def _accept(decision: Decision) -> str:
    chosen = Suggestion.objects.filter(pk__in=decision.selected)
    return f"Added {counted(accept_suggestions(suggestions=chosen, by=decision.by), 'suggestion')}."


def _decline(decision: Decision) -> str:
    chosen = Suggestion.objects.filter(pk__in=decision.selected)
    count = decline_suggestions(suggestions=chosen, by=decision.by)
    return f"Declined {counted(count, 'suggestion')}."


_ACTIONS: dict[str, tuple[Callable[[Decision], str], str]] = {
    "approve": (_approve, "rankings.moderate_review"),
    "approve_flagged": (_approve_flagged, "rankings.moderate_review"),
    "hide": (_hide, "rankings.moderate_review"),
    "restore": (_restore, "rankings.moderate_review"),
    "suspend": (_suspend, "accounts.suspend_user"),
    "lift": (_lift, "accounts.suspend_user"),
    "approve_referred": (_approve_referred, "rankings.moderate_review"),
    "hide_referred": (_hide_referred, "rankings.moderate_review"),
    "accept": (_accept, "rankings.add_entity"),
    "decline": (_decline, "rankings.moderate_review"),
}
