"""Changing how an account signs in."""

from django.db import transaction

from rankings.services.people.sign_up_drafts import drop_from_account
from rankings.services.people.tokens import revoke_all_tokens
from rankings.services.site.staff_log import log_action
from reviewsite.accounts.models import User


def set_password(*, user: User, password: str) -> None:
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        revoke_all_tokens(user)  # Whoever knew the old password may have made one.


@transaction.atomic
def verify_account(*, user: User, display_name: str, password_hash: str) -> None:
    """Verify its address for the person who reads that mailbox, and shut out anyone else."""
    if password_hash != user.password:
        revoke_all_tokens(user)
    user.display_name, user.password = display_name, password_hash
    user.save(update_fields=["display_name", "password"])
    user.socialaccount_set.all().delete()
    user.vouch_for_email()
    drop_from_account(user.email)


@transaction.atomic
def remove_second_factor(*, user: User, by: User) -> bool:
    """For someone who has lost their phone and their recovery codes. False if they had none."""
    if not user.authenticator_set.all().delete()[0]:
        return False
    log_action(by=by, action="Turned off two-factor sign-in", target=user)
    return True
