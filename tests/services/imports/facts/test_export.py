import csv
import io

from rankings.models import Category, Entity, FactValue
from tests.factories import make_fact


def stored(category):
    values = FactValue.objects.filter(fact__category__slug=category)
    fields = "fact__slug", "fact__kind", "entity__external_id", "entity__name", "year"
    return set(values.values_list(*fields, "number", "choice"))


def test_an_export_is_read_back_exactly_here_and_on_an_empty_site(site):
    schools, (elm, oak) = Category.objects.get(), Entity.objects.order_by("name")
    assert site.facts(site.export("facts")) == {}
    for label, given in {
        "Like thousands": [1.234, -5.678],
        "Awkward": [0.1 + 0.2, 1e-7, 1e15, -123456789.12345679],
        "Code": ["1", "2", "-3", "1,5", "007"],
        "Odd": ["NA", "-", "=1+1", "'5", "'", "None", "'@x"],
    }.items():
        dated = dict(enumerate(given[1:], 2020))
        make_fact(schools, label, {elm: given[0], oak: dated})

    export = site.export("facts")

    header, first, *rest = csv.reader(io.StringIO(export))
    assert header[:4] == ["entity_id", "entity", "year", "fact:like-thousands"]
    assert first == ["1", "Elm", "", "1.2340", "0.30000000000000004", "'1", "'NA"]
    assert not [cell for row in rest for cell in row[5:] if cell.startswith(tuple("=+-@"))]
    assert site.facts(export) == {"unchanged": 7}
    assert site.facts(export, "--create-entities", category="copy") == {"added": 7}
    assert stored("copy") == stored("schools")
