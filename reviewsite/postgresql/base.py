from selectors import EVENT_READ, DefaultSelector
from time import monotonic
from typing import Any

import psycopg
from django.db import OperationalError
from django.db.backends.postgresql import base, operations
from django.db.backends.utils import CursorWrapper
from psycopg.client_cursor import ClientCursorMixin

from reviewsite.waiting.writes import commit_in_turn

# With these, the server notices within about a minute that a worker's machine has gone. By default
# that takes two hours, for which the worker would keep its locks. They are set after connecting,
# because PgBouncer refuses them as start-up options. Whoever has waited for a lock must see what
# its holder wrote, whatever isolation the server has as its default.
_TAKE_SESSION = """
    SELECT current_setting('reviewsite.taken', true),
        set_config('reviewsite.taken', 'yes', false),
        set_config('default_transaction_isolation', 'read committed', false),
        set_config('tcp_keepalives_idle', '30', false),
        set_config('tcp_keepalives_interval', '10', false),
        set_config('tcp_keepalives_count', '3', false)
"""


class _Operations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """For the debug log. A cursor that prepares does not know the statement with its values."""
        if isinstance(cursor, ClientCursorMixin):
            return super().last_executed_query(cursor, sql, params)
        return psycopg.ClientCursor(cursor.connection).mogrify(sql, params)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = _Operations
    health_check_done: bool
    _next_check = 0.0

    def init_connection_state(self) -> None:
        super().init_connection_state()
        was_taken, *_ = self.connection.execute(_TAKE_SESSION).fetchone()
        # If an earlier connection marked this session, the two share their advisory locks.
        if was_taken:
            self.close()
            raise OperationalError(
                "the connection pooler shares sessions, which would let a job run twice. In"
                " PgBouncer, set pool_mode = session and leave server_reset_query at DISCARD ALL."
            )

    def close_if_health_check_failed(self) -> None:
        """On a busy site the check would cost each page a query, so it is made once a second.

        Meanwhile a server that ends the session says so, which shows without asking.
        """
        if self.health_check_done or self.connection is None:
            return
        if monotonic() < self._next_check and not _has_news(self.connection):
            self.health_check_done = True
        else:
            self._next_check = monotonic() + 1
            super().close_if_health_check_failed()

    def preparing_cursor(self) -> CursorWrapper:
        """Like `cursor`, but the server keeps the plan of a statement that comes again."""
        cursor = self.cursor()
        cursor.cursor = psycopg.Cursor(self.connection)
        return cursor

    def _commit(self) -> None:
        commit_in_turn(super()._commit)  # type: ignore[misc]


def _has_news(connection: psycopg.Connection[Any]) -> bool:
    if connection.closed:
        return True
    with DefaultSelector() as selector:
        selector.register(connection, EVENT_READ)
        return bool(selector.select(timeout=0))
