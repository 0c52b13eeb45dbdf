from functools import cache

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.db.models import ProtectedError
from django.test.utils import CaptureQueriesContext

from rankings.models import Category, DeletedReview, Entity, Methodology, Review, Tally
from rankings.services import batches
from rankings.services.cascade import RULES, delete_row, delete_rows, relations_to
from rankings.services.catalogue.entities import delete_entities
from reviewsite.accounts.models import User
from tests.factories import make_entity
from tests.services.moderating import write

RELATIONS = [field for model in apps.get_models() for field in relations_to(model)]
# An index would slow every import of answers, to save one scan for each question that is deleted.
SCANNED = {"rankings.Answer.question", "rankings.AnswerChange.question"}


def test_it_knows_the_rule_of_every_relation():
    assert {field.remote_field.on_delete for field in RELATIONS} <= set(RULES)


def test_every_foreign_key_that_a_deletion_checks_has_an_index(db):
    @cache
    def leading_columns(model):
        with connection.cursor() as cursor:
            found = connection.introspection.get_constraints(cursor, model._meta.db_table)
        indexes = [each for each in found.values() if each["index"] or each["unique"]]
        # Of a composite key, Django does not find SQLite's index.
        key = getattr(model._meta.pk, "fields", [model._meta.pk])
        return {key[0].column, *(each["columns"][0] for each in indexes if each["columns"])}

    checked = [field for field in RELATIONS if field.db_constraint]
    assert {str(f) for f in checked if f.column not in leading_columns(f.model)} == SCANNED


def test_protected_and_restricted_rows_stay_unless_what_needs_them_goes_too(colleges, visitor):
    write(visitor, make_entity(colleges))
    for needed in (User.objects.all(), Methodology.objects.all()):
        with pytest.raises(ProtectedError), transaction.atomic():
            delete_rows(needed)
        assert needed.exists()
    delete_row(colleges)
    connection.check_constraints()
    assert not any(model.objects.exists() for model in (Category, Methodology, Review))


def test_rows_may_be_selected_by_what_goes_with_them(colleges):
    make_entity(colleges, ratings=[5])
    other = make_entity(colleges, ratings=[1])
    assert delete_rows(Entity.objects.filter(reviews__rating=5)) == 1
    assert list(Entity.objects.all()) == [other]


def test_deleting_takes_as_many_queries_for_many_reviews_as_for_one(colleges):
    def queries(count):
        entity = make_entity(colleges, ratings=[4] * count)
        with CaptureQueriesContext(connection) as made:
            delete_entities(Entity.objects.filter(pk=entity.pk))
        return len(made)

    assert queries(1) == queries(300)


def test_no_batch_is_missed(colleges, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_ROWS", 2)
    doomed, other = (
        make_entity(colleges, ratings=[1, 2, 3, 4, 5]),
        make_entity(colleges, ratings=[3]),
    )
    delete_entities(Entity.objects.filter(pk=doomed.pk))
    assert sorted(DeletedReview.objects.values_list("rating", flat=True)) == [1, 2, 3, 4, 5]
    assert Review.objects.get().entity == Tally.objects.get().entity == other
