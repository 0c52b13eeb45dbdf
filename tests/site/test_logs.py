import logging

import pytest
from django.db import IntegrityError

from reviewsite.logs import DiscreetFormatter, redact


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        (
            "/accounts/password/reset/key/1-abc/ failed",
            "/accounts/password/reset/key/[private]/ failed",
        ),
        ("/accounts/confirm-email/MQ:1x:y/", "/accounts/confirm-email/[private]/"),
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
