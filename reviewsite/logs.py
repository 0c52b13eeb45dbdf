"""Keeping secrets, people's words and floods out of the logs."""

import errno
import logging
import re
import sqlite3
from time import monotonic

_PRIVATE = re.compile(
    r"""
    (?<=/reset/key/)[^/\s]+ | (?<=/confirm-email/)[^/\s]+  # These links open an account.
    | (?<=/oidc/address/)[^/\s?]+  # This one holds a mail address.
    | (?<=/setup/)[^/\s]{16,}  # This one claims the site.
    | (?<=/invited/)[^/\s]+  # A personal invitation's token is stored nowhere.
    | (?<=/unsubscribe/)\S+  # These act for whoever was mailed them.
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


class FullDiskFilter(logging.Filter):
    """A full disk fails every job and every save. One line a minute stands for all their errors."""

    quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        errors = [*(record.exc_info or ()), *(record.args or ())]
        cause = next(filter(None, map(_full_disk_behind, errors)), None)
        if cause is None:
            return True
        if monotonic() < self.quiet_until:
            return False
        self.quiet_until = monotonic() + 60
        record.msg = "The disk is full or failing, so reviews and jobs must wait. It said: %s"
        record.args, record.exc_info = (str(cause).partition("\n")[0],), None
        return True


def _full_disk_behind(error: object) -> BaseException | None:
    while isinstance(error, BaseException):
        sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # Without its detail.
        if (
            sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
            or getattr(error, "sqlstate", None) == "53100"  # PostgreSQL's disk_full.
            or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        ):
            return error
        error = error.__context__
    return None
