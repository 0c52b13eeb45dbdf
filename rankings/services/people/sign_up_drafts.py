"""The review that waits with a new account until its address is verified."""

from collections.abc import Mapping

from rankings.models import Entity, SignUpDraft
from reviewsite.accounts.models import User
from reviewsite.sealing import seal_text, unseal_text

_SALT = "sign-up draft"


def keep_with_account(
    *, user: User, entity: Entity, typed: Mapping[str, object], invitation: str
) -> None:
    """Only for the sign-up that made the account, so nobody can put a review in another's place."""
    # Sealed, or a copy of the database would tie a personal link to the account.
    sealed = invitation and seal_text(invitation, salt=_SALT, only_for=str(user.pk))
    SignUpDraft.objects.create(user=user, entity=entity, typed=typed, sealed_invitation=sealed)


def invitation_in(draft: SignUpDraft) -> str:
    return unseal_text(draft.sealed_invitation, salt=_SALT, only_for=str(draft.user_id)) or ""


def drop_from_account(email: str) -> bool:
    """Says whether one was there, which is true for only one of two requests that race."""
    return SignUpDraft.objects.filter(user__email=email).delete()[0] > 0
