"""The log of what staff did."""

from collections.abc import Iterable

from rankings.models import StaffAction
from reviewsite.accounts.models import User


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
    StaffAction.objects.bulk_create(
        StaffAction(
            actor=by,
            actor_number=by.pk if by else None,
            action=action,
            # A display name would stay in the log after its account has gone.
            target=f"Account {target.pk}" if isinstance(target, User) else str(target),
            reason=reason,
            # What was done to an account, and when, could be matched with an anonymous review.
            for_superusers=for_superusers or isinstance(target, User),
        )
        for target in targets
    )
