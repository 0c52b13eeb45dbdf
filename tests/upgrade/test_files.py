"""Whatever the first release imported or exported adds nothing when it is loaded again."""

import json

import pytest

from rankings.models import Entity, Review
from tests.upgrade.released import FORMAT_1

IMPORTS = json.loads((FORMAT_1 / "imports.json").read_text())


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Entity, Review)]


@pytest.mark.parametrize("name", IMPORTS)
def test_an_imported_file_changes_nothing(command, name):
    before = stored()
    import_command, category, *options = IMPORTS[name]
    command(import_command, FORMAT_1 / "imported" / name, "--category", category, *options)
    assert stored() == before


@pytest.mark.parametrize("category", sorted({category for _, category, *_ in IMPORTS.values()}))
def test_an_exported_file_adds_and_revives_nothing(command, category):
    def shown():
        return Entity.objects.count(), sorted(Review.objects.values_list("pk", "status"))

    before = shown()
    for kind in ("entities", "reviews"):
        path = FORMAT_1 / "exported" / f"{category}-{kind}.csv"
        command(f"import_{kind}", path, "--category", category)
    assert shown() == before
