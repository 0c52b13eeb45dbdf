from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest

from reviewsite.accounts.models import User


class SignInBackend(AuthenticationBackend):  # type: ignore[misc]
    """On a public site, an unverified address fails just as a wrong password does.

    Otherwise one could sign up with any address, try that password, and see if it was new.
    """

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        user: User | None = super().authenticate(request, **credentials)
        is_signing_in = request is not None and not request.user.is_authenticated
        if not (user and settings.IS_PUBLIC and is_signing_in):
            return user
        address, _ = EmailAddress.objects.get_or_create(user=user, email=user.email)
        if address.verified:
            return user
        if ratelimit.consume(request, action="confirm_email", key=address.email):
            address.send_confirmation(request)
        return None
