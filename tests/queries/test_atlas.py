import numpy as np

from rankings.models import Category
from rankings.queries.catalogue.atlas import atlas_of
from rankings.queries.catalogue.places import Place, choose_place
from rankings.scoring.arrays import NOT_FOUND
from rankings.services.catalogue.entities import delete_entities, save_entity, set_closed_since
from rankings.services.catalogue.merging import merge_entities
from tests.factories import make_entity


def fresh(category):
    return Category.objects.select_related("state").get(pk=category.pk)


def open_places(category):
    atlas = atlas_of(fresh(category))
    rows = np.arange(len(atlas.ids))
    return [" ".join(place) for place in atlas.places(rows[atlas.are_open(rows, 2020)])]


def test_an_atlas_follows_every_kind_of_edit(colleges, admin_user):
    ash, birch, cedar = (
        make_entity(colleges, city=city, region="MO") for city in ("St. Louis", "Rolla", "Joplin")
    )
    first = atlas_of(fresh(colleges))
    ash.name = "Aspen"
    save_entity(ash)
    assert atlas_of(fresh(colleges)) is first

    birch.city = "Saint Louis"
    save_entity(birch)
    make_entity(colleges, city="Saint Louis", region="MO")
    assert open_places(colleges) == [
        "St. Louis MO",
        "Saint Louis MO",
        "Joplin MO",
        "Saint Louis MO",
    ]
    assert choose_place(fresh(colleges), region="", city="st louis") == Place("", "Saint Louis")
    assert atlas_of(fresh(colleges)).cities.code("Rolla") == NOT_FOUND
    assert first.cities.spellings(first.cities.code("saint louis")) == ["St. Louis"]

    set_closed_since(entities=colleges.entities.filter(pk=ash.pk), year=2019, by=admin_user)
    assert open_places(colleges) == ["Saint Louis MO", "Joplin MO", "Saint Louis MO"]
    delete_entities(colleges.entities.filter(pk=cedar.pk))
    elm = make_entity(colleges, city="Salem", region="OR")
    assert open_places(colleges) == ["Saint Louis MO", "Saint Louis MO", "Salem OR"]
    merge_entities(keep=elm, duplicates=[birch], by=admin_user)
    assert open_places(colleges) == ["Saint Louis MO", "Salem OR"]
    delete_entities(colleges.entities.all())
    assert open_places(colleges) == []
