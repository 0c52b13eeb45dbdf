import pytest

from rankings.models import Fact, RankedList, StaffAction
from rankings.services.catalogue.fact_values import set_values
from reviewsite.accounts.roles import EDITOR
from tests.factories import make_entity, make_fact


@pytest.fixture
def editor(client_of):
    return client_of(EDITOR)


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm")


def stored(entity):
    return {(row.fact.slug, row.year): row.value for row in entity.fact_values.all()}


def open_tab(client, entity, year):
    """Returns a function that saves that tab, with some fields typed anew."""
    address = f"/admin/rankings/fact/of/{entity.pk}/?year={year}"
    shown = {field.name: field.value() for field in client.get(address).context["form"]}

    def save(typed):
        fields = shown | {f"fact-{fact.pk}": text for fact, text in typed.items()}
        fields = {name: "" if value is None else value for name, value in fields.items()}
        return client.post(address, fields, follow=True).text

    return save


def test_a_fact_is_added_last_and_keeps_its_kind_once_it_has_values(editor, colleges, elm):
    make_fact(colleges, "Size", position=7)
    fields = {"label": "Price", "slug": "price", "kind": "number", "format": "money"}
    fields |= {"category": colleges.pk, "currency": "$", "position": 0}
    editor.post("/admin/rankings/fact/add/", fields)
    price = colleges.facts.last()
    assert (price.slug, price.position) == ("price", 8)
    set_values(elm, {(price, 0): 5}, by=None)
    page = editor.post(f"/admin/rankings/fact/{price.pk}/change/", fields | {"kind": "choice"})
    assert "Price has values, so it stays a number." in page.text


def test_only_a_fact_that_no_recipe_uses_is_deleted(act, editor, colleges, elm):
    size, price = (make_fact(colleges, label, {elm: 5}) for label in ("Size", "Price"))
    ranked_list = RankedList.objects.create(category=colleges, slug="big", name="Biggest")
    ranked_list.recipes.create(reason="First").conditions.create(fact=price, minimum=1)
    page = act("delete_selected", [size, price], client=editor)
    assert "recipe of “Biggest”, so it cannot be deleted" in page.text
    assert Fact.objects.count() == 2
    act("delete_selected", [size], client=editor)
    assert stored(elm) == {("price", 0): 5}


def test_values_are_typed_as_people_write_them_and_logged(editor, colleges, elm):
    price = make_fact(colleges, "Price", {elm: {2022: 8000, 2023: 8500}}, format="money")
    rate = make_fact(colleges, "Rate", format="share")
    control = make_fact(colleges, "Control", {make_entity(colleges): "Public"})
    open_tab(editor, elm, "2022-23")({price: "$9,100", rate: "88%", control: " public"})
    open_tab(editor, elm, 2022)({price: ""})
    assert stored(elm) == {("price", 2023): 9100, ("rate", 2023): 0.88, ("control", 2023): "Public"}
    assert StaffAction.objects.latest("pk").reason == "Price (2022) is empty, was 8000."


@pytest.mark.parametrize(
    ("year", "typed", "cause"),
    [
        (0, "1,500", "can be read two ways. Type 1500 or 1.5."),
        (0, "dear", "is not a number"),
        (2203, "5", "is not a year from"),
    ],
)
def test_a_doubtful_value_is_refused(editor, colleges, elm, year, typed, cause):
    price = make_fact(colleges, "Price")
    assert cause in open_tab(editor, elm, year)({price: typed})
    assert not stored(elm)


def test_an_older_tab_does_not_undo_a_colleagues_change(editor, colleges, elm):
    price, size = (make_fact(colleges, label, {elm: 3.141}) for label in ("Price", "Size"))
    save = open_tab(editor, elm, 0)
    set_values(elm, {(price, 0): 20}, by=None)
    assert "Changed 1 value." in save({size: "7"})
    assert "nothing was saved: Price (undated) is 20." in save({price: "30"})
    assert stored(elm) == {("price", 0): 20, ("size", 0): 7}
