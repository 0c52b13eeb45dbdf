"""Whether an account's address is verified, and the mail that verifies it."""

from allauth.core import ratelimit
from django.http import HttpRequest

from reviewsite.accounts.models import User


def is_verified(user: User) -> bool:
    return user.emailaddress_set.filter(email=user.email, verified=True).exists()


def send_link(request: HttpRequest, user: User) -> None:
    """Nothing is sent within the pause after the last mail to the address."""
    address, _ = user.emailaddress_set.get_or_create(email=user.email)
    if ratelimit.consume(request, action="confirm_email", key=address.email):
        address.send_confirmation(request)
