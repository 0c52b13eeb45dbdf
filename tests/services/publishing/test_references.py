"""The database itself keeps a standing from pointing at nothing, whatever SQL is run."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from rankings.models import Entity, ListStanding, Standing
from rankings.services.publishing.editions import publish_year
from tests.factories import make_entity, make_fact
from tests.lists import make_list

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs row locks.")


@pytest.fixture(params=[Standing, ListStanding])
def standing(request, colleges):
    """Of an entity and an edition at which nothing else points."""
    entity = make_entity(colleges, ratings=[4], year=2020)
    ranked_list = make_list(colleges, {make_fact(colleges, "Size", {entity: 5}): 100})
    of_list = ranked_list if request.param is ListStanding else None
    rows = publish_year(category=colleges, ranked_list=of_list, year=2020).rows
    rows.update(entity=make_entity(colleges))
    connection.check_constraints()
    return rows.get()


def run(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def test_a_standing_cannot_lose_its_edition_or_entity(standing):
    model = type(standing)
    for name in ("edition", "entity"):
        parent = getattr(standing, name)
        table, pk = parent._meta.db_table, parent.pk
        stray = model.objects.get(pk=standing.pk)
        stray.position, stray.entity_id = 2, None
        setattr(stray, f"{name}_id", 987_654)
        for write, argument in [
            (model.objects.bulk_create, [stray]),
            (run, f"UPDATE {model._meta.db_table} SET {name}_id = 987654 WHERE {name}_id = {pk}"),
            (run, f"UPDATE {table} SET id = 987654 WHERE id = {pk}"),
            (run, f"DELETE FROM {table} WHERE id = {pk}"),
        ]:
            with pytest.raises(IntegrityError, match="standing"), transaction.atomic():  # noqa: PT012
                write(argument)
                connection.check_constraints()


@on_postgresql
@pytest.mark.django_db(transaction=True)
def test_an_entity_cannot_be_deleted_while_its_standing_is_being_written(standing):
    def delete(entity):
        try:
            run("SET lock_timeout = 50")
            run(f"DELETE FROM {Entity._meta.db_table} WHERE id = {entity.pk}")
        finally:
            connection.close()

    standing.position, standing.entity = 2, make_entity(standing.edition.category)
    with transaction.atomic(), ThreadPoolExecutor() as other:
        type(standing).objects.bulk_create([standing])
        with pytest.raises(OperationalError, match="lock timeout"):
            other.submit(delete, standing.entity).result()
