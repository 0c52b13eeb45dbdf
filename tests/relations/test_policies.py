"""Every relation to an entity, a review or an account does what `policies.py` says."""

import pytest
from django.apps import apps
from django.db.models import QuerySet

from rankings.models import Entity, Import, Review
from rankings.queries.people.personal_data import personal_data
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.merging import merge_entities
from rankings.services.imports.undo import undo_import
from rankings.services.people.accounts import delete_account
from rankings.services.publishing.verification import find_differences
from rankings.services.reviews.deletion import remove_reviews
from reviewsite.accounts.models import User
from tests.factories import make_entity
from tests.relations import world
from tests.relations.policies import TO_A_REVIEW, TO_AN_ACCOUNT, TO_AN_ENTITY, Fate, LeftOut
from tests.services.moderating import write

POLICIES = {Entity: TO_AN_ENTITY, Review: TO_A_REVIEW, User: TO_AN_ACCOUNT}
FIELDS = {
    f"{model._meta.label}.{field.name}": field
    for model in apps.get_models(include_auto_created=True)
    for field in model._meta.local_fields
    if field.is_relation
}


@pytest.fixture(params=POLICIES, ids=lambda model: model.__name__)
def target(request):
    return request.param


def test_every_relation_has_a_policy_and_a_row(target):
    pointing = {name for name, field in FIELDS.items() if issubclass(field.related_model, target)}
    assert pointing == POLICIES[target].keys(), (
        "Say in tests/relations/policies.py what a merge, an import's undo, deletion and the"
        " personal-data download do with each relation. Then make them do it: see merging.py,"
        " undo.py, the field's on_delete, and personal_data.py."
    )
    assert not pointing - world.ROWS.keys(), "Make a row for each in tests/relations/world.py."


@pytest.fixture
def scenes(target, colleges, command, tmp_path):
    return world.build(POLICIES[target], colleges, command, tmp_path)


@pytest.fixture
def signed_scenes(target, scenes):
    """The same, but a review that rows will point at is the person's own."""
    if target is Review:
        for scene in scenes.values():
            scene.review = write(scene.person, scene.entity)
    return scenes


def make_row(target, relation, scene):
    """Make the relation's row. Returns a query for what it points at."""
    row, field = world.ROWS[relation](scene), FIELDS[relation]
    rows = row if isinstance(row, QuerySet) else field.model._base_manager.filter(pk=row.pk)
    pointer = rows.values_list(field.attname, flat=True)
    assert (
        pointer.get() == {Entity: scene.entity, Review: scene.review, User: scene.person}[target].pk
    )
    return pointer


def fates(target, scenes, operation):
    """Make every row, carry out the operation, and say what became of each."""
    pointers = {relation: make_row(target, relation, scene) for relation, scene in scenes.items()}
    before = {relation: pointer.get() for relation, pointer in pointers.items()}
    operation()
    assert not list(find_differences(Import.objects.first().category))
    found = {}
    for relation, pointer in pointers.items():
        match list(pointer):
            case []:
                found[relation] = Fate.GOES
            case [None]:
                found[relation] = Fate.EMPTIED
            case [pk]:
                assert target.objects.filter(pk=pk).exists(), f"{relation} points at a deleted row."
                found[relation] = Fate.STAYS if pk == before[relation] else Fate.MOVES
    return found


def stated(target, operation):
    return {relation: getattr(policy, operation) for relation, policy in POLICIES[target].items()}


def test_a_merge(target, signed_scenes, colleges):
    def merge():
        keep = make_entity(colleges)
        if target is Review:
            for scene in signed_scenes.values():
                write(scene.person, keep)
        merge_entities(keep=keep, duplicates=[s.entity for s in signed_scenes.values()], by=None)

    assert fates(target, signed_scenes, merge) == stated(target, "merge")


@pytest.mark.parametrize("target", [Review])
def test_a_review_that_a_merge_only_moves_keeps_every_row(target, signed_scenes, colleges):
    def merge():
        duplicates = [scene.entity for scene in signed_scenes.values()]
        merge_entities(keep=make_entity(colleges), duplicates=duplicates, by=None)

    assert set(fates(target, signed_scenes, merge).values()) == {Fate.STAYS}


def test_an_undo(target, scenes):
    def undo():
        if target is Review:  # Keep its entity, which would take every row with it.
            for scene in scenes.values():
                write(scene.person, scene.entity)
        undo_import(Import.objects.in_effect().get(), by=None)

    assert fates(target, scenes, undo) == stated(target, "undo")


def test_deletion(target, signed_scenes, admin_user):
    def delete():
        scenes = signed_scenes.values()
        if target is Entity:
            delete_entities(Entity.objects.filter(pk__in=[scene.entity.pk for scene in scenes]))
        elif target is Review:
            reviews = Review.objects.filter(pk__in=[scene.review.pk for scene in scenes])
            remove_reviews(reviews=reviews, reason="spam", by=admin_user)
        else:
            for scene in scenes:
                delete_account(user=scene.person)

    assert fates(target, signed_scenes, delete) == stated(target, "deletion")


def test_the_download(target, signed_scenes):
    for relation, scene in signed_scenes.items():
        before = personal_data(scene.person)
        make_row(target, relation, scene)
        after = personal_data(scene.person)
        changed = [section for section in after if after[section] != before[section]]
        download = POLICIES[target][relation].download
        if isinstance(download, LeftOut):
            assert not changed, f"{relation} is in the download, though {download.value}."
        else:
            assert download in changed, f"{relation} is missing from the download's {download}."
