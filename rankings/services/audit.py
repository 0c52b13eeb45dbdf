"""The log of what staff did."""

from rankings.models import StaffAction
from reviewsite.accounts.models import User


def log_action(*, by: User | None, action: str, target: object, reason: str = "") -> None:
    """Add a line. `by` is None for a command or a job."""
    StaffAction.objects.create(actor=by, action=action, target=str(target), reason=reason)
