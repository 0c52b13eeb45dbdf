"""The race to delete a large entity. Each deletion is rolled back, so both sides do the same."""

from functools import partial

from django.db import connection, transaction

from benchmarks.data import settle
from benchmarks.racing import Race, timed
from rankings.models import Answer, Entity, FactValue, Review, Standing, Tally
from rankings.services.catalogue.entities import delete_entities


def deleting(entity):
    sides = (partial(_delete, side, entity.pk) for side in (_collector, delete_entities))
    name = f"Delete an entity with {entity.reviews.count():,} reviews"
    return Race(name, 10, *sides, rounds=1, warm_ups=0, with_memory=True)


def _collector(entities):
    entities.delete()


def _delete(delete, pk, _number):
    def work():
        delete(Entity.objects.filter(pk=pk))
        if connection.vendor == "postgresql":
            connection.check_constraints()  # As a commit would. SQLite checks as it goes.

    settle()
    with transaction.atomic():
        seconds = timed(work)
        left = [model.objects.count() for model in (Entity, Review, Answer, Tally, FactValue)]
        nameless = Standing.objects.filter(entity=None, edition__status="published").count()
        transaction.set_rollback(True)
    return seconds, (left, nameless)
