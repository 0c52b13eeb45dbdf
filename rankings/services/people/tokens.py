"""Making, using and revoking API tokens."""

import secrets
from datetime import timedelta

from allauth.mfa.utils import is_mfa_enabled
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models.token import ApiToken, digest_of
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed, Refusal
from reviewsite.waiting.writes import unless_busy

MOST_TOKENS = 20


@transaction.atomic
def create_token(*, user: User, name: str, days: int, for_staff: bool = False) -> str:
    """Make a token and return its secret, which cannot be read again."""
    if for_staff and not user.is_staff:
        raise NotAllowed(_("Only staff can make a token for staff."))
    if for_staff and user.lacks_required_second_factor:
        raise Refusal(_("Turn on two-factor sign-in first."), field="for_staff")
    User.objects.select_for_update().get(pk=user.pk)  # The two clicks of a double click take turns.
    now = timezone.now()
    user.api_tokens.filter(expires_at__lte=now).delete()
    if user.api_tokens.filter(name=name).exists():
        raise Refusal(
            _("You already have a token of that name. Revoke it, or choose another name."),
            field="name",
        )
    if user.api_tokens.count() >= MOST_TOKENS:
        raise Refusal(_("You can have %(most)d tokens. Revoke one first.") % {"most": MOST_TOKENS})
    secret = f"rs_{secrets.token_hex(32)}"  # The prefix lets a scanner find one that has leaked.
    user.api_tokens.create(
        name=name,
        digest=digest_of(secret),
        for_staff=for_staff,
        made_with_second_factor=is_mfa_enabled(user),
        expires_at=now + timedelta(days=days),
    )
    return secret


def use_token(secret: str) -> ApiToken | None:
    """The token with this secret, if it still works. Notes the day on which it was used."""
    working = ApiToken.objects.unexpired().filter(user__is_active=True)
    token = working.select_related("user").filter(digest=digest_of(secret)).first()
    today = timezone.localdate()
    if token and token.last_used_on != today:
        with unless_busy():
            ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
    return token


def revoke_token(*, user: User, pk: int) -> None:
    user.api_tokens.filter(pk=pk).delete()


def revoke_all_tokens(*users: User | int) -> None:
    ApiToken.objects.filter(user__in=users).delete()
