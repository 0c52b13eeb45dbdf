"""The database itself keeps a row from pointing at no review, whatever SQL is run."""

from contextlib import ExitStack, contextmanager

import pytest
from django.db import IntegrityError, NotSupportedError, connection, transaction

from rankings.models import Flag, Review
from rankings.services.cascade import relations_to
from tests.factories import make_entity
from tests.holding import elsewhere, uncommitted, wait_for_a_waiter
from tests.relations import world

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="It has triggers.")
FIELDS = {f"{field.model._meta.label}.{field.name}": field for field in relations_to(Review)}


def run(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def refused(table):
    with pytest.raises(IntegrityError, match=table), transaction.atomic():  # noqa: PT012
        yield
        connection.check_constraints(table_names=[table])


@pytest.fixture
def review(colleges):
    return make_entity(colleges, ratings=[4]).reviews.get()


def test_only_the_end_of_a_transaction_must_be_whole(colleges, command, tmp_path):
    for relation, scene in world.build(FIELDS, colleges, command, tmp_path).items():
        world.ROWS[relation](scene)
        table, pk = FIELDS[relation].model._meta.db_table, scene.review.pk
        run(f"CREATE TEMPORARY TABLE copy AS SELECT * FROM {table} WHERE review_id = {pk}")
        for field in FIELDS.values():  # So that no other table is the one to refuse.
            if field.model._meta.db_table != table:
                field.model._base_manager.filter(review=pk).delete()
        delete = f"DELETE FROM rankings_review WHERE id = {pk}"
        remove = f"DELETE FROM {table} WHERE review_id = {pk}"
        for statements in [
            [delete],
            [f"UPDATE rankings_review SET id = 987654 WHERE id = {pk}"],
            [f"UPDATE {table} SET review_id = 987654 WHERE review_id = {pk}"],
            [remove, delete, f"INSERT INTO {table} SELECT * FROM copy"],
        ]:
            with refused(table):
                for statement in statements:
                    run(statement)
        run(delete)
        run(remove)
        run(f"INSERT INTO {table} SELECT * FROM copy")
        scene.review.save(force_insert=True)
        connection.check_constraints(table_names=[table])
        run("DROP TABLE copy")


@on_postgresql
def test_no_foreign_key_checks_each_deleted_review(db):
    keys = "SELECT conname FROM pg_constraint WHERE contype = 'f' AND confrelid = %s::regclass"
    assert run(keys % "'rankings_review'") == [], (
        "Call the column review_id, and in a further migration run `use_triggers` of"
        " 0022_check_reviews_by_statement."
    )


@on_postgresql
def test_reviews_cannot_be_truncated_alone(review):
    Flag.objects.create(review=review)
    connection.check_constraints()
    with refused("rankings_flag"):
        run("TRUNCATE rankings_review")


@on_postgresql
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("order", [1, -1], ids=["added first", "deleted first"])
def test_of_a_new_row_and_a_deletion_at_once_the_second_fails(review, order):
    steps = [lambda: Flag.objects.create(review=review), lambda: run("DELETE FROM rankings_review")]
    first, second = steps[::order]

    def too_late():
        with pytest.raises(IntegrityError, match="rankings_flag"):
            second()

    with ExitStack() as earlier:
        earlier.enter_context(uncommitted(first))
        with elsewhere(too_late), earlier:
            wait_for_a_waiter()
    assert Flag.objects.count() == Review.objects.count() == (order == 1)


@on_postgresql
@pytest.mark.django_db(transaction=True)
def test_a_deletion_that_could_miss_a_new_row_is_refused(review):
    with pytest.raises(NotSupportedError), transaction.atomic():  # noqa: PT012
        run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        run("DELETE FROM rankings_review")
