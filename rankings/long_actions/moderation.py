"""Decisions about many reviews, and about their authors."""

from abc import abstractmethod

from rankings.long_actions.base import LongAction, Rows
from rankings.models import Reply, Review, Suspension
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.queue import reviews_seen_by, suspensions_seen_by
from rankings.queries.moderation.replies import replies_seen_by
from rankings.services.moderation.as_shown import decide_as_shown
from rankings.services.moderation.decisions import hide_reviews, restore_reviews
from rankings.services.moderation.suspensions import (
    lift_suspensions,
    reinstate_account,
    suspend_account,
    suspend_authors,
    suspend_repliers,
)
from rankings.services.people.accounts import delete_account
from rankings.services.people.holding import hold_to_delete, hold_to_suspend
from rankings.services.reviews.deletion import remove_reviews
from rankings.wording.phrases import agree
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

_MOST_ACCOUNTS_AT_ONCE = 20  # Where each is a step of its own.


def _signed_by(accounts: Rows, viewer: User) -> ReviewQuerySet:
    """Counting anonymous ones too would tell the viewer that these people wrote some."""
    return reviews_seen_by(viewer).filter(user__in=accounts, anonymous=False)


class _OnReviews(LongAction):
    """Its answers have the versions that were `shown`. A review that differs is left alone."""

    model, permission = Review, "rankings.moderate_review"

    @property
    def rows(self) -> ReviewQuerySet:
        return reviews_seen_by(self.by).filter(pk__in=self.ids)

    def perform(self) -> str:
        return decide_as_shown(self.rows, self.answers["shown"], self.decide)

    @abstractmethod
    def decide(self, reviews: ReviewQuerySet) -> str: ...


class HideReviews(_OnReviews):
    verb = "Hide"

    def decide(self, reviews: ReviewQuerySet) -> str:
        count = hide_reviews(reviews=reviews, reason=self.answers["reason"], by=self.by)
        return f"Hid {self.counted(count)}."


class RestoreReviews(_OnReviews):
    verb = "Restore"

    def decide(self, reviews: ReviewQuerySet) -> str:
        return f"Restored {self.counted(restore_reviews(reviews=reviews, by=self.by))}."


class DeleteReviews(_OnReviews):
    permission, verb = "rankings.delete_review", "Delete"

    def decide(self, reviews: ReviewQuerySet) -> str:
        count = remove_reviews(reviews=reviews, reason=self.answers["reason"], by=self.by)
        return f"Deleted {self.counted(count)}."


class SuspendAuthors(_OnReviews):
    """It counts reviews. A count of accounts would show that two reviews have one author."""

    permission, verb = "accounts.suspend_user", "Suspend whoever wrote"

    def parts(self) -> list[Rows]:
        return [self.rows, _signed_by(self.rows.filter(anonymous=False).values("user"), self.by)]

    def perform(self) -> str:
        hold_to_suspend(self.rows.values("user"))
        return super().perform()

    def decide(self, reviews: ReviewQuerySet) -> str:
        chosen = reviews.count()
        count = suspend_authors(reviews=reviews, reason=self.answers["reason"], by=self.by)
        done = f"Suspended the {agree(count, 'author', 'authors')} of {self.counted(count)}."
        why = " Imported reviews have no account, and only a superuser can suspend other staff."
        return done if count == chosen else done + why


class SuspendRepliers(LongAction):
    model, permission, verb = Reply, "accounts.suspend_user", "Suspend whoever wrote"

    @property
    def rows(self) -> ReplyQuerySet:
        return replies_seen_by(self.by).filter(pk__in=self.ids)

    def parts(self) -> list[Rows]:
        return [_signed_by(self.rows.values("user"), self.by)]

    def perform(self) -> str:
        hold_to_suspend(self.rows.values("user"))
        return decide_as_shown(self.rows, self.answers["shown"], self._decide)

    def _decide(self, replies: ReplyQuerySet) -> str:
        chosen = replies.count()
        count = suspend_repliers(replies=replies, reason=self.answers["reason"], by=self.by)
        why = "" if count == chosen else " Only a superuser can suspend other staff."
        return f"Suspended whoever wrote {self.counted(count)}.{why}"


class LiftSuspensions(LongAction):
    model, permission, verb = Suspension, "accounts.suspend_user", "Lift"

    def parts(self) -> list[Rows]:
        named = suspensions_seen_by(self.by).filter(pk__in=self.ids, is_named=True)
        return [_signed_by(named.values("user"), self.by)]

    def is_large(self) -> bool:
        return len(self.ids) > _MOST_ACCOUNTS_AT_ONCE or super().is_large()

    def perform(self) -> str:
        return f"Lifted {self.counted(lift_suspensions(suspensions=self.rows, by=self.by))}."


class _OnAccounts(LongAction):
    model = User

    def is_allowed(self) -> bool:
        return self.by.is_active and self.by.is_superuser

    def parts(self) -> list[Rows]:
        return [_signed_by(self.rows, self.by)]  # Other staff can see that there is a job.

    def is_large(self) -> bool:
        return len(self.ids) > _MOST_ACCOUNTS_AT_ONCE or super().is_large()


class SuspendAccounts(_OnAccounts):
    verb = "Suspend"

    def perform(self) -> str:
        hold_to_suspend(self.rows)
        reason = self.answers["reason"]
        count = sum(suspend_account(user=user, reason=reason, by=self.by) for user in self.rows)
        return f"Suspended {self.counted(count)}."


class ReinstateAccounts(_OnAccounts):
    verb = "Reinstate"

    def perform(self) -> str:
        hold_to_suspend(self.rows)
        count = sum(reinstate_account(user=user, by=self.by) for user in self.rows)
        return f"Reinstated {self.counted(count)}."


class DeleteAccounts(_OnAccounts):
    verb = "Delete"

    def check(self) -> None:
        if self.by.pk in self.ids:
            raise Refusal("Delete your own account from your account page on the site.")

    def perform(self) -> str:
        hold_to_delete(self.rows)
        users = list(self.rows)
        for user in users:
            delete_account(user=user, by=self.by)
        return f"Deleted {self.counted(len(users))}."
