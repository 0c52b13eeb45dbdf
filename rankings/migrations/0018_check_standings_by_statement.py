"""On PostgreSQL, hold standings to their edition and entity by triggers, not by foreign keys.

A foreign key runs a query for each new row, which was over a third of the time to store an
edition. These triggers take the same locks and raise the same error, once for each statement.
"""

from collections.abc import Iterator
from typing import Any

from django.db import migrations

_TABLES = ("rankings_standing", "rankings_liststanding")
_PARENTS = {"edition_id": "rankings_edition", "entity_id": "rankings_entity"}

_TRIGGERS = """
    CREATE OR REPLACE FUNCTION {name}_exists() RETURNS trigger LANGUAGE plpgsql
    SET plan_cache_mode = force_custom_plan AS $$  -- A plan kept from a small table is quadratic.
    DECLARE
        wanted bigint[] := ARRAY(SELECT DISTINCT {column} FROM written WHERE {column} IS NOT NULL);
    BEGIN
        -- The lock keeps them from being deleted until this transaction has ended.
        IF cardinality(wanted) > (
            SELECT count(*) FROM (SELECT FROM {parent} WHERE id = ANY(wanted) FOR KEY SHARE) AS held
        ) THEN
            RAISE foreign_key_violation USING MESSAGE = '{table}.{column} is not in {parent}';
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER {name}_inserted AFTER INSERT ON {table} REFERENCING NEW TABLE AS written
        FOR EACH STATEMENT EXECUTE FUNCTION {name}_exists();
    CREATE TRIGGER {name}_updated AFTER UPDATE ON {table} REFERENCING NEW TABLE AS written
        FOR EACH STATEMENT EXECUTE FUNCTION {name}_exists();

    CREATE OR REPLACE FUNCTION {name}_unused() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'TRUNCATE' THEN
            PERFORM FROM {table} WHERE {column} IS NOT NULL LIMIT 1;
        ELSE
            PERFORM FROM {table} WHERE {column} = OLD.id;
        END IF;
        IF FOUND THEN
            RAISE foreign_key_violation USING MESSAGE = '{table} still needs a row of {parent}';
        END IF;
        RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER {name}_deleted AFTER DELETE ON {parent}
        INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION {name}_unused();
    CREATE CONSTRAINT TRIGGER {name}_renumbered AFTER UPDATE OF id ON {parent}
        INITIALLY DEFERRED FOR EACH ROW WHEN (OLD.id <> NEW.id) EXECUTE FUNCTION {name}_unused();
    CREATE TRIGGER {name}_truncated AFTER TRUNCATE ON {parent} EXECUTE FUNCTION {name}_unused();
"""


def _references(schema_editor: Any) -> Iterator[tuple[str, str, str, str]]:
    """SQLite keeps its foreign keys, which cost it little."""
    if schema_editor.connection.vendor == "postgresql":
        for table in _TABLES:
            for column, parent in _PARENTS.items():
                yield f"{table}_{column}", table, column, parent


def use_triggers(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    for name, table, column, parent in _references(schema_editor):
        schema_editor.execute(
            _TRIGGERS.format(name=name, table=table, column=column, parent=parent)
        )
        with connection.cursor() as cursor:
            constraints = connection.introspection.get_constraints(cursor, table)
        for key, constraint in constraints.items():
            if constraint["foreign_key"] == (parent, "id"):
                schema_editor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {key}")


def use_foreign_keys(apps: Any, schema_editor: Any) -> None:
    for name, table, column, parent in _references(schema_editor):
        schema_editor.execute(f"DROP FUNCTION {name}_exists, {name}_unused CASCADE")
        schema_editor.execute(
            f"ALTER TABLE {table} ADD FOREIGN KEY ({column}) REFERENCES {parent} INITIALLY DEFERRED"
        )


class Migration(migrations.Migration):
    dependencies = [("rankings", "0017_drop_import_progress")]

    operations = [migrations.RunPython(use_triggers, use_foreign_keys)]
