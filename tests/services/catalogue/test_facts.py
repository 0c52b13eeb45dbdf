from rankings.models import Category
from rankings.queries.catalogue.filters import choices_of, facts_to_filter_by
from rankings.queries.stamps import names_stamp
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.fact_values import set_values
from rankings.services.catalogue.merging import merge_entities
from tests.factories import make_entity, make_fact


def test_a_changed_value_stales_its_own_fact_and_not_the_search_index(colleges):
    elm = make_entity(colleges)
    price, size = (make_fact(colleges, label, {elm: 5}) for label in ("Price", "Size"))
    names = names_stamp()
    assert set_values(elm, {(price, 0): 6, (size, 0): 5}, by=None) == 1
    new_price, new_size = colleges.facts.all()
    assert new_price.version > size.version == new_size.version
    assert names_stamp() == names


def test_a_merge_moves_the_values_that_the_kept_entity_lacks(colleges):
    keep, duplicate = make_entity(colleges), make_entity(colleges)
    price = make_fact(colleges, "Price", {keep: {2023: 1}, duplicate: {2022: 2, 2023: 3, 0: 4}})
    merge_entities(keep=keep, duplicates=[duplicate], by=None)
    assert set(price.values.values_list("entity", "year", "number")) == {
        (keep.pk, 2023, 1),
        (keep.pk, 2022, 2),
        (keep.pk, 0, 4),
    }
    assert colleges.facts.get().version > price.version


def test_filters_stop_offering_what_only_a_deleted_entity_had(colleges):
    elm, oak = make_entity(colleges), make_entity(colleges)
    make_fact(colleges, "Control", {elm: "Public", oak: "Spam"})
    make_fact(colleges, "Motto", {oak: "Buy now"})

    def offered():
        facts = facts_to_filter_by(Category.objects.get())
        return [choices_of(fact) for fact in facts if fact.has_values]

    assert offered() == [["Public", "Spam"], ["Buy now"]]
    delete_entities(colleges.entities.filter(pk=oak.pk))
    assert offered() == [["Public"]]
