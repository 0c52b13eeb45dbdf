"""Joining who someone is at the sign-in provider to their account here."""

from dataclasses import dataclass

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rankings.services.people.credentials import verify_account
from rankings.services.site.staff_log import log_action
from reviewsite.accounts.models import User
from reviewsite.refusals import Conflict


@dataclass(frozen=True)
class Identity:
    subject: str  # The provider's own id for the person. It outlasts their address.
    email: str
    provider_verified: bool = False
    opened_link: bool = False  # One that this site mailed to the address.
    checked_at: float | None = None  # When the provider last made them sign in, if it says.

    def holder(self) -> User | None:
        """The account with this address, which need not be this person's."""
        return User.objects.filter(email=self.email).first()

    def proves_address(self) -> bool:
        """An account that was in use while unverified goes only to the reader of a mailed link."""
        holder = self.holder()
        is_disputed = holder and holder.last_login and not holder.has_verified_email()
        return self.opened_link or (self.provider_verified and not is_disputed)


def account_of(subject: str) -> User | None:
    return User.objects.filter(pk__in=_stored().filter(uid=subject).values("user")).first()


def has_identity(user: User) -> bool:
    return bool(settings.OIDC_URL) and _stored().filter(user=user).exists()


def confirms_at_provider(user: User) -> bool:
    """Whether the provider, rather than a password, shows that it is still they at the browser."""
    return not (user.may_use_password and user.has_usable_password()) and has_identity(user)


@transaction.atomic
def join_identity(*, identity: Identity, display_name: str = "") -> User:
    """To the account with its address. The name is for a new account, or an unverified one."""
    is_proven, no_password = identity.proves_address(), make_password(None)
    user, is_new = User.objects.select_for_update().get_or_create(
        email=identity.email, defaults={"display_name": display_name, "password": no_password}
    )
    # Since the caller looked, an account with this address may have been made or deleted.
    is_entitled = is_new or is_proven or account_of(identity.subject) == user
    if not (is_entitled and (display_name or user.has_verified_email())):
        raise Conflict(_("The account with this address has just changed. Sign in again."))
    if is_proven and not user.has_verified_email():
        verify_account(user=user, display_name=display_name, password_hash=no_password)
    elif is_new:
        user.emailaddress_set.create(email=user.email, primary=True)
    # Universities give the address of someone who has left to a namesake.
    if _stored().filter(user=user).exclude(uid=identity.subject).exists():
        raise Conflict(
            _(
                "The account with this address signs in as someone else at %(provider)s. If it is"
                " yours, or the address has passed to you, ask the people who run this site."
            )
            % {"provider": settings.OIDC_NAME}
        )
    SocialAccount.objects.update_or_create(
        provider=settings.OIDC_URL, uid=identity.subject, defaults={"user": user}
    )
    return user


@transaction.atomic
def forget_identity(*, user: User, by: User) -> bool:
    """So that the next person to prove its address is joined to it. False if it had none."""
    if not user.socialaccount_set.all().delete()[0]:
        return False
    log_action(by=by, action="Disconnected the sign-in provider of", target=user)
    return True


def _stored() -> QuerySet[SocialAccount]:
    """A subject means nothing at another provider, so each is stored under its provider's URL."""
    return SocialAccount.objects.filter(provider=settings.OIDC_URL)  # type: ignore[no-any-return]
