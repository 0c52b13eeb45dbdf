"""On PostgreSQL, hold rows to their review by triggers, not by foreign keys.

Each foreign key runs a query for each deleted review, which was most of a deletion's time. Here a
statement's rows are looked at together. Any that then lack their review are written again as they
are, which has them checked at the commit. So, as with Django's keys, only the end result counts.

A later migration can run `use_triggers` again, for a table that has been added since.
"""

from typing import Any

from django.db import migrations

_ON_REVIEWS = """
    CREATE OR REPLACE FUNCTION rankings_review_exists() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        is_stray boolean;
    BEGIN
        -- The lock keeps it from being deleted until this transaction has ended.
        PERFORM FROM rankings_review WHERE id = NEW.review_id FOR KEY SHARE;
        IF NOT FOUND THEN
            EXECUTE format('SELECT true FROM %s WHERE review_id = $1', TG_RELID::regclass)
                INTO is_stray USING NEW.review_id;
            IF is_stray THEN
                RAISE foreign_key_violation USING MESSAGE = format(
                    '%s.review_id %s is not in rankings_review', TG_TABLE_NAME, NEW.review_id
                );
            END IF;
        END IF;
        RETURN NULL;
    END $$;

    CREATE OR REPLACE FUNCTION rankings_review_wanted() RETURNS trigger LANGUAGE plpgsql
    -- One plan serves every size, even if it was made while there were few reviews.
    SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
    DECLARE
        wanted bigint[] := ARRAY(SELECT DISTINCT review_id FROM added WHERE review_id IS NOT NULL);
    BEGIN
        IF cardinality(wanted) > (
            SELECT count(*)
            FROM (SELECT FROM rankings_review WHERE id = ANY(wanted) FOR KEY SHARE) AS held
        ) THEN
            EXECUTE format(
                'UPDATE %s SET review_id = review_id WHERE review_id = ANY($1)', TG_RELID::regclass
            ) USING wanted;
        END IF;
        RETURN NULL;
    END $$;

    CREATE OR REPLACE FUNCTION rankings_review_gone() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        dependant regclass;
    BEGIN
        IF current_setting('transaction_isolation') <> 'read committed' THEN
            -- An older snapshot would miss a row that was added meanwhile.
            RAISE feature_not_supported USING MESSAGE = 'Delete reviews under READ COMMITTED.';
        END IF;
        FOR dependant IN
            SELECT tgrelid FROM pg_trigger
            WHERE tgname = 'review_exists' AND tgconstrrelid = TG_RELID
        LOOP
            EXECUTE format('UPDATE %s SET review_id = review_id WHERE ', dependant) || CASE TG_OP
                WHEN 'DELETE' THEN 'review_id IN (SELECT id FROM gone)'
                WHEN 'UPDATE' THEN 'review_id = ' || OLD.id
                ELSE 'true'
            END;
        END LOOP;
        RETURN NULL;
    END $$;
    CREATE TRIGGER reviews_deleted AFTER DELETE ON rankings_review REFERENCING OLD TABLE AS gone
        EXECUTE FUNCTION rankings_review_gone();
    CREATE TRIGGER review_renumbered AFTER UPDATE OF id ON rankings_review
        FOR EACH ROW WHEN (OLD.id <> NEW.id) EXECUTE FUNCTION rankings_review_gone();
    CREATE TRIGGER reviews_truncated AFTER TRUNCATE ON rankings_review
        EXECUTE FUNCTION rankings_review_gone();
"""

_ON_DEPENDANT = """
    ALTER TABLE {table} DROP CONSTRAINT {key};
    CREATE TRIGGER reviews_wanted AFTER INSERT ON {table} REFERENCING NEW TABLE AS added
        EXECUTE FUNCTION rankings_review_wanted();
    CREATE CONSTRAINT TRIGGER review_exists AFTER UPDATE OF review_id ON {table}
        FROM rankings_review INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.review_id IS NOT NULL)
        EXECUTE FUNCTION rankings_review_exists();
"""

_FOREIGN_KEYS = """
    SELECT conrelid::regclass::text, quote_ident(conname)
    FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND conkey = ARRAY[attnum]
    WHERE contype = 'f' AND confrelid = 'rankings_review'::regclass AND attname = 'review_id'
"""
_DEPENDANTS = """
    SELECT tgrelid::regclass::text FROM pg_trigger
    WHERE tgname = 'review_exists' AND tgconstrrelid = 'rankings_review'::regclass
"""


def _run(schema_editor: Any, sql: str) -> list[tuple[str, ...]]:
    """SQLite keeps its foreign keys, which cost it little."""
    if schema_editor.connection.vendor != "postgresql":
        return []
    with schema_editor.connection.cursor() as cursor:
        cursor.execute(sql)
        return list(cursor) if cursor.description else []


def add_functions(apps: Any, schema_editor: Any) -> None:
    _run(schema_editor, _ON_REVIEWS)


def use_triggers(apps: Any, schema_editor: Any) -> None:
    for table, key in _run(schema_editor, _FOREIGN_KEYS):
        _run(schema_editor, _ON_DEPENDANT.format(table=table, key=key))


def use_foreign_keys(apps: Any, schema_editor: Any) -> None:
    tables = _run(schema_editor, _DEPENDANTS)
    functions = "rankings_review_exists, rankings_review_wanted, rankings_review_gone"
    _run(schema_editor, f"DROP FUNCTION {functions} CASCADE")
    for (table,) in tables:
        key = "FOREIGN KEY (review_id) REFERENCES rankings_review INITIALLY DEFERRED"
        _run(schema_editor, f"ALTER TABLE {table} ADD {key}")


class Migration(migrations.Migration):
    dependencies = [("rankings", "0021_date_changes_to_entities_and_facts")]

    operations = [
        migrations.RunPython(add_functions, use_foreign_keys),
        migrations.RunPython(use_triggers, migrations.RunPython.noop),
    ]
