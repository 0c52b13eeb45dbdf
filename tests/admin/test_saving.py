"""What a form does when its service refuses, or when someone else's change comes first."""

import pytest

from rankings.admin.base import SavingForm
from rankings.admin.entities import EntityAdmin
from rankings.models import Category, Entity, StaffAction
from rankings.services.catalogue.categories import delete_category
from rankings.services.catalogue.merging import merge_entities
from rankings.services.people.accounts import delete_account
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal
from tests.factories import PASSWORD, make_entity, make_user

CAME_FIRST = "change came first, so nothing was saved."


@pytest.fixture
def before_the_save(monkeypatch):
    """Have something happen after the form has been checked, and before it is saved."""

    def arrange(happen):
        check = SavingForm.full_clean
        monkeypatch.setattr(SavingForm, "full_clean", lambda form: (check(form), happen()))

    return arrange


def rename(client, entity):
    return client.post(f"/admin/rankings/entity/{entity.pk}/change/", {"name": "Slippery"})


def test_a_refused_save_is_tried_once_and_leaves_nothing(admin_client, colleges, monkeypatch):
    elm, tries = make_entity(colleges, "Elm"), []

    def write_and_refuse(self, request, obj, form):
        tries.append(obj.name)
        obj.save()
        self.log(request, "Changed", obj)
        raise Refusal("Not that name.", field="name")

    monkeypatch.setattr(EntityAdmin, "save_object", write_and_refuse)
    page = rename(admin_client, elm)
    assert page.context["adminform"].form.errors == {"name": ["Not that name."]}
    assert 'value="Slippery"' in page.text
    assert (tries, Entity.objects.get().name) == (["Slippery"], "Elm")
    assert not StaffAction.objects.exists()


def test_an_entity_that_is_merged_during_the_save(admin_client, colleges, before_the_save):
    elm, twin = make_entity(colleges, "Elm"), make_entity(colleges, "Twin")
    before_the_save(lambda: merge_entities(keep=elm, duplicates=[twin], by=None))
    page = rename(admin_client, twin)
    assert "has been merged or deleted meanwhile, so nothing was saved." in page.text
    assert 'value="Slippery"' in page.text
    assert Entity.objects.values_list("name", "merged_into").get(pk=twin.pk) == ("Twin", elm.pk)
    assert [line.action for line in StaffAction.objects.all()] == ["Merged an entity"]


def test_an_entity_that_was_merged_while_its_form_was_open(admin_client, colleges):
    elm, twin = make_entity(colleges, "Elm"), make_entity(colleges, "Twin")
    merge_entities(keep=elm, duplicates=[twin], by=None)
    assert "Twin has been merged into Elm, so nothing was saved." in rename(admin_client, twin).text


def test_an_address_that_is_taken_during_the_save(admin_client, before_the_save):
    before_the_save(lambda: make_user("Ash"))
    typed = {"email": "ash@example.com", "display_name": "Second", "new_password": PASSWORD}
    page = admin_client.post("/admin/accounts/user/add/", typed)
    assert CAME_FIRST in page.text
    assert 'value="Second"' in page.text
    assert User.objects.get(email="ash@example.com").display_name == "Ash"
    assert not StaffAction.objects.exists()


def test_an_account_that_is_deleted_during_the_save(admin_client, visitor, before_the_save):
    before_the_save(lambda: delete_account(user=visitor))
    typed = {"email": visitor.email, "display_name": "Renamed"}
    assert CAME_FIRST in admin_client.post(f"/admin/accounts/user/{visitor.pk}/change/", typed).text
    assert not User.objects.filter(email=visitor.email).exists()


def test_a_category_that_is_deleted_during_the_save(admin_client, colleges, before_the_save):
    before_the_save(lambda: delete_category(Category.objects.get()))
    typed = {"name": "Colleges", "slug": "colleges", "singular": "college", "plural": "colleges"}
    page = admin_client.post(f"/admin/rankings/category/{colleges.pk}/change/", typed)
    assert CAME_FIRST in page.text
    assert not Category.objects.exists()
