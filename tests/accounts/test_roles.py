from django.contrib.auth.models import Group, Permission

from reviewsite.accounts.roles import MODERATOR, create_roles


def test_what_an_owner_changes_in_a_role_outlasts_the_next_start(db):
    permissions = Group.objects.get(name=MODERATOR).permissions
    permissions.remove(Permission.objects.get(codename="suspend_user"))
    permissions.add(Permission.objects.get(codename="delete_review"))
    create_roles()
    assert not permissions.filter(codename="suspend_user")
    assert permissions.filter(codename="delete_review")


def test_a_role_is_not_made_until_all_its_permissions_exist(db):
    Group.objects.all().delete()
    Permission.objects.filter(codename="moderate_review").delete()
    create_roles()
    assert not Group.objects.filter(name=MODERATOR)
