from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from rankings.models import Entity, Import
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.merging import merge_entities
from rankings.services.imports.undo import undo_import
from tests.factories import make_entity


@pytest.fixture
def load(colleges, command, tmp_path):
    def load(text, *options, category="colleges"):
        (path := tmp_path / "file.csv").write_text(text)
        command("import_entities", path, "--category", category, *options)
        return Import.objects.latest("pk")

    return load


def names():
    entity = Entity.objects.listed().latest("pk")
    return [entity.name, *entity.other_names]


def test_a_renaming_outlasts_later_files_and_goes_with_its_undo(load):
    load("id,name,IALIAS\n1,Elm,EC  Elm|ec\n")
    renaming = load("id,name\n1,Oak\n")
    assert names() == ["Oak", "EC", "Elm"]
    emptying = load("id,name,alias\n1,Oak,\n")
    assert names() == ["Oak", "Elm"]
    for record in (emptying, renaming):
        undo_import(record, by=None)
    assert (names(), Entity.objects.get().former_names) == (["Elm", "EC"], "")


def test_an_export_brings_every_name_back(colleges, command, load, tmp_path):
    kept = make_entity(colleges, "Elm", aliases='Elm, The "Old"\n=EC\nNA')
    merge_entities(keep=kept, duplicates=[make_entity(colleges, "Oak", aliases="OC")], by=None)
    command("export_entities", "--category", "colleges", "--output", tmp_path / "out.csv")
    exported = (tmp_path / "out.csv").read_text()
    assert not load(exported).changed_anything
    load(exported, category="elsewhere")
    assert names() == ["Elm", 'Elm, The "Old"', "=EC", "NA", "Oak", "OC"]


def test_a_file_is_loaded_again_for_its_aliases_alone(load):
    file = "id,name,nickname\n1,Elm,EC\n"
    load(file)
    entity = Entity.objects.get()
    entity.name = "Elm College"
    save_entity(entity, changed=["name"])
    load(file, "--map", "aliases=nickname")
    assert names() == ["Elm College", "EC", "Elm"]


def test_the_api_keeps_the_names_that_it_is_not_told_of(admin_client, colleges):
    def put(**values):
        address = "/api/v1/categories/colleges/entities/1/"
        return admin_client.put(address, values, content_type="application/json").json()["aliases"]

    assert put(name="Elm", aliases=["Elm, The", "EC"]) == ["Elm, The", "EC"]
    assert put(name="Oak") == ["Elm, The", "EC", "Elm"]
    assert put(name="Oak", aliases=[]) == ["Elm"]
    assert "Also known as" in admin_client.get(Entity.objects.get().get_absolute_url()).text


def test_the_upgrade_keeps_the_names_of_earlier_merges(colleges):
    merged = [make_entity(colleges, name).pk for name in ("Oak", "ELM", "oak")]
    Entity.objects.filter(pk__in=merged).update(merged_into=make_entity(colleges, "Elm"))
    migration = import_module("rankings.migrations.0009_add_aliases")
    migration.keep_merged_names(apps, connection.schema_editor())
    assert names() == ["Elm", "Oak"]
