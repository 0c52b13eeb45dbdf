from django.db import OperationalError
from django.db.backends.postgresql import base

from reviewsite.waiting.writes import commit_in_turn

# With these, the server notices within about a minute that a worker's machine has gone. By default
# that takes two hours, for which the worker would keep its locks. They are set after connecting,
# because PgBouncer refuses them as start-up options.
_TAKE_SESSION = """
    SELECT current_setting('reviewsite.taken', true),
        set_config('reviewsite.taken', 'yes', false),
        set_config('tcp_keepalives_idle', '30', false),
        set_config('tcp_keepalives_interval', '10', false),
        set_config('tcp_keepalives_count', '3', false)
"""


class DatabaseWrapper(base.DatabaseWrapper):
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

    def _commit(self) -> None:
        commit_in_turn(super()._commit)  # type: ignore[misc]
