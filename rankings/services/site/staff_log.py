"""The log of what staff did."""

from collections.abc import Iterable
from typing import NamedTuple

from rankings.models import Category, StaffAction
from reviewsite.accounts.models import User


class InCategory(NamedTuple):
    """A target that is given in words, and the category that it belongs to."""

    words: str
    category_id: int

    def __str__(self) -> str:
        return self.words


def log_action(*, by: User | None, action: str, target: object, reason: str = "") -> None:
    """Add a line. `by` is None for a command or a job."""
    log_actions(by=by, action=action, targets=[target], reason=reason)


def log_actions(
    *,
    by: User | None,
    action: str,
    targets: Iterable[object],
    reason: str = "",
    for_superusers: bool = False,
) -> None:
    placed = [(target, _category_id(target)) for target in targets]
    categories = Category.objects.in_bulk({pk for _, pk in placed if pk})
    StaffAction.objects.bulk_create(
        StaffAction(
            actor=by,
            actor_number=by.pk if by else None,
            action=action,
            # A display name would stay in the log after its account has gone.
            target=account_target(target.pk) if isinstance(target, User) else str(target),
            category=str(categories.get(category_id, "")),
            reason=reason,
            # What was done to an account, and when, could be matched with an anonymous review.
            for_superusers=for_superusers or isinstance(target, User),
        )
        for target, category_id in placed
    )


def account_target(number: int) -> str:
    return f"Account {number}"


def _category_id(target: object) -> int | None:
    """Its own, or that of the entity that it is about."""
    return getattr(getattr(target, "entity", target), "category_id", None)
