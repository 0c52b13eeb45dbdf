from rankings.models import Entity, Fact, Factor, RankedList, Recipe
from rankings.services.catalogue.fact_values import set_values
from tests.services.imports.facts.stored import undo, values


def edit(name, slug, value):
    set_values(Entity.objects.get(name=name), {(Fact.objects.get(slug=slug), 0): value}, by=None)


def settings():
    return list(Fact.objects.values_list("slug", "label", "format", "source"))


def test_undoing_restores_values_and_settings_and_removes_what_was_created(site):
    site.facts("id,fact:fees,fact:type\n1,5,Public\n2,6,\n", "--source=Old")
    before, version = (values(), settings()), Fact.objects.first().version
    file = "id,fees,type,fact:size\n1,$7,Charity,1\n2,,Abbey,2\n3,8,Public,3\n"
    site.facts(file, "--create-entities", "--source=New", "--label=fees=Price")
    assert settings()[0] == ("fees", "Price", "money", "New")

    assert undo() == []

    assert (values(), settings()) == before
    assert Fact.objects.first().version > version + 1
    assert Entity.objects.count() == 2


def test_undoing_leaves_what_was_edited_since(site):
    site.facts("id,fact:type\n1,Public\n2,Public\n")
    site.facts(
        "id,name,type,fact:size\n1,Elm,Free,1\n2,Oak,Free,2\n3,Ash,,3\n", "--create-entities"
    )
    edit("Oak", "type", "Abbey")
    edit("Ash", "size", 30)

    assert undo() == ['"Type" (1 value)', '"Size" (1 value)']

    assert values() == {
        ("type", "Elm", 0): "Public",
        ("type", "Oak", 0): "Abbey",
        ("size", "Ash", 0): 30,
    }


def test_a_fact_that_a_recipe_uses_stays(site):
    site.facts("id,fact:size\n1,5\n")
    fact = Fact.objects.get()
    ranked_list = RankedList.objects.create(category=fact.category, slug="big", name="Big")
    recipe = Recipe.objects.create(ranked_list=ranked_list, reason="First")
    Factor.objects.create(recipe=recipe, fact=fact, percent=100)

    assert "in a list’s recipe" in undo()[0]

    assert (values(), Fact.objects.get()) == ({}, fact)


def test_a_change_of_the_source_alone_can_be_undone(site):
    site.facts("id,fact:size\n1,5\n")
    assert site.facts("id,fact:size\n1,5\n", "--source=Census") == {"unchanged": 1}
    undo()
    assert (len(values()), Fact.objects.get().source) == (1, "")
