import pytest

from rankings.models import Entity, Import
from rankings.queries.search.entities import search_entities
from rankings.queries.search.index import name_index
from rankings.services.catalogue.entities import delete_entities, save_entity
from rankings.services.catalogue.merging import merge_entities
from rankings.services.imports.undo import undo_import
from tests.factories import make_entity


def found(query):
    result = search_entities(query)
    return [entity.name for entity in result.entities], result.corrected


@pytest.fixture
def load(colleges, command, tmp_path):
    def load(text, kind="entities", *options):
        (path := tmp_path / "file.csv").write_text(text)
        command(f"import_{kind}", path, "--category", "colleges", *options)

    load("id,name\n" + "".join(f"{n},Plot {n}\n" for n in range(100)) + "a,Alder\nb,Aldey\n")
    return load


def test_every_change_is_found_at_once_and_none_builds_the_index_again(colleges, load):
    large = name_index().parts[0].segment
    alder = Entity.objects.get(name="Alder")
    alder.city = "Ayr"
    save_entity(alder)
    assert found("alder ayr") == (["Alder"], "")
    delete_entities(Entity.objects.filter(name="Aldey"))
    assert found("aldey") == (["Alder"], "alder")
    merge_entities(keep=make_entity(colleges, "Rowan"), duplicates=[alder], by=None)
    assert found("alder") == found("a") == (["Rowan"], "")

    load("id,name\n7,Juniper\nc,Hazel\n")
    load("entity,rating\nWillow,4\n", "reviews", "--create-entities")
    assert [found(name)[0] for name in ("juniper", "hazel", "willow")] == [
        ["Juniper"],
        ["Hazel"],
        ["Willow"],
    ]
    for record in Import.objects.order_by("-pk")[:2]:
        undo_import(record, by=None)
    assert found("juniper") == found("hazel") == found("willow") == ([], "")
    assert name_index().parts[0].segment is large
    assert len(name_index().parts) == 2


def test_a_name_as_it_was_typed_comes_before_one_that_folds_alike(colleges):
    for name in ("C", "C#", "C++"):
        make_entity(colleges, name)
    assert [found(name)[0][0] for name in ("c++", "C#", "C")] == ["C++", "C#", "C"]


def test_pages_and_the_api_say_what_they_corrected(client, admin_client, colleges):
    make_entity(colleges, "Halvard University")
    for address in ("/search/", "/compare/", "/admin/rankings/entity/"):
        assert "Showing results for" in admin_client.get(address, {"q": "Halverd"}).text
        assert "Showing results for" not in admin_client.get(address, {"q": "Halvard"}).text
    assert client.get("/api/v1/entities/", {"q": "Halverd"}).json()["corrected"] == "halvard"
    assert "Halvard University" in admin_client.get("/suggest/colleges/", {"name": "Halverd"}).text
