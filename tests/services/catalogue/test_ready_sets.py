import pytest
from django.core.management import CommandError

from rankings.forms.categories import NewCategoryForm
from rankings.models import Category
from rankings.services.catalogue.ready_sets import READY_SETS


def made(**typed):
    form = NewCategoryForm(typed)
    assert form.is_valid(), form.errors
    return form.save()


@pytest.mark.parametrize("key", READY_SETS)
def test_each_set_makes_a_category_that_asks_questions_and_invites_no_staff(db, key):
    category = made(ready_set=key)
    assert category.slug == key
    assert category.questions.count() >= 4
    assert len(category.relations) == 3
    assert "staff" not in category.relations
    assert category.year_starts == (9 if key in ("courses", "lecturers") else 1)
    assert category.are_people == (key == "lecturers")


def test_a_set_takes_ones_own_name_and_month(db):
    category = made(ready_set="courses", name="Modules", singular="module", year_starts=10)
    assert (category.slug, category.plural, category.year_starts) == ("modules", "modules", 10)
    assert (category.region_plural, category.city_singular) == ("faculties", "department")


def test_something_else_needs_both_of_its_words(db):
    assert set(NewCategoryForm({}).errors) == {"name", "singular"}
    parks = made(name="Parks", singular="park")
    assert list(parks.relations) == ["student", "parent", "resident"]
    assert not parks.questions.exists()


def test_the_command_starts_only_a_new_category_from_a_set(command):
    arguments = "set_category", "--category", "teaching-staff", "--ready-set", "lecturers"
    assert "starts on 1 September" in command(*arguments)[0]
    made = Category.objects.get(slug="teaching-staff")
    assert (made.singular, made.are_people, made.questions.count()) == ("lecturer", True, 4)
    with pytest.raises(CommandError, match="exists already"):
        command(*arguments)
