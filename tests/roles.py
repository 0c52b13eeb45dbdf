"""Staff with one of the two ready roles."""

from django.contrib.auth.models import Group

from reviewsite.accounts.roles import EDITOR, MODERATOR
from tests.factories import make_user


def make_moderator(name=None):
    return _with_role(MODERATOR, name)


def make_editor(name=None):
    return _with_role(EDITOR, name)


def _with_role(role, name):
    user = make_user(name, is_staff=True)
    user.groups.add(Group.objects.get(name=role))
    return user
