"""Staff with one of the two ready roles."""

from django.contrib.auth.models import Group

from reviewsite.accounts.roles import EDITOR, MODERATOR
from tests.factories import make_user


def make_moderator(name=None):
    return make_staff(MODERATOR, name)


def make_editor(name=None):
    return make_staff(EDITOR, name)


def make_staff(role, name=None):
    user = make_user(name, is_staff=True)
    user.groups.add(Group.objects.get(name=role))
    return user
