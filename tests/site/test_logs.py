import errno
import logging
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.db import IntegrityError

from reviewsite.logs import DiscreetFormatter, FullDiskFilter, redact


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        (
            "/accounts/password/reset/key/1-abc/ failed",
            "/accounts/password/reset/key/[private]/ failed",
        ),
        ("/accounts/confirm-email/MQ:1x:y/", "/accounts/confirm-email/[private]/"),
        ("/accounts/oidc/address/Wy:1x:y/", "/accounts/oidc/address/[private]/"),
        ("/unsubscribe/daily/1:x/ failed", "/unsubscribe/[private] failed"),
        ("/setup/a-B_1234567890abcdef/ failed", "/setup/[private]/ failed"),
        ("/staff/setup/category/ failed", "/staff/setup/category/ failed"),
        ("/invited/a-B_1/ failed", "/invited/[private]/ failed"),
        ("No redis://:hunter2@cache:6379/0", "No redis://[private]@cache:6379/0"),
        ("No http://localhost:8000/a@b", "No http://localhost:8000/a@b"),
    ],
)
def test_secrets_are_left_out(text, logged):
    assert redact(text) == logged


def test_a_refused_row_is_left_out_and_the_tracebacks_are_kept():
    refusal = "violates rating_is_1_to_5\nDETAIL:  Failing row contains (6, Awful\n\nfood)."
    first, second = ValueError(refusal), IntegrityError(refusal)
    second.__cause__ = first
    record = logging.makeLogRecord({"msg": refusal, "exc_info": (IntegrityError, second, None)})

    logged = DiscreetFormatter().format(record)

    assert "Awful" not in logged
    assert "food" not in logged
    assert "django.db.utils.IntegrityError: violates rating_is_1_to_5" in logged


def test_a_full_disk_is_one_line_a_minute_and_other_errors_pass(monkeypatch):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as full:
            database.execute("CREATE TABLE review (text)")
    wrapped = RuntimeError("The sweep was not sent")
    wrapped.__context__ = full.value
    handler = logging.StreamHandler(StringIO())
    handler.addFilter(FullDiskFilter())
    logger = logging.Logger("alone")
    logger.addHandler(handler)

    for second in (0, 30, 59, 61):
        monkeypatch.setattr("reviewsite.logs.monotonic", lambda now=second: now)
        logger.error("Failed", exc_info=wrapped)
        logger.warning("Failed: %s", OSError(errno.ENOSPC, "No space left on device"))
    logger.error("Failed: %s", OSError(errno.EACCES, "No"))

    *lines, other = handler.stream.getvalue().splitlines()
    assert [line.partition("It said: ")[2] for line in lines] == ["database or disk is full"] * 2
    assert other == "Failed: [Errno 13] No"
