import pytest
from django.contrib.auth.models import Group, Permission

from reviewsite.accounts import roles
from reviewsite.accounts.roles import EDITOR, MODERATOR, update_roles


@pytest.fixture
def later_release(db, monkeypatch):
    """One in which moderators may also see jobs."""
    monkeypatch.setitem(roles._PERMISSIONS, MODERATOR, [*roles._PERMISSIONS[MODERATOR], "view_job"])


def test_a_role_gains_a_new_permission_once_and_keeps_what_its_owner_changed(later_release):
    permissions = Group.objects.get(name=MODERATOR).permissions
    permissions.remove(Permission.objects.get(codename="suspend_user"))
    permissions.add(Permission.objects.get(codename="delete_review"))
    update_roles()
    assert not permissions.filter(codename="suspend_user")
    assert permissions.filter(codename="delete_review")

    permissions.remove(permissions.get(codename="view_job"))
    update_roles()
    assert not permissions.filter(codename="view_job")


def test_a_role_stays_renamed_or_deleted(later_release):
    Group.objects.filter(name=MODERATOR).update(name="Steward")
    Group.objects.filter(name=EDITOR).delete()
    update_roles()
    [steward] = Group.objects.all()
    assert steward.name == "Steward"
    assert steward.permissions.filter(codename="view_job")


def test_a_permission_that_does_not_exist_yet_is_given_when_it_does(later_release):
    permission = Permission.objects.get(codename="view_job")
    Permission.objects.filter(pk=permission.pk).delete()
    update_roles()
    permission.save()
    update_roles()
    assert Group.objects.get(name=MODERATOR).permissions.filter(codename="view_job")
