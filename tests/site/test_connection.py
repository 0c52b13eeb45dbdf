from contextlib import closing
from unittest.mock import patch

import pytest
from django.db import connection

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server.")


@pytest.fixture
def session_of_a_request(db):
    with closing(connection.copy()) as own:

        def request():
            own.close_if_unusable_or_obsolete()
            with own.cursor() as cursor:
                return cursor.execute("SELECT pg_backend_pid()").fetchone()[0]

        request()
        with patch.object(own, "is_usable", wraps=own.is_usable) as request.check:
            yield request


def test_a_busy_connection_is_checked_once_a_second(session_of_a_request):
    with patch("reviewsite.postgresql.base.monotonic") as clock:
        for clock.return_value in (10, 10.4, 10.8, 11.2):
            session_of_a_request()
    assert session_of_a_request.check.call_count == 2


def test_a_session_that_the_server_has_just_ended_is_replaced_unnoticed(session_of_a_request):
    with patch("reviewsite.postgresql.base.monotonic", return_value=10):
        first = session_of_a_request()
        connection.cursor().execute("SELECT pg_terminate_backend(%s, 5000)", [first])
        assert session_of_a_request() != first


def test_a_stricter_default_of_the_servers_is_not_taken_over(db):
    with closing(connection.copy()) as own:
        own.settings_dict["OPTIONS"]["options"] = "-c default_transaction_isolation=serializable"
        assert own.cursor().execute("SHOW transaction_isolation").fetchone() == ("read committed",)
