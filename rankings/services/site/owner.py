"""Giving a new site its owner, through a link that only its terminal shows."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Exists, QuerySet

from rankings.models import OwnerLink
from rankings.models.token import digest_of
from rankings.services.people.credentials import verify_account
from rankings.services.site.staff_log import log_action
from reviewsite.accounts.models import User
from reviewsite.refusals import Conflict


def issue_owner_link() -> str | None:
    """The secret of a new link, which ends the one before. None if the site has an owner."""
    if _owners().exists():
        end_owner_link()
        return None
    secret = secrets.token_urlsafe(24)
    OwnerLink.objects.update_or_create(defaults={"digest": digest_of(secret)})
    return secret


def end_owner_link() -> None:
    OwnerLink.objects.all().delete()


def is_owner_link(secret: str) -> bool:
    return _link(secret).exists()


@transaction.atomic
def claim_site(*, secret: str, email: str, display_name: str, password: str) -> User:
    """Use up the link, and make the first superuser."""
    # Two tabs may send the form at once; only the one that deletes the row goes on.
    if not _link(secret).delete()[0]:
        raise Conflict("This link has been used, or a newer one has replaced it.")
    # Anyone can have signed up with the owner's address. Whoever did is shut out.
    powers = {"is_active": True, "is_staff": True, "is_superuser": True}
    owner = User.objects.update_or_create(email=email.lower(), defaults=powers)[0]
    verify_account(user=owner, display_name=display_name, password_hash=make_password(password))
    owner.authenticator_set.all().delete()
    log_action(by=owner, action="Became the site's owner", target=owner)
    return owner


def _owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _link(secret: str) -> QuerySet[OwnerLink]:
    return OwnerLink.objects.filter(~Exists(_owners()), digest=digest_of(secret))
