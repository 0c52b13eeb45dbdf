import pytest
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils.html import strip_tags

from rankings.admin.accounts import AccountForm
from rankings.models import StaffAction
from rankings.services.catalogue.categories import create_category
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.writing import save_review
from rankings.services.site.staff_log import log_action
from reviewsite.accounts.models import User
from reviewsite.accounts.roles import EDITOR, MODERATOR
from tests.factories import PASSWORD, make_entity, make_user
from tests.roles import make_editor, make_moderator
from tests.views.accounts.steps import is_signed_in, sign_in

pytestmark = pytest.mark.django_db
LOG = "/admin/rankings/staffaction/"


def page(user, action="change"):
    return f"/admin/accounts/user/{user.pk}/{action}/"


def logged():
    return list(StaffAction.objects.order_by("pk").values_list("action", "target", "reason"))


def test_only_an_editor_changes_a_methodology_or_publishes():
    powers = ["rankings.add_methodology", "rankings.publish_edition", "rankings.moderate_review"]
    assert [*map(make_editor().has_perm, powers)] == [True, True, False]
    assert [*map(make_moderator().has_perm, powers)] == [False, False, True]
    for role in (MODERATOR, EDITOR):  # Either would show people's addresses.
        given = Group.objects.get(name=role).permissions
        assert not given.filter(codename__in=["view_user", "change_user"]).exists()


def test_an_owner_adds_a_moderator_who_can_sign_in_on_a_public_site(admin_client, settings):
    form = {"email": "Mo@Example.com", "display_name": "Mo", "new_password": PASSWORD}
    form["groups"] = [Group.objects.get(name=MODERATOR).pk]
    assert admin_client.post("/admin/accounts/user/add/", form).status_code == 302
    settings.IS_PUBLIC = True
    client = Client()
    sign_in(client, "mo@example.com")
    assert client.get("/staff/moderation/").status_code == 200
    number = User.objects.get(display_name="Mo").pk
    assert ("Set the roles of an account", f"Account {number}", "Moderator") in logged()


def test_taking_the_last_role_away_ends_staff_access_and_keeps_the_password(admin_client, client):
    user = make_moderator()
    admin_client.post(page(user), {"email": user.email, "display_name": user.display_name})
    sign_in(client, user.email)
    assert is_signed_in(client)
    assert client.get("/staff/moderation/").status_code == 403


def test_a_superuser_cannot_demote_suspend_or_delete_themselves(admin_client, admin_user):
    admin_client.post(page(admin_user), {"email": admin_user.email, "display_name": "Boss"})
    admin_client.post(page(admin_user, "do/suspend"), {"post": "yes", "reason": "spam"})
    admin_client.post(page(admin_user, "delete"), {"post": "yes"})
    admin_user.refresh_from_db()
    assert admin_user.display_name == "Boss"
    assert (admin_user.is_superuser, admin_user.is_staff, admin_user.is_active) == (True,) * 3


def test_no_permission_lets_staff_raise_their_own_powers(client):
    user = make_user(is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    client.force_login(user)
    assert client.get(page(user)).status_code == 403
    assert client.get("/admin/accounts/staffrole/").status_code == 403


def test_deleting_an_account_takes_its_review_out_of_the_tally(admin_client, visitor, colleges):
    elm = make_entity(colleges, ratings=[2])
    save_review(user=visitor, entity=elm, rating=5)
    admin_client.post(page(visitor, "delete"), {"post": "yes"})
    assert list(elm.tallies.values_list("stars_2", "stars_5")) == [(1, 0)]
    assert logged() == [("Deleted an account", f"Account {visitor.pk}", "")]


def test_only_a_suspended_accounts_data_can_be_downloaded(admin_client, visitor):
    assert admin_client.get(page(visitor, "do/download")).status_code == 302
    admin_client.post(page(visitor, "do/suspend"), {"post": "yes", "reason": "spam"})
    assert (
        admin_client.get(page(visitor, "do/download")).json()["account"]["email"] == visitor.email
    )
    assert logged()[-1][0] == "Downloaded the data of an account"


def test_the_log_is_only_added_to(admin_client, admin_user):
    log_action(by=admin_user, action="Hid a review", target="Review 1")
    line = StaffAction.objects.get()
    for change in (line.save, line.delete, StaffAction.objects.all().delete):
        with pytest.raises(TypeError):
            change()
    with pytest.raises(TypeError):
        StaffAction.objects.update(reason="None")
    for verb in ("change", "delete"):
        address = f"/admin/rankings/staffaction/{line.pk}/{verb}/"
        assert admin_client.post(address, {"post": "yes"}).status_code == 403
    assert "Hid a review" in admin_client.get("/admin/rankings/staffaction/?q=owner").text


def test_the_log_names_colleagues_but_not_members(admin_client, admin_user, visitor):
    colleague = make_moderator("Morwenna")
    for account in (colleague, visitor):
        log_action(by=admin_user, action="Changed an account", target=account)
    text = admin_client.get(LOG).text
    assert f"Morwenna (account {colleague.pk})" in text
    assert f"Account {visitor.pk}" in text
    assert "Visitor" not in text
    assert f"Account {visitor.pk}" not in admin_client.get(f"{LOG}?q=morwenna").text
    admin_client.force_login(make_editor())
    assert "Morwenna" not in admin_client.get(LOG).text
    admin_client.force_login(admin_user)
    colleague.delete()
    assert "Morwenna" not in admin_client.get(LOG).text


def test_the_log_tells_namesakes_apart_by_category(admin_client, admin_user, colleges):
    college = make_entity(colleges, "Elm")
    school = make_entity(create_category("schools"), "Elm", ratings=[1])
    admin_client.post(f"/admin/rankings/entity/{college.pk}/do/lock/", {"post": "yes"})
    hide_reviews(reviews=school.reviews.all(), reason="spam", by=admin_user)
    assert list(StaffAction.objects.order_by("pk").values_list("action", "category")) == [
        ("Locked an entity", "Colleges"),
        ("Hid a review", "Schools"),
    ]
    text = admin_client.get(f"{LOG}?q=schools").text
    assert ("Hid a review" in text, "Locked an entity" in text) == (True, False)


def test_no_page_calls_a_role_a_group(admin_client):
    roles, role = "/admin/accounts/staffrole/", make_moderator().groups.get()
    addresses = ["/admin/", roles, f"{roles}{role.pk}/change/", f"{roles}{role.pk}/delete/"]
    pages = [*map(admin_client.get, addresses), admin_client.post(f"{roles}add/", {"name": EDITOR})]
    assert "Another role has this name." in pages[-1].text
    for each in pages:
        words = strip_tags(each.text).lower()
        assert ("roles" in words, "group" in words) == (True, False)
    admin_client.post(addresses[-1], {"post": "yes"})
    assert [each.name for each in Group.objects.all()] == [EDITOR]


def test_saving_an_account_during_its_suspension_does_not_undo_that(admin_client, monkeypatch):
    user, clean_email = make_user(), AccountForm.clean_email

    def suspended_meanwhile(form):
        User.objects.filter(pk=user.pk).update(is_active=False)
        return clean_email(form)

    monkeypatch.setattr(AccountForm, "clean_email", suspended_meanwhile)
    admin_client.post(page(user), {"email": user.email, "display_name": "Renamed"})
    user.refresh_from_db()
    assert (user.display_name, user.is_active) == ("Renamed", False)
