"""Copying a whole site from SQLite to PostgreSQL.

`dumpdata` and `loaddata` would cut times to milliseconds, and save the rows one at a time.
"""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from django.core.management.color import no_style
from django.db import DataError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from rankings.models import Category
from rankings.services.bulk import insert_rows
from rankings.services.cascade import relations_to
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

_SOURCE = "transfer"


@transaction.atomic
def copy_from_sqlite(path: Path, migrations: Iterable[tuple[str, str]]) -> int:
    """Copy every row, with its id, into the unused database. Returns how many.

    The database is left as these migrations made the source, which may be of an earlier release.
    """
    if Category.objects.exists() or User.objects.exists():
        raise Refusal("The database in DATABASE_URL holds a site already. Use an empty one.")
    models = _remake_tables(migrations)

    source = {**connection.settings_dict, "NAME": path, "OPTIONS": {}}
    connections[_SOURCE] = DatabaseWrapper(source, _SOURCE)
    try:
        # A standing's references are checked at once, so what nothing points at comes last.
        rows = sum(map(_copy_table, sorted(models, key=lambda model: not any(relations_to(model)))))
    finally:
        connections[_SOURCE].close()
        del connections[_SOURCE]

    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {_quoted(model._meta.db_table for model in models)}")
    return rows


def _remake_tables(migrations: Iterable[tuple[str, str]]) -> list[type[Model]]:
    """Replace the site's tables with empty ones as of these migrations. Returns their models."""
    tables = connection.introspection.django_table_names(only_existing=True)
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {_quoted([*tables, 'django_migrations'])}")
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    state = executor.migrate([], plan=[(graph.nodes[key], False) for key in migrations])
    models = state.apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    # A migration may have added rows, which the source has too.
    connection.check_constraints()
    with connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {_quoted(model._meta.db_table for model in stored)}")
    return stored


def _quoted(tables: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, tables))


def _copy_table(model: type[Model]) -> int:
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    stored = model._base_manager.using(_SOURCE).order_by()
    target = connections["default"]
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator()
    )
    try:
        with closing(rows):
            insert_rows(model._meta.db_table, [str(field.column) for field in fields], rows)
    except DataError as error:  # SQLite does not hold text to a field's length.
        raise Refusal(f"PostgreSQL refused a row of {model._meta.db_table}: {error}") from None
    return stored.count()
