"""Copying a whole site from SQLite to PostgreSQL.

`dumpdata` and `loaddata` would cut times to milliseconds, and save the rows one at a time.
"""

from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DataError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from rankings.models import Category
from rankings.services.bulk import insert_rows
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

_SOURCE = "transfer"


@transaction.atomic
def copy_from_sqlite(path: Path) -> int:
    """Copy every row, with its id, into the migrated and unused database. Returns how many."""
    if Category.objects.exists() or User.objects.exists():
        raise Refusal("The database in DATABASE_URL holds a site already. Use an empty one.")
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in models]
    source = {**connection.settings_dict, "NAME": path, "OPTIONS": {}}
    connections[_SOURCE] = DatabaseWrapper(source, _SOURCE)
    try:
        # Migrating made permissions and roles, under ids that may differ from the source's.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        rows = sum(map(_copy_table, models))
    finally:
        connections[_SOURCE].close()
        del connections[_SOURCE]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, tables))}")
    return rows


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
