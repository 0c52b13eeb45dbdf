"""The accounts that a person trying the demo signs in with."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings

from reviewsite.accounts.models import User

_ACCOUNTS = {
    "Staff": ("staff@demo.example", "Demo Staff"),
    "Visitor": ("visitor@demo.example", "Demo Visitor"),
    "Representative": ("representative@demo.example", "Demo Representative"),
}


@dataclass(frozen=True)
class SignIn:
    role: str
    email: str
    password: str


def demo_account(role: str) -> User:
    """The account, which is made anew if whoever tried the demo deleted it."""
    email, name = _ACCOUNTS[role]
    user = User.objects.filter(email=email).first()
    if user is None:
        is_staff = role == "Staff"
        user = User.objects.create_user(
            email, display_name=name, is_staff=is_staff, is_superuser=is_staff
        )
    return user


def working_sign_ins() -> list[SignIn]:
    """Passwords are made once and kept in the data folder, so that a restart signs nobody out."""
    path = settings.DATA_DIR / "demo-sign-ins.json"
    passwords = {role: secrets.token_urlsafe(12) for role in _ACCOUNTS}
    with suppress(FileNotFoundError, ValueError):
        passwords |= json.loads(path.read_text())
    path.touch(mode=0o600)
    path.write_text(json.dumps(passwords))
    sign_ins = []
    for role in _ACCOUNTS:
        user = demo_account(role)
        if not user.check_password(passwords[role]):
            user.set_password(passwords[role])
            user.save(update_fields=["password"])
        sign_ins.append(SignIn(role, user.email, passwords[role]))
    return sign_ins
