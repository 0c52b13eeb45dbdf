"""Keeping secrets and people's words out of the logs."""

import logging
import re

_PRIVATE = re.compile(
    r"""
    (?<=/reset/key/)[^/\s]+ | (?<=/confirm-email/)[^/\s]+  # These links open an account.
    | (?<=://)[^/\s]*:[^/\s]*(?=@)  # A password in an address.
    # PostgreSQL quotes the row that it refused, over any number of lines, up to the next traceback.
    | (?:DETAIL|CONTEXT|LINE\ \d+): .*? (?=\n\nThe\ above\ |\n\nDuring\ |\Z)
    """,
    re.VERBOSE | re.DOTALL,
)


def redact(text: str) -> str:
    return _PRIVATE.sub("[private]", text)


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%S%z")

    def format(self, record: logging.LogRecord) -> str:
        # A message and its traceback are redacted apart, so that neither swallows the other.
        record.message, record.asctime = record.getMessage(), self.formatTime(record, self.datefmt)
        parts = [self.formatMessage(record)]
        if record.exc_info:
            parts.append(self.formatException(record.exc_info))
        return "\n".join(map(redact, parts))
