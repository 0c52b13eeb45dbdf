"""What a representative wrote outlasts files and other systems."""

from rankings.models import Entity, Import
from rankings.services.catalogue.page_edits import edit_page
from rankings.services.imports.undo import undo_import
from tests.api.calls import API, caller
from tests.factories import make_representative


def stored():
    return Entity.objects.values_list("city", "description", "website").get()


def test_an_import_its_undo_and_a_sync_keep_their_words(site, admin_user):
    site.entities("id,name,city,description,website\nelm,Elm,Alder,Old.,old.org")
    elm = Entity.objects.get()
    edit_page(user=make_representative(elm), entity=elm, values={"description": "**Ours.**"})

    later = "id,name,city,description,website\nelm,Elm,Birch,New.,new.org"
    assert site.entities(later) == {"updated": 1}
    assert 'Kept what a representative wrote for "Elm" (description)' in site.said
    assert stored() == ("Birch", "**Ours.**", "https://new.org")

    address, values = f"{API}/categories/schools/entities/elm/", {"description": "Synced."}
    answer = caller(admin_user, for_staff=True).patch(address, values, format="json").json()
    assert (answer["description"], answer["from_representative"]) == ("**Ours.**", ["description"])

    for record in Import.objects.order_by("-pk"):
        undo_import(record, by=None)
    assert stored() == ("Alder", "**Ours.**", "https://old.org")
