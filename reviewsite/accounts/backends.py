from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.http import HttpRequest

from reviewsite.accounts.models import User
from reviewsite.compiled import Rows, compiled_once


class SignInBackend(AuthenticationBackend):  # type: ignore[misc]
    """On a public site, an unverified address fails just as a wrong password does.

    Otherwise one could sign up with any address, try that password, and see if it was new.
    """

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        user: User | None = super().authenticate(request, **credentials)
        if request is None or request.user.is_authenticated or not settings.IS_PUBLIC:
            return user
        if user and not user.has_verified_email():
            user.send_verification_link(request)
            return None
        return user

    def get_user(self, user_id: int) -> User | None:
        return _active_user.first(user_id)


@compiled_once
def _active_user(pk: int) -> Rows:
    return User.objects.filter(pk=pk, is_active=True)
